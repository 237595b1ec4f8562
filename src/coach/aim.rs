//! The distances to where a leg ends, in place of those to the win.

use crate::{
    maze::{Maze, State, Trail},
    solver::{Distances, Left, Leg, MovesTo, Spent, descend},
};

/// Its "win" is the leg's stop, and from wherever another stop would come first it is stuck.
pub(super) struct Aim<'a, 'm> {
    distances: &'a mut dyn Distances<'m>,
    /// `None` for a leg that has chosen no stop yet, and so aims at the real win.
    to_stop: Option<MovesTo>,
}

impl<'a, 'm> Aim<'a, 'm> {
    pub fn new(
        distances: &'a mut dyn Distances<'m>,
        from: State,
        stop: Option<State>,
    ) -> Result<Self, Spent> {
        let to_stop = stop.map(|stop| distances.moves_to(from, stop)).transpose()?;
        Ok(Self { distances, to_stop })
    }
}

impl<'m> Distances<'m> for Aim<'_, 'm> {
    fn maze(&self) -> &'m Maze {
        self.distances.maze()
    }

    fn moves_left(&mut self, state: State) -> Result<Left, Spent> {
        match &self.to_stop {
            Some(moves_to) => Ok(moves_to(state).map_or(Left::Stuck, Left::Moves)),
            None => self.distances.moves_left(state),
        }
    }

    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.distances.legs(from)
    }

    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, Spent> {
        self.distances.moves_to(from, stop)
    }

    fn way_to_win(&mut self, from: State, is_liked: &dyn Fn(State) -> bool) -> Result<Option<Trail>, Spent> {
        if self.to_stop.is_some() {
            descend(self, from, is_liked)
        } else {
            self.distances.way_to_win(from, is_liked)
        }
    }

    fn check_budget(&self, other_bytes: usize) -> Result<(), Spent> {
        self.distances.check_budget(other_bytes)
    }
}

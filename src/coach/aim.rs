//! The distances to where a leg ends, in place of those to the win.

use crate::{
    maze::{Maze, State},
    solver::{BudgetExceeded, Distance, Distances, Leg, MovesTo},
};

/// Its "win" is the leg's stop, and from wherever another stop would come first it is stuck.
pub(super) struct DistancesToStop<'a, 'm> {
    distances: &'a mut dyn Distances<'m>,
    to_stop: MovesTo,
}

impl<'a, 'm> DistancesToStop<'a, 'm> {
    /// `stop` ends one of the legs of `from`.
    pub fn new(
        distances: &'a mut dyn Distances<'m>,
        from: State,
        stop: State,
    ) -> Result<Self, BudgetExceeded> {
        Ok(Self { to_stop: distances.moves_to(from, stop)?, distances })
    }
}

impl<'m> Distances<'m> for DistancesToStop<'_, 'm> {
    fn maze(&self) -> &'m Maze {
        self.distances.maze()
    }

    fn moves_left(&mut self, state: State) -> Result<Distance, BudgetExceeded> {
        Ok((self.to_stop)(state).map_or(Distance::Stuck, Distance::Moves))
    }

    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.distances.legs(from)
    }

    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, BudgetExceeded> {
        self.distances.moves_to(from, stop)
    }

    fn check_budget(&self, other_bytes: usize) -> Result<(), BudgetExceeded> {
        self.distances.check_budget(other_bytes)
    }
}

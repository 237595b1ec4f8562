//! What the coach asks of a search: how far the win is from any state, and the legs that lead on from it.

use super::{
    Budget, BudgetExceeded, ClassicMaze, DistanceCache,
    fields::ClassicDistances,
    general::{LegSearch, TableDistances},
    legs::ClassicLegSearch,
};
use crate::maze::{Maze, Route, State, Step, Trail};

/// How far the win is. That the budget ended first is no answer, and is [`BudgetExceeded`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Moves(usize),
    /// It can't be won from here.
    Stuck,
}

impl Distance {
    pub fn moves(self) -> Option<usize> {
        match self {
            Self::Moves(moves) => Some(moves),
            Self::Stuck => None,
        }
    }
}

/// A shortest walk to a stop that passes no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub to: State,
    pub moves: usize,
}

/// The fewest moves to one stop from each state of a leg, or `None` where another stop would come first.
pub type MovesTo = Box<dyn Fn(State) -> Option<usize>>;

/// The legs from a state. They need no search of the whole maze.
pub trait Legs {
    /// Nearest first.
    fn legs(&mut self, from: State) -> Vec<Leg>;

    /// The legs that tie for nearest.
    fn nearest(&mut self, from: State) -> Vec<Leg>;

    /// The moves of one of the legs that were last given.
    fn route_to(&self, stop: State) -> Route;

    /// `stop` ends one of the legs of `from`.
    fn moves_to(&self, from: State, stop: State, budget: &Budget) -> Result<MovesTo, BudgetExceeded>;
}

pub fn walks(maze: &Maze) -> Box<dyn Legs + '_> {
    match ClassicMaze::of(maze) {
        Some(classic) => Box::new(ClassicLegSearch::new(classic)),
        None => Box::new(LegSearch::new(maze)),
    }
}

/// Whether the level is not won, and no stop is within reach. A player could see that for themselves.
pub fn is_stranded(maze: &Maze, state: State) -> bool {
    !maze.is_won(state) && walks(maze).nearest(state).is_empty()
}

/// Every state that is asked about must be one that play can reach.
pub trait Distances<'m> {
    fn maze(&self) -> &'m Maze;

    /// Whether asking about one more state costs next to nothing.
    fn is_table(&self) -> bool {
        true
    }

    fn moves_left(&mut self, state: State) -> Result<Distance, BudgetExceeded>;

    /// Nearest first.
    fn legs(&mut self, from: State) -> Vec<Leg>;

    /// `stop` ends one of the legs of `from`.
    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, BudgetExceeded>;

    /// For work that the caller does on the same budget.
    fn check_budget(&self, other_bytes: usize) -> Result<(), BudgetExceeded>;

    /// An optimal move, unless the level is won or can't be. Of several, it is the one of the highest `rank`.
    fn optimal_step(
        &mut self,
        from: State,
        rank: &dyn Fn(&Step) -> usize,
    ) -> Result<Option<Step>, BudgetExceeded> {
        let Distance::Moves(moves @ 1..) = self.moves_left(from)? else { return Ok(None) };
        let mut optimal: Vec<Step> = Vec::new();
        for step in self.maze().steps(from) {
            if self.moves_left(step.to)? == Distance::Moves(moves - 1) {
                optimal.push(step);
            }
        }
        Ok(optimal.into_iter().max_by_key(rank))
    }

    /// A shortest way to the win, or none if there is none. Where several moves are optimal it takes one
    /// to a state that `is_liked`, and else goes straight on.
    fn way_to_win(
        &mut self,
        from: State,
        is_liked: &dyn Fn(State) -> bool,
    ) -> Result<Option<Trail>, BudgetExceeded> {
        let Distance::Moves(moves) = self.moves_left(from)? else { return Ok(None) };
        let mut trail = Trail::new(from);
        for _ in 0..moves {
            let heading = trail.steps.last().map(|step| step.direction);
            let rank = |step: &Step| {
                2 * usize::from(is_liked(step.to)) + usize::from(Some(step.direction) == heading)
            };
            let step = self.optimal_step(trail.end(), &rank)?;
            trail.steps.extend(step);
        }
        Ok(Some(trail))
    }
}

pub fn distances<'m>(
    maze: &'m Maze,
    charts: &DistanceCache,
    budget: &Budget,
) -> Result<Box<dyn Distances<'m> + 'm>, BudgetExceeded> {
    Ok(match ClassicMaze::of(maze) {
        Some(classic) => Box::new(ClassicDistances::new(classic, budget)),
        None => Box::new(TableDistances::new(maze, charts, budget)?),
    })
}

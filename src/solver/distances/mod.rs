//! What hints and reviews ask of the solver: how far the win is from any state, and the legs that lead on from there. A
//! leg is a shortest walk to the next stop (a key, coin, toll or win).
//!
//! `classic` answers for a maze of only walls, floor, keys and locks, and `table` for any other. `searched` is the
//! fallback where neither fits the budget.

mod classic;
mod searched;
mod table;

pub(super) use classic::ClassicDistances;
pub use searched::SearchedDistances;
pub use table::DistanceCache;
pub(super) use table::TableDistances;

use super::{Budget, BudgetExceeded, Leg, MovesTo, classic::FlatMaze};
use crate::maze::{Maze, State, Step, Trail};

/// How far the win is. A search that can't tell within its budget gives [`BudgetExceeded`] instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Moves(usize),
    /// The maze can't be won from this state.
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

/// The exact distances of one maze. Every state that is asked about must be reachable in play.
pub trait Distances<'m> {
    fn maze(&self) -> &'m Maze;

    /// Whether asking about one more state costs next to nothing.
    fn is_table(&self) -> bool {
        true
    }

    fn moves_left(&mut self, state: State) -> Result<Distance, BudgetExceeded>;

    /// Every leg that starts at `from`, the nearest first.
    fn legs(&mut self, from: State) -> Vec<Leg>;

    /// The distances to `stop`, which must end a leg that starts at `from`.
    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, BudgetExceeded>;

    /// Checks this search's budget for a caller that shares it, and holds `other_bytes` of its own.
    fn check_budget(&self, other_bytes: usize) -> Result<(), BudgetExceeded>;

    /// The optimal move with the highest `rank`, or `None` if the level is won or can't be won.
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

    /// A shortest way to the win, if there is any. Of several optimal moves it prefers a move to a state that
    /// `is_liked`, and then going straight on.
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

/// The distances of `maze`. The table of a maze that is not classic is kept in `cache` for the next call.
pub fn distances<'m>(
    maze: &'m Maze,
    cache: &DistanceCache,
    budget: &Budget,
) -> Result<Box<dyn Distances<'m> + 'm>, BudgetExceeded> {
    Ok(match FlatMaze::of(maze) {
        Some(flat) => Box::new(ClassicDistances::new(flat, budget)),
        None => Box::new(TableDistances::new(maze, cache, budget)?),
    })
}

//! What a user of the library can ask of a [`Level`].

use crate::{
    Budget, Engine, Level, Outcome, Route, RouteError, coach,
    solver::{self, DistanceCache},
};

/// An attempt compared with the optimum.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The fewest moves that win the level.
    pub par: usize,
    /// How many moves each move lost, up to but not including [`Self::fatal_move`]. For a win, the costs add up to the
    /// moves over par. With walls, keys and locks alone, a cost is 0, 1 or 2.
    pub costs: Vec<usize>,
    /// The first move after which the level can't be won, counted from 1.
    pub fatal_move: Option<usize>,
    /// Whether the attempt ends in a win.
    pub won: bool,
    /// Moves lost so far by the choice of each next key, coin, toll or exit.
    pub order_loss: usize,
    /// Moves lost so far by not walking to each key, coin, toll or exit the shortest way.
    pub walking_loss: usize,
}

impl Level {
    /// Finds a shortest route that wins, or proves that there is none.
    pub fn solve(&self, budget: &Budget) -> Outcome {
        solver::solve(&self.maze, budget)
    }

    /// Like [`Level::solve`], with a chosen engine.
    pub fn solve_with(&self, engine: Engine, budget: &Budget) -> Outcome {
        solver::search(&self.maze, self.maze.start(), engine, budget).outcome
    }

    /// Compares `moves`, made from the start, with the optimum. There is no review of a level that is
    /// unsolvable, or whose par the budget does not settle.
    ///
    /// # Errors
    /// If a move is blocked, or comes after the win.
    pub fn review(&self, moves: &Route, budget: &Budget) -> Result<Option<Review>, RouteError> {
        let comparison =
            coach::review(&self.maze, &self.maze.walk(moves)?, &DistanceCache::default(), budget).ok();
        Ok(comparison.map(|comparison| Review {
            par: comparison.par,
            costs: comparison.costs,
            won: comparison.won,
            order_loss: comparison.order_loss,
            walking_loss: comparison.walking_loss,
            fatal_move: comparison.fatal.map(|fatal| fatal.number),
        }))
    }
}

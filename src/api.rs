//! What a user of the library can ask of a [`Level`].

use crate::{Budget, Engine, Level, Outcome, Review, Route, RouteError, coach, solver};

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
        Ok(coach::review(&self.maze, &self.maze.walk(self.maze.start(), moves)?, budget).ok())
    }
}

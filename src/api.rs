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
    /// What each move before the fatal one cost, or 255 for more. With walls, keys and locks alone, a cost
    /// is 0, 1 or 2.
    pub costs: Vec<u8>,
    /// The same costs, at any size. For a win they add up to the moves over par.
    pub exact_costs: Vec<usize>,
    /// The first move after which the level can't be won, counted from 1.
    pub fatal_move: Option<usize>,
    /// Whether the attempt ends in a win.
    pub won: bool,
    /// Moves lost so far by the choice of each next key, coin, toll or exit.
    pub order_loss: usize,
    /// Moves lost so far by not walking there the shortest way.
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
            costs: comparison.costs.iter().map(|&cost| u8::try_from(cost).unwrap_or(u8::MAX)).collect(),
            won: comparison.won,
            order_loss: comparison.order_loss,
            walking_loss: comparison.walking_loss,
            fatal_move: comparison.fatal.map(|fatal| fatal.number),
            exact_costs: comparison.costs,
        }))
    }
}

#[cfg(feature = "probe")]
impl Level {
    /// Works out par, so many hints along an optimal route, and the critique, as the game would.
    /// Returns whether all were given. It is for the benchmarks, and is not part of the stable API.
    #[doc(hidden)]
    pub fn probe_coach(&self, hints: usize) -> bool {
        let (maze, charts, budget) = (&self.maze, DistanceCache::default(), Budget::default());
        let Outcome::Solved(route) = solver::solve(maze, &budget) else { return false };
        let trail = maze.follow(maze.start(), &route);
        let is_hinted = |number: usize| {
            coach::hint(maze, &trail.until(number * trail.len() / hints), &charts, &budget).is_ok()
        };
        (0..hints).all(is_hinted) && coach::Critique::new(maze, &route, &charts, &budget).difficulty.is_some()
    }

    /// Works out a whole what-if map for a new tile, or for moving the first one of its kind if `lifts`.
    /// Returns on how many cells it can be won. It is for the benchmarks too.
    #[doc(hidden)]
    pub fn probe_what_if(&self, tile: char, lifts: bool) -> Option<usize> {
        use crate::{
            design::{LevelFigures, PlacementTrial},
            draft::{HeldPiece, Mirror},
            maze::{Cell, Tile},
        };
        let (sheet, tile) = (self.sheet(), Tile::from_char(tile)?);
        let hand =
            if lifts { HeldPiece::Lifted(sheet.tiles.find(tile).next()?) } else { HeldPiece::New(tile) };
        let (trial, budget) = (PlacementTrial { sheet, hand, mirror: Mirror::Off }, Budget::default());
        let cells = trial.cells_around(Cell::default()).into_iter();
        Some(
            cells
                .filter(|&cell| matches!(trial.at(cell, &budget), Some(LevelFigures::Solved { .. })))
                .count(),
        )
    }
}

#[cfg(feature = "probe")]
impl crate::Recipe {
    /// The daily recipe of so many days after the calendar's first. It is for the benchmarks too.
    #[doc(hidden)]
    pub fn probe_daily(days: i32) -> Self {
        crate::generator::Day::FIRST.later(days).recipe()
    }
}

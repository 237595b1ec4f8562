//! Exact searches over the states of a maze.
//!
//! [`reference`] is the textbook queue search, and tests hold every faster form to it. For a classic maze,
//! `sweep` and `planes` are that same search, tuned, and `contracted` takes over when there are too many
//! key sets. `general` takes every other maze.

mod budget;
mod classic;
mod contracted;
mod distances;
mod fields;
mod flat;
mod flood;
mod general;
mod hindrance;
mod legs;
mod planes;
mod pointing;
pub mod recording;
pub mod reference;
mod solvable;
mod sweep;
#[cfg(test)]
mod tests;

pub use budget::{Budget, Spent};
pub use distances::{Distances, Left, Leg, MovesTo, Walks, distances, is_stranded, walks};
pub use general::{Charts, Lack, Trials};
pub use hindrance::{Hindrance, hindrance};
pub use pointing::{way_by, way_to};
use serde::{Deserialize, Serialize};
pub use solvable::{Unsolvable, obstacle, optional_keys, reachable};

use crate::maze::{Maze, Route, State};
use classic::Classic;
use flat::Flat;
use flood::Flood;
use legs::Walker;

/// Which search runs. Both give the same move count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Breadth-first search where that is quick, and otherwise A*.
    #[default]
    Auto,
    /// Always breadth-first search. With many keys it runs out of budget.
    Bfs,
}

/// One of the solver's three answers. It never guesses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// A shortest route that wins.
    Solved(Route),
    /// No route wins.
    Unsolvable(Unsolvable),
    /// The budget ended before a shortest route was proved. A level of walls, keys and locks alone can be
    /// won. Of any other, that is not known.
    #[non_exhaustive]
    Undecided {
        /// A route that wins, if one is known.
        best_route: Option<Route>,
        /// No route is shorter than this.
        lower_bound: usize,
    },
}

impl Outcome {
    /// The fewest moves that win, if that was proved.
    pub fn par(&self) -> Option<usize> {
        self.route().map(Route::len)
    }

    /// What par is known to be at least, unless there is none.
    pub(crate) fn least_par(&self) -> Option<usize> {
        match self {
            Self::Solved(route) => Some(route.len()),
            Self::Undecided { lower_bound, .. } => Some(*lower_bound),
            Self::Unsolvable(_) => None,
        }
    }

    /// The shortest route that is known, proved or not.
    pub(crate) fn best_route(&self) -> Option<&Route> {
        match self {
            Self::Solved(route) => Some(route),
            Self::Undecided { best_route, .. } => best_route.as_ref(),
            Self::Unsolvable(_) => None,
        }
    }

    /// A shortest route, if one was proved.
    pub fn route(&self) -> Option<&Route> {
        if let Self::Solved(route) = self { Some(route) } else { None }
    }
}

/// An outcome, and what it took.
#[derive(Clone, Debug)]
pub struct Search {
    pub outcome: Outcome,
    pub engine: &'static str,
    pub states: usize,
}

/// How an engine stopped.
enum End {
    Found(Route),
    Exhausted,
    Spent { lower_bound: usize },
}

impl End {
    fn moves(self) -> Result<Option<usize>, Spent> {
        match self {
            Self::Found(route) => Ok(Some(route.len())),
            Self::Exhausted => Ok(None),
            Self::Spent { .. } => Err(Spent),
        }
    }
}

pub fn solve(maze: &Maze, budget: &Budget) -> Outcome {
    search(maze, maze.start(), Engine::Auto, budget).outcome
}

/// Only par, or `None` if the maze can't be won. Finding no reason for that saves a search.
pub fn par(maze: &Maze, budget: &Budget) -> Result<Option<usize>, Spent> {
    if !maze.is_classic() {
        return general::par(maze, budget);
    }
    match solve(maze, budget) {
        Outcome::Undecided { .. } => Err(Spent),
        outcome => Ok(outcome.par()),
    }
}

/// `from` must be a state that can be reached from the start.
pub fn search(maze: &Maze, from: State, engine: Engine, budget: &Budget) -> Search {
    let Some(classic) = Classic::of(maze) else { return general::search(maze, from, engine, budget) };
    let flat = Flat::new(classic);
    let contract = engine == Engine::Auto && !flat.suits_bfs(from.held.keys);
    run(&flat, from, contract, budget)
}

fn run(flat: &Flat, from: State, contract: bool, budget: &Budget) -> Search {
    let maze = flat.maze;
    let (end, states) = if maze.is_won(from) {
        (End::Found(Route::default()), 1)
    } else if maze.is_wall(from.cell) {
        (End::Exhausted, 0)
    } else if contract {
        contracted::search(flat, from, budget)
    } else if sweep::fits(flat, from.held.keys) {
        sweep::search(flat, from, budget)
    } else if flat.useful_keys().minus(from.held.keys).len() > 1 && !Flood::over(flat).wins {
        // Running dry would visit every key set; the flood knows at once.
        (End::Exhausted, 0)
    } else {
        planes::search(flat, from, budget)
    };
    let outcome = match end {
        End::Found(route) => Outcome::Solved(route),
        End::Spent { lower_bound } if Flood::over(flat).wins => undecided(maze, from, lower_bound, budget),
        End::Spent { .. } | End::Exhausted => Outcome::Unsolvable(Flood::over(flat).explain(flat)),
    };
    Search { outcome, engine: if contract { "contracted" } else { "bfs" }, states }
}

/// What can still be said, in linear time, once the budget is spent. A classic maze must be solvable.
pub fn undecided(maze: &Maze, from: State, lower_bound: usize, budget: &Budget) -> Outcome {
    let Some(classic) = Classic::of(maze) else { return solve(maze, budget) };
    let mut walker = Walker::new(classic);
    let lower_bound = lower_bound.max(walker.least_moves(from));
    match walker.greedy_route(from, budget) {
        // Bounds that meet are a proof.
        Some(route) if route.len() == lower_bound => Outcome::Solved(route),
        best_route => Outcome::Undecided { best_route, lower_bound },
    }
}

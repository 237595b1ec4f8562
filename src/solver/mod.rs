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
mod obstacle;
mod planes;
mod pointing;
pub mod recording;
pub mod reference;
mod searches;
mod solvable;
mod sweep;
#[cfg(test)]
mod tests;

pub use budget::{Budget, BudgetExceeded};
pub use distances::{Distance, Distances, Leg, Legs, MovesTo, distances, is_stranded, walks};
pub use general::{DistanceCache, RepeatedSolver, UnsolvableReason};
pub use hindrance::{Obstacle, hindrance};
pub use obstacle::{MissingTarget, Unsolvable};
pub use pointing::way_to;
pub use searches::SearchedDistances;
use serde::{Deserialize, Serialize};
pub use solvable::{obstacle, optional_keys, reachable};

use crate::maze::{Maze, Route, State};
use classic::ClassicMaze;
use flat::FlatMaze;
use flood::FloodFill;
use legs::ClassicLegSearch;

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
pub struct SearchReport {
    pub outcome: Outcome,
    pub engine: &'static str,
    pub states: usize,
}

/// What a search that is still running knows of par.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParBounds {
    pub least: usize,
    pub most: Option<usize>,
}

/// How an engine stopped.
enum EngineResult {
    Found(Route),
    Exhausted,
    Spent { lower_bound: usize, best_route: Option<Route> },
}

impl EngineResult {
    fn spent(lower_bound: usize) -> Self {
        Self::Spent { lower_bound, best_route: None }
    }

    /// Lets another engine try if this one ran out, and keeps the best of what both know.
    fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        let Self::Spent { lower_bound, best_route } = self else { return self };
        match other() {
            Self::Spent { lower_bound: proven, .. } => {
                Self::Spent { lower_bound: lower_bound.max(proven), best_route }
            }
            decided => decided,
        }
    }
    fn moves(self) -> Result<Option<usize>, BudgetExceeded> {
        match self {
            Self::Found(route) => Ok(Some(route.len())),
            Self::Exhausted => Ok(None),
            Self::Spent { .. } => Err(BudgetExceeded),
        }
    }
}

pub fn solve(maze: &Maze, budget: &Budget) -> Outcome {
    search(maze, maze.start(), Engine::Auto, budget).outcome
}

/// Only par, or `None` if the maze can't be won. Finding no reason for that saves a search.
pub fn par(maze: &Maze, budget: &Budget) -> Result<Option<usize>, BudgetExceeded> {
    if !maze.is_classic() {
        return general::par(maze, budget);
    }
    match solve(maze, budget) {
        Outcome::Undecided { .. } => Err(BudgetExceeded),
        outcome => Ok(outcome.par()),
    }
}

/// `from` must be a state that can be reached from the start.
pub fn search(maze: &Maze, from: State, engine: Engine, budget: &Budget) -> SearchReport {
    search_watched(maze, from, engine, budget, &drop)
}

/// In a search that takes a while, `watch` hears the bounds close.
pub fn search_watched(
    maze: &Maze,
    from: State,
    engine: Engine,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> SearchReport {
    let Some(classic) = ClassicMaze::of(maze) else {
        return general::search(maze, from, engine, budget, watch);
    };
    let flat = FlatMaze::new(classic);
    let (end, states, engine) = if maze.is_won(from)
        || maze.is_wall(from.cell)
        || engine == Engine::Bfs
        || flat.suits_bfs(from.held.keys)
    {
        let (end, states) = breadth_first(&flat, from, budget);
        (end, states, "bfs")
    } else {
        contract_first(&flat, from, budget, watch)
    };
    let outcome = match end {
        EngineResult::Found(route) => Outcome::Solved(route),
        EngineResult::Spent { lower_bound, best_route } if FloodFill::over(&flat).wins => {
            undecided(classic, from, lower_bound, best_route, budget)
        }
        EngineResult::Spent { .. } | EngineResult::Exhausted => {
            Outcome::Unsolvable(FloodFill::over(&flat).explain(&flat))
        }
    };
    SearchReport { outcome, engine, states }
}

/// Contracting a large open floor can take more than visiting every state, so that is left its turn.
fn contract_first(
    flat: &FlatMaze,
    from: State,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> (EngineResult, usize, &'static str) {
    let has_room_for_all = flat.states(from.held.keys) <= budget.room() as u64;
    let (end, mut states) =
        contracted::search(flat, from, false, &budget.part(if has_room_for_all { 4 } else { 1 }), watch);
    let mut engine = "contracted";
    let end = end.or_else(|| {
        let (end, visited) = breadth_first(flat, from, budget);
        if matches!(end, EngineResult::Found(_)) {
            (engine, states) = ("bfs", visited);
        }
        end
    });
    (end, states, engine)
}

fn breadth_first(flat: &FlatMaze, from: State, budget: &Budget) -> (EngineResult, usize) {
    if flat.maze.is_won(from) {
        (EngineResult::Found(Route::default()), 1)
    } else if flat.maze.is_wall(from.cell) {
        (EngineResult::Exhausted, 0)
    } else if sweep::fits(flat, from.held.keys) {
        sweep::search(flat, from, budget)
    } else if flat.useful_keys().minus(from.held.keys).len() > 1 && !FloodFill::over(flat).wins {
        // Running dry would visit every key set; the flood knows at once.
        (EngineResult::Exhausted, 0)
    } else {
        planes::search(flat, from, budget)
    }
}

/// What can still be said of a solvable maze, in linear time, once the budget is spent.
fn undecided(
    maze: ClassicMaze,
    from: State,
    lower_bound: usize,
    best_route: Option<Route>,
    budget: &Budget,
) -> Outcome {
    let mut walker = ClassicLegSearch::new(maze);
    let lower_bound = lower_bound.max(walker.least_moves(from));
    bounded(
        lower_bound,
        walker.greedy_route(from, budget).into_iter().chain(best_route).min_by_key(Route::len),
    )
}

fn bounded(lower_bound: usize, best_route: Option<Route>) -> Outcome {
    match best_route {
        // Bounds that meet are a proof.
        Some(route) if route.len() <= lower_bound => Outcome::Solved(route),
        best_route => Outcome::Undecided { best_route, lower_bound },
    }
}

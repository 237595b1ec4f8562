//! What a search answers: a shortest route, why there is none, or the bounds on par when the budget ended.

use serde::{Deserialize, Serialize};

use super::{BudgetExceeded, Unsolvable};
use crate::maze::Route;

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
    /// The budget ended before a shortest route was proved. A level of only walls, keys and locks is then known to be
    /// winnable. Any other level is known to be so only if there is a `best_route`.
    #[non_exhaustive]
    Undecided {
        /// A route that wins, if one is known.
        best_route: Option<Route>,
        /// No route is shorter than this.
        lower_bound: usize,
    },
}

impl Outcome {
    /// The outcome of a search that ran out of budget. Bounds that meet are a proof.
    pub(super) fn from_bounds(lower_bound: usize, best_route: Option<Route>) -> Self {
        match best_route {
            Some(route) if route.len() <= lower_bound => Self::Solved(route),
            best_route => Self::Undecided { best_route, lower_bound },
        }
    }

    /// The fewest moves that win, if that was proved.
    pub fn par(&self) -> Option<usize> {
        self.route().map(Route::len)
    }

    /// The best lower bound on par, or `None` if the maze can't be won.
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

/// An outcome, and the work that it took.
#[derive(Clone, Debug)]
pub struct SearchReport {
    pub outcome: Outcome,
    /// As `solve --json` prints it: `bfs`, `contracted` or `guided`.
    pub engine: &'static str,
    /// How many states the engine visited.
    pub states: usize,
}

/// What a search that is still running knows of par.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParBounds {
    pub least: usize,
    pub most: Option<usize>,
}

/// How an engine stopped.
pub enum EngineResult {
    Found(Route),
    /// No route wins, or none within the limit of moves that the engine was given.
    Exhausted,
    OutOfBudget {
        lower_bound: usize,
        best_route: Option<Route>,
    },
}

impl EngineResult {
    pub fn out_of_budget(lower_bound: usize) -> Self {
        Self::OutOfBudget { lower_bound, best_route: None }
    }

    /// Lets `other` try if this engine ran out of budget, and keeps the higher lower bound and the shorter route.
    pub fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        let Self::OutOfBudget { lower_bound, best_route } = self else { return self };
        match other() {
            Self::OutOfBudget { lower_bound: proven, best_route: found } => Self::OutOfBudget {
                lower_bound: lower_bound.max(proven),
                best_route: best_route.into_iter().chain(found).min_by_key(Route::len),
            },
            decided => decided,
        }
    }

    /// The moves of the route that was found, or `None` if no route wins.
    pub fn moves(self) -> Result<Option<usize>, BudgetExceeded> {
        match self {
            Self::Found(route) => Ok(Some(route.len())),
            Self::Exhausted => Ok(None),
            Self::OutOfBudget { .. } => Err(BudgetExceeded),
        }
    }
}

//! The exact solver: a shortest route that wins a maze, or a proof that there is none.
//!
//! - `search` has the entry points, which hand a maze to `classic` or `general`.
//! - `reference` is the textbook breadth-first search. The lab screen shows it, and tests compare the others with it.
//! - `byte_bfs` is the same search made fast, and `contracted` is A* from key to key. Both take any maze.
//! - `classic` has what is possible only with nothing but walls, floor, keys and locks.
//! - `general` has what the other tiles need.
//! - `distances` tells hints and reviews how many moves are left from any state.

mod budget;
mod byte_bfs;
mod classic;
mod contracted;
mod distances;
mod general;
mod leg;
mod outcome;
pub mod reference;
mod search;
mod solvability;
#[cfg(test)]
mod tests;
mod unsolvable;
mod visited_states;

pub use budget::{Budget, BudgetExceeded};
pub use distances::{Distance, DistanceCache, Distances, SearchedDistances, distances};
pub use general::{ChangedRules, RepeatedSolver};
pub use leg::{Leg, Legs, MovesTo};
use outcome::EngineResult;
pub use outcome::{Engine, Outcome, ParBounds, SearchReport};
pub use reference::recording;
pub use search::{leg_search, par, search, search_watched, solve};
pub use solvability::{is_stranded, optional_keys, reachable, why_unsolvable};
pub use unsolvable::{MissingTarget, Unsolvable, UnsolvableReason};

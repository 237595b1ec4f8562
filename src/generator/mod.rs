//! Makes levels from a seed: new levels, each day's level, and the pieces for a designer's walls.
//!
//! One local search (`search`) arranges `pieces` in a `floor_plan` until a score (`promise`) is met.
//! `generate` runs the search in new walls (`layout`) until a level comes out, and `furnish` runs it in a designer's
//! walls.
//!
//! A seed gives the same level on every platform. So every limit here is a count of candidates or of layouts, and the
//! score uses only the solver's exact answers, such as par: never a route, a count of states or a float. When the
//! budget ends, `generate` gives an error and not another level.

mod daily;
mod difficulty;
mod error;
mod floor_plan;
mod furnish;
mod generate;
mod layout;
mod pieces;
mod promise;
mod recipe;
mod rng;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use daily::Day;
pub use difficulty::Difficulty;
pub use error::GenerateError;
pub(crate) use furnish::Furnishing;
pub use recipe::Recipe;
pub(crate) use rng::{SeededRng, fresh_seed};

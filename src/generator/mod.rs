//! Makes levels from a seed: new levels, and the pieces for a designer's walls. `daily` has each day's level.
//!
//! There is one `search`, which changes a level until a score is met. It is used in two ways:
//!
//! - `arrange` moves `pieces` in a `floor_plan` until the level is what its difficulty requires (`promise`). `generate`
//!   does that in new walls (`layout`), and `furnish` in a designer's walls.
//! - `twist` changes walls and pieces in mirrored pairs, until a piece has a reversed role, such as a lock that is
//!   needed shut to stop a slide.
//!
//! With `generate`, a seed gives the same level on every platform. So every limit is a count of candidates or of
//! layouts, and the scores use only exact distances: never an engine's own route, a count of states or a float. When
//! the budget ends, `generate` gives an error and not another level.

mod arrange;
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
mod twist;

pub(crate) use daily::Day;
#[cfg(feature = "probe")]
pub use daily::make_more_dailies;
pub use difficulty::Difficulty;
pub use error::GenerateError;
pub(crate) use furnish::Furnishing;
pub use recipe::Recipe;
pub(crate) use rng::{SeededRng, fresh_seed};

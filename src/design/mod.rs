//! Tries edits before the designer makes them, for the editor's what-if map and for suggestions.

mod figures;
mod quality;
mod suggest;
#[cfg(test)]
mod tests;
mod trial;
mod tweak;

pub use figures::LevelFigures;
pub use suggest::{Suggestion, Suggestions, suggest};
pub use trial::{PlacementTrial, TwistChange};

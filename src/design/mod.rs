//! Trying edits before the designer makes them: a map of what a tile would do on each cell, and suggestions.

mod figures;
mod suggest;
#[cfg(test)]
mod tests;
mod trial;
mod tweak;

pub use figures::LevelFigures;
pub use suggest::{Suggestion, Suggestions, suggest};
pub use trial::PlacementTrial;

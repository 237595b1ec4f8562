//! What the game remembers about a player: their progress and their settings.

mod progress;
mod settings;
#[cfg(test)]
mod tests;

pub use progress::{Change, LevelId, Progress, stars};
pub use settings::{ParDisplay, Settings};

//! The coach's claims in plain words. Nothing here searches, and nothing else in the coach makes a sentence.

mod critique;
mod fatal;
mod hint;
mod reason;
mod review;

pub use reason::Audience;

use super::Stop;
use crate::maze::Tile;

impl Stop {
    /// "c", "coin", "exit".
    pub fn noun(self) -> String {
        self.tile.letter().map_or(self.tile.name(), |key| key.to_string())
    }

    /// "key c", "the exit". One of several has its place: "the coin at row 1, column 2".
    pub fn name(self) -> String {
        let name = match self.tile {
            Tile::Key(key) => format!("key {key}"),
            _ => format!("the {}", self.noun()),
        };
        if self.twins > 0 { format!("{name} at {}", self.cell) } else { name }
    }

    /// Its name in a sentence that has already named `other`: "the other c" for its only twin.
    fn name_beside(self, other: Self) -> String {
        if self.tile == other.tile && self.twins == 1 {
            format!("the other {}", self.noun())
        } else {
            self.name()
        }
    }
}

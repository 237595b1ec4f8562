//! The coach's claims in plain words. Nothing here searches, and nothing else in the coach makes a sentence.

mod critique;
mod explain;
mod fatal;
mod hint;
mod review;
mod twist;

pub use explain::Audience;

use super::Stop;
use crate::maze::Tile;

impl Stop {
    /// The stop (a key, coin, toll or exit) in one word: "c", "coin" or "exit".
    pub fn noun(self) -> String {
        self.tile.letter().map_or(self.tile.name(), |key| key.to_string())
    }

    /// The stop in a sentence: "key c", or "the coin at row 1, column 2" if another cell has the same tile.
    pub fn name(self) -> String {
        let name = match self.tile {
            Tile::Key(key) => format!("key {key}"),
            _ => format!("the {}", self.noun()),
        };
        if self.twins > 0 { format!("{name} at {}", self.cell) } else { name }
    }

    /// The stop's name in a sentence that has already named `other`: "the other c", if just these two share a tile.
    fn name_beside(self, other: Self) -> String {
        if self.tile == other.tile && self.twins == 1 {
            format!("the other {}", self.noun())
        } else {
            self.name()
        }
    }
}

//! The coach's claims in plain words. Nothing here searches, and nothing else in the coach makes a sentence.

mod critique;
mod explain;
mod fatal;
mod hint;
mod review;
mod twist;

use serde::{Deserialize, Serialize};

use super::Stop;
use crate::maze::Tile;

/// Whether the reader sees a board with marks on it, or needs rows and columns spelt out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    Board,
    TextOnly,
}

/// The colour of the ring that the board draws round a stop: green on the better choice, and red on the worse.
#[derive(Clone, Copy)]
enum Ring {
    Green,
    Red,
}

impl Stop {
    /// The stop (a key, coin, toll or exit) in one word: "c", "coin" or "exit".
    pub fn noun(self) -> String {
        self.tile.letter().map_or(self.tile.name(), |key| key.to_string())
    }

    /// The stop in a sentence: "key c" or "the coin". If another cell has the same tile, the name goes on with
    /// "in the red ring" or "at row 1, column 2".
    fn name(self, ring: Ring, audience: Audience) -> String {
        let name = match self.tile {
            Tile::Key(key) => format!("key {key}"),
            _ => format!("the {}", self.noun()),
        };
        match (audience, ring) {
            _ if self.twins == 0 => name,
            (Audience::Board, Ring::Green) => format!("{name} in the green ring"),
            (Audience::Board, Ring::Red) => format!("{name} in the red ring"),
            (Audience::TextOnly, _) => format!("{name} at {}", self.cell),
        }
    }

    /// The stop's name in a sentence that has already named `other`: "the other c", if just these two share a tile.
    fn name_beside(self, other: Self, ring: Ring, audience: Audience) -> String {
        if self.tile == other.tile && self.twins == 1 {
            format!("the other {}", self.noun())
        } else {
            self.name(ring, audience)
        }
    }

    /// The stop at an end of a line that the board draws: "key c", "the exit" or "a coin".
    fn name_on_line(self) -> String {
        match self.tile {
            Tile::Key(key) => format!("key {key}"),
            Tile::Exit => "the exit".into(),
            _ => format!("{} {}", if self.twins == 0 { "the" } else { "a" }, self.noun()),
        }
    }
}

//! What can stand in a cell, and the character that writes it.

use serde::{Deserialize, Serialize};

use super::{Key, KeySet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tile {
    Floor,
    Wall,
    Start,
    Exit,
    Key(Key),
    Lock(Key),
}

impl Tile {
    pub fn from_char(ch: char) -> Option<Self> {
        match ch {
            '#' => Some(Self::Wall),
            '.' => Some(Self::Floor),
            '@' => Some(Self::Start),
            '$' => Some(Self::Exit),
            'a'..='z' => Key::from_letter(ch).map(Self::Key),
            _ => Key::from_letter(ch).map(Self::Lock),
        }
    }

    pub const fn to_char(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Floor => '.',
            Self::Start => '@',
            Self::Exit => '$',
            Self::Key(key) => key.letter(),
            Self::Lock(key) => key.lock_letter(),
        }
    }

    /// The letter that it wears, if it is a kind that has one.
    pub const fn letter(self) -> Option<Key> {
        match self {
            Self::Key(key) | Self::Lock(key) => Some(key),
            Self::Floor | Self::Wall | Self::Start | Self::Exit => None,
        }
    }

    /// The same kind of tile with another letter, if there is such a tile.
    pub const fn with_letter(self, key: Key) -> Option<Self> {
        match self {
            Self::Key(_) => Some(Self::Key(key)),
            Self::Lock(_) => Some(Self::Lock(key)),
            Self::Floor | Self::Wall | Self::Start | Self::Exit => None,
        }
    }

    /// The step rule: the keys held after entering this tile, or `None` if it can't be entered.
    pub const fn enter(self, held: KeySet) -> Option<KeySet> {
        match self {
            Self::Wall => None,
            Self::Lock(key) if !held.has(key) => None,
            Self::Key(key) => Some(held.with(key)),
            Self::Floor | Self::Start | Self::Exit | Self::Lock(_) => Some(held),
        }
    }
}

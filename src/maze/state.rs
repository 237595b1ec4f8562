//! A moment of play: where the player stands, and what they have gathered and changed.

use serde::{Deserialize, Serialize};

use super::{Cell, KeySet};

/// A set of a maze's coins and tolls, which are numbered in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tokens(u32);

impl Tokens {
    /// How many coins and tolls a maze may have together.
    pub const MOST: usize = 32;
    pub const NONE: Self = Self(0);

    pub const fn nth(index: usize) -> Self {
        Self(1 << index)
    }

    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the two sets share a coin or a toll.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// All of a state but its cell: what the player has picked up, paid and switched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Inventory {
    pub keys: KeySet,
    /// The coins picked up and the tolls paid.
    pub taken: Tokens,
    /// How many coins are picked up and not yet spent.
    pub coins: u8,
    /// Whether the gates that started open are now shut, and the others open.
    pub flipped: bool,
}

impl Inventory {
    pub const NOTHING: Self = Self::only(KeySet::NONE);

    pub const fn only(keys: KeySet) -> Self {
        Self { keys, taken: Tokens::NONE, coins: 0, flipped: false }
    }

    /// Whether no key or coin was picked up, and no toll paid, between the two inventories.
    pub fn is_same_leg(self, other: Self) -> bool {
        self.keys == other.keys && self.taken == other.taken
    }
}

/// Everything that matters about a moment of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct State {
    pub cell: Cell,
    pub held: Inventory,
}

impl State {
    /// A state in which only keys are held, as in any maze of only walls, floor, keys and locks.
    pub const fn with_keys(cell: Cell, keys: KeySet) -> Self {
        Self { cell, held: Inventory::only(keys) }
    }
}

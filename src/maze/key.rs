//! Key letters, and sets of them in one machine word.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the 26 letters that pair keys with locks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key(u8);

impl Key {
    pub const COUNT: usize = 26;

    /// The letter at this index in the alphabet, wrapping round after `z`.
    pub const fn nth(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::nth)
    }

    /// The key of an upper-case or lower-case letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self(letter.to_ascii_lowercase() as u8 - b'a'))
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn letter(self) -> char {
        (b'a' + self.0) as char
    }

    pub const fn lock_letter(self) -> char {
        (b'A' + self.0) as char
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KeySet(u32);

impl KeySet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Key::COUNT) - 1);

    /// `bits` has a bit for each letter, as [`Self::bits`] gives it.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub const fn bits(self) -> u32 {
        self.0
    }

    pub const fn has(self, key: Key) -> bool {
        self.0 >> key.0 & 1 == 1
    }

    pub const fn with(self, key: Key) -> Self {
        Self(self.0 | 1 << key.0)
    }

    pub const fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The intersection.
    pub const fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Whether this set has every key of `other`.
    pub const fn covers(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// In alphabetical order.
    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::all().filter(move |&key| self.has(key))
    }
}

impl FromIterator<Key> for KeySet {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        keys.into_iter().fold(Self::NONE, Self::with)
    }
}

//! Why a maze can't be won, as values and as text.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    maze::{Cell, Key, KeySet, Tile},
    words::{listed, named},
};

/// Why no route wins. It prints as a clause, such as "key c lies behind lock C".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsolvable {
    pub(crate) cause: MissingTarget,
    /// The tiles at fault.
    pub(crate) culprits: Vec<Cell>,
}

/// Which key or exit is out of reach, and what is in the way.
///
/// A `Tile` here is a key or the exit, and stands for all its copies. A tile lies behind a lock if every way to
/// the tile leads through a lock of that letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MissingTarget {
    StartIsWall,
    ExitIsWall,
    WalledOff(Tile),
    BehindKeylessLock(Tile, Key),
    BehindLockOfWalledKey(Tile, Key),
    /// Each of these keys lies behind the lock of a key in the same set.
    LockedIn(KeySet),
    /// Every way to the tile leads through one of these locks, and none of their keys can be had.
    BehindAnyOf(Tile, KeySet),
    /// Walls and locks alone don't explain it.
    FoundBySearch(UnsolvableReason),
}

/// Why there is no win from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnsolvableReason {
    /// These keys can never be reached.
    Keys(KeySet),
    /// No exit can ever be reached.
    Exit,
    /// Each of the two keys can be had, but never both.
    Pair(Key, Key),
    /// Whichever of the two keys is taken first, the other is out of reach. Whether either can be had is not known.
    NeverBoth(Key, Key),
    /// No exit can be reached once this key is taken.
    NoExitAfter(Key),
    /// Any two keys can be had, but never all.
    AllKeys,
    /// Every key can be had, and the exit reached, but not the exit with every key.
    ExitWithKeys,
    /// The budget ended before more was known.
    Unknown,
}

fn name(tile: Tile) -> String {
    if let Tile::Key(key) = tile { format!("key {key}") } else { "the exit".into() }
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let behind = |tile: Tile, key: Key| format!("{} lies behind lock {}", name(tile), key.lock_letter());
        f.write_str(&match self.cause {
            MissingTarget::StartIsWall => "the start is a wall".into(),
            MissingTarget::ExitIsWall => "the exit is a wall".into(),
            MissingTarget::WalledOff(tile) => format!("{} is walled off", name(tile)),
            MissingTarget::BehindKeylessLock(tile, key) => format!("{}, which has no key", behind(tile, key)),
            MissingTarget::BehindLockOfWalledKey(tile, key) => {
                format!("{}, whose key is walled off", behind(tile, key))
            }
            MissingTarget::LockedIn(keys) => match keys.iter().collect::<Vec<_>>()[..] {
                [key] => behind(Tile::Key(key), key),
                _ => format!("keys {} lock each other in", listed(keys.iter())),
            },
            MissingTarget::BehindAnyOf(tile, locks) => format!(
                "every way to {} leads through one of locks {}, whose keys can't be had",
                name(tile),
                listed(locks.iter().map(Key::lock_letter))
            ),
            MissingTarget::FoundBySearch(reason) => reason.to_string(),
        })
    }
}

impl fmt::Display for UnsolvableReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keys(keys) => write!(f, "{} can never be reached", named("key", keys.iter())),
            Self::Exit => f.write_str("the exit can never be reached"),
            Self::Pair(a, b) => write!(f, "keys {a} and {b} can each be had, but never both"),
            Self::NeverBoth(a, b) => write!(f, "no route takes both key {a} and key {b}"),
            Self::NoExitAfter(key) => write!(f, "the exit can't be reached once key {key} is taken"),
            Self::AllKeys => f.write_str("any two keys can be had, but never all"),
            Self::ExitWithKeys => f.write_str("the exit can be reached, but never with every key"),
            Self::Unknown => f.write_str("every way has been tried, and none wins"),
        }
    }
}

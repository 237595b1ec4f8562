//! The three difficulties that a generated level can have.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{coach::Trap, maze::Kinds};

/// What a generated level promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Difficulty {
    /// Going to the nearest key is optimal.
    Easy,
    /// Going to the nearest key loses at least 2 moves.
    Medium,
    /// Going to the nearest key loses at least 4 moves and a tenth of par, and a lock lengthens the route. With other
    /// kinds of tile, it loses at least 6 moves and a quarter of par, and no lock is promised.
    Hard,
}

impl Difficulty {
    /// The next harder or easier difficulty, by the sign of `by`. At either end, the difficulty stays.
    pub(crate) fn stepped(self, by: i32) -> Self {
        match (self, by.signum()) {
            (Self::Easy, 1) | (Self::Hard, -1) => Self::Medium,
            (Self::Medium, 1) => Self::Hard,
            (Self::Medium, -1) => Self::Easy,
            _ => self,
        }
    }

    /// By how many moves `trap` is too small for a level with this par and these kinds, or for an easy level too large.
    pub(super) fn trap_shortfall(self, trap: Trap, par: usize, kinds: Kinds) -> usize {
        let least = match self {
            Self::Easy => return trap.moves().unwrap_or(par),
            Self::Medium => 2,
            Self::Hard if kinds.is_empty() => par.div_ceil(10).max(4),
            Self::Hard => par.div_ceil(4).max(6),
        };
        trap.moves().map_or(0, |moves| least.saturating_sub(moves))
    }

    /// The promise of a level with a twist, for a player.
    pub(crate) fn twist_promise(self) -> &'static str {
        match self {
            Self::Easy => "A short level in which a piece works against its nature.",
            Self::Medium => "A piece works against its nature, and going to the nearest key loses.",
            Self::Hard => {
                "At least two pieces work against their nature, and going to the nearest key loses more."
            }
        }
    }

    /// The difficulty's name and promise, for a player.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Easy => ("Easy", "Going to the nearest key works."),
            Self::Medium => ("Medium", "Going to the nearest key loses at least 2 moves."),
            Self::Hard => ("Hard", "Going to the nearest key loses at least 4 moves, or gets you stuck."),
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

//! The choices that decide a generated level: their limits, their wording, and how Endless mode makes them harder.

use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::Difficulty;
use crate::{
    maze::{Key, Kind, Kinds},
    words::{count, listed},
};

/// Everything that decides a generated level. The same recipe gives the same level on every platform,
/// and may give another in a later release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    pub(crate) seed: u64,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) keys: usize,
    pub(crate) difficulty: Difficulty,
    /// The kinds of tile beyond walls, floor, keys and locks. Making floor of any one kind will change par.
    #[serde(default, skip_serializing_if = "Kinds::is_empty")]
    pub(crate) tiles: Kinds,
}

impl Default for Recipe {
    fn default() -> Self {
        Self::new(0, (11, 11), 4, Difficulty::Medium)
    }
}

impl Recipe {
    pub(crate) const SIDES: RangeInclusive<usize> = 5..=51;
    /// The limits for a level with any kinds in `tiles`, which takes much longer to solve.
    const LONGEST_WITH_TILES: usize = 15;
    const MOST_KEYS_WITH_TILES: usize = 6;
    /// The most that [`Self::harder`] goes up to. Beyond this side and these keys, a level only gets longer.
    const HARDEST_SIDE: usize = 15;
    const HARDEST_KEYS: usize = 8;

    /// `size` is the width and the height, each from 5 to 51.
    pub fn new(seed: u64, size: (usize, usize), keys: usize, difficulty: Difficulty) -> Self {
        Self { seed, width: size.0, height: size.1, keys, difficulty, tiles: Kinds::default() }
    }

    /// One step up: the difficulty first, and then keys and room by turns. The hardest recipe stays the same.
    pub(crate) fn harder(self) -> Self {
        let mut stricter = Self { difficulty: self.difficulty.stepped(1), ..self };
        stricter.fit_keys();
        let fuller = Self { keys: self.keys + 1, ..self };
        let larger = Self { width: self.width + 2, height: self.height + 2, ..self };
        let is_roomy = self.width + self.height > 4 * self.keys;
        let steps = [
            (stricter, stricter != self),
            (fuller, is_roomy && fuller.keys <= Self::HARDEST_KEYS),
            (larger, larger.width.max(larger.height) <= Self::HARDEST_SIDE),
            (fuller, fuller.keys <= Self::HARDEST_KEYS),
        ];
        let step = steps.into_iter().find(|(step, is_due)| *is_due && step.objection().is_none());
        step.map_or(self, |(step, _)| step)
    }

    /// "Hard, with 4 keys and ice."
    pub(crate) fn summary(&self) -> String {
        format!("{}, with {}.", self.difficulty.words().0, self.contents())
    }

    /// Brings the number of keys into the range that the other choices allow.
    pub(crate) fn fit_keys(&mut self) {
        self.keys = self.keys.min(self.most_keys()).max(self.least_keys());
    }

    /// One key for every eight cells, within the limit on keys.
    fn most_keys(&self) -> usize {
        (self.width * self.height / 8).min(if self.tiles.is_empty() {
            Key::COUNT
        } else {
            Self::MOST_KEYS_WITH_TILES
        })
    }

    fn least_keys(&self) -> usize {
        if self.difficulty != Difficulty::Easy || self.tiles.has(Kind::Shutters) { 2 } else { 0 }
    }

    /// The fewest cells in which all the recipe's kinds can reliably be made to matter.
    fn least_area(&self) -> usize {
        (4 + self.tiles.iter().count()).pow(2)
    }

    /// Why the recipe is refused without a search, if it is.
    pub(crate) fn objection(&self) -> Option<String> {
        let (sides, (width, height)) = (Self::SIDES, (self.width, self.height));
        if !sides.contains(&width) || !sides.contains(&height) {
            Some(format!("each side must be from {} to {}, not {width}x{height}", sides.start(), sides.end()))
        } else if !self.tiles.is_empty()
            && (width.max(height) > Self::LONGEST_WITH_TILES || self.keys > Self::MOST_KEYS_WITH_TILES)
        {
            Some(format!(
                "with {}, a side can be at most {}, and there can be at most {} keys",
                self.kind_names(),
                Self::LONGEST_WITH_TILES,
                Self::MOST_KEYS_WITH_TILES
            ))
        } else if width * height < self.least_area() {
            Some(format!(
                "{} need at least {side}x{side}, or as many cells",
                self.kind_names(),
                side = self.least_area().isqrt()
            ))
        } else if self.keys > self.most_keys() {
            Some(format!(
                "{width}x{height} has room for at most {} keys, not {}",
                self.most_keys(),
                self.keys
            ))
        } else {
            let needs = if self.difficulty == Difficulty::Easy {
                "shutters need".into()
            } else {
                format!("a {} level needs", self.difficulty)
            };
            (self.keys < self.least_keys())
                .then(|| format!("{needs} at least 2 keys, or there is no order to get wrong"))
        }
    }

    /// "arrows and ice".
    fn kind_names(&self) -> String {
        listed(self.tiles.iter().map(Kind::name))
    }

    /// "4 keys, arrows and ice".
    fn contents(&self) -> String {
        let kinds = self.tiles.iter().map(|kind| kind.name().into());
        listed([count(self.keys, "key")].into_iter().chain(kinds))
    }

    /// What `keymaze generate` takes to make this level.
    pub(crate) fn arguments(&self) -> String {
        let Self { seed, width, height, keys, difficulty, tiles } = self;
        let names: Vec<&str> = tiles.iter().map(Kind::name).collect();
        let tiles = if names.is_empty() { String::new() } else { format!(" --tiles {}", names.join(",")) };
        format!("--seed {seed} --size {width}x{height} --keys {keys} --difficulty {difficulty}{tiles}")
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}x{} level with {}", self.difficulty, self.width, self.height, self.contents())
    }
}

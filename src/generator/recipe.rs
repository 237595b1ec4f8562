//! The choices that decide a generated level: their limits, their wording, and how Endless mode makes them harder.

use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Serialize};

use super::Difficulty;
use crate::{
    coach::can_have_twist,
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
    /// The level is small and symmetric, and has a twist. If `tiles` is empty, the seed picks the kinds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) twist: bool,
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
    /// The limits for a level with a twist, which has to be small enough to take in at a glance.
    const LONGEST_WITH_TWIST: usize = 9;
    /// Two keys that face each other are equally near, so it takes a third to make a trap.
    const KEYS_WITH_TWIST: RangeInclusive<usize> = 3..=5;
    const MOST_KINDS_WITH_TWIST: usize = 3;
    /// The most that [`Self::harder`] goes up to. Beyond this side and these keys, a level only gets longer.
    const HARDEST_SIDE: usize = 15;
    const HARDEST_KEYS: usize = 8;

    /// `size` is the width and the height, each from 5 to 51.
    pub fn new(seed: u64, size: (usize, usize), keys: usize, difficulty: Difficulty) -> Self {
        Self { seed, width: size.0, height: size.1, keys, difficulty, tiles: Kinds::default(), twist: false }
    }

    /// The recipe of a small, symmetric level with a twist: a piece that works against its nature, such as a lock that
    /// is needed shut, to stop a slide. The level is 7 × 7 with four keys, and the seed picks its kinds of tile.
    pub fn with_twist(seed: u64, difficulty: Difficulty) -> Self {
        Self { twist: true, ..Self::new(seed, (7, 7), 4, difficulty) }
    }

    /// One step up: the difficulty first, and then keys and room by turns. The hardest recipe stays the same. With a
    /// twist, a higher difficulty brings more twists and more kinds, and room comes only after every key.
    pub(crate) fn harder(self) -> Self {
        let mut stricter = Self { difficulty: self.difficulty.stepped(1), ..self };
        stricter.fit_to_limits();
        let fuller = Self { keys: self.keys + 1, ..self };
        let larger = Self { width: self.width + 2, height: self.height + 2, ..self };
        let is_roomy = self.twist || self.width + self.height > 4 * self.keys;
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

    /// Brings the size and the number of keys into the ranges that the other choices allow.
    pub(crate) fn fit_to_limits(&mut self) {
        if self.twist {
            self.width = self.width.min(Self::LONGEST_WITH_TWIST);
            self.height = self.height.min(Self::LONGEST_WITH_TWIST);
        }
        self.keys = self.keys.min(self.most_keys()).max(self.least_keys());
    }

    /// One key for every eight cells, within the limit on keys.
    fn most_keys(&self) -> usize {
        (self.width * self.height / 8).min(match (self.twist, self.tiles.is_empty()) {
            (true, _) => *Self::KEYS_WITH_TWIST.end(),
            (false, true) => Key::COUNT,
            (false, false) => Self::MOST_KEYS_WITH_TILES,
        })
    }

    fn least_keys(&self) -> usize {
        match self.twist {
            true => *Self::KEYS_WITH_TWIST.start(),
            false if self.difficulty != Difficulty::Easy || self.tiles.has(Kind::Shutters) => 2,
            false => 0,
        }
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
        } else if let Some(objection) = self.objection_to_twist() {
            Some(objection)
        } else if !self.tiles.is_empty()
            && (width.max(height) > Self::LONGEST_WITH_TILES || self.keys > Self::MOST_KEYS_WITH_TILES)
        {
            Some(format!(
                "with {}, a side can be at most {}, and there can be at most {} keys",
                self.kind_names(),
                Self::LONGEST_WITH_TILES,
                Self::MOST_KEYS_WITH_TILES
            ))
        } else if !self.twist && width * height < self.least_area() {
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

    fn objection_to_twist(&self) -> Option<String> {
        let (longest, keys) = (Self::LONGEST_WITH_TWIST, Self::KEYS_WITH_TWIST);
        if !self.twist {
            None
        } else if !self.tiles.is_empty() && !can_have_twist(self.tiles.iter()) {
            Some(format!(
                "with only {}, no piece can be a twist; add ice, shutters or switches",
                self.kind_names()
            ))
        } else if self.tiles.iter().count() > Self::MOST_KINDS_WITH_TWIST {
            Some(format!(
                "a level with a twist is small; choose at most {} kinds of tile",
                Self::MOST_KINDS_WITH_TWIST
            ))
        } else {
            (self.width.max(self.height) > longest || !keys.contains(&self.keys)).then(|| {
                format!(
                    "a level with a twist is small; choose sides of at most {longest}, and {} to {} keys",
                    keys.start(),
                    keys.end()
                )
            })
        }
    }

    /// "arrows and ice".
    fn kind_names(&self) -> String {
        listed(self.tiles.iter().map(Kind::name))
    }

    /// "4 keys, arrows and ice".
    fn contents(&self) -> String {
        let kinds = self.tiles.iter().map(|kind| kind.name().into());
        let twist = self.twist.then(|| "a twist".into());
        listed([count(self.keys, "key")].into_iter().chain(kinds).chain(twist))
    }

    /// What `keymaze generate` takes to make this level.
    pub(crate) fn arguments(&self) -> String {
        let Self { seed, width, height, keys, difficulty, tiles, twist } = self;
        let names: Vec<&str> = tiles.iter().map(Kind::name).collect();
        let tiles = if names.is_empty() { String::new() } else { format!(" --tiles {}", names.join(",")) };
        let twist = if *twist { " --twist" } else { "" };
        format!("--seed {seed} --size {width}x{height} --keys {keys} --difficulty {difficulty}{tiles}{twist}")
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}x{} level with {}", self.difficulty, self.width, self.height, self.contents())
    }
}

//! Seeded levels: a layout that looks designed, improved against the critique until it is hard enough.

mod allowance;
mod daily;
mod dice;
mod furnish;
mod improve;
mod layout;
mod locks;
mod many_keys;
mod promise;
#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use daily::Day;
pub(crate) use dice::SeededRng;
pub(crate) use furnish::Furnishing;
use serde::{Deserialize, Serialize};

use crate::{
    coach::{LockRole, TileRoles},
    level::{Level, LevelDetails, MADE_BY, RawLevel},
    maze::{Grid, Key, Kind, Kinds, Maze},
    solver::{self, Budget, BudgetExceeded},
    words::{count, listed},
};
use allowance::Allowance;
use furnish::Effort;
use improve::Design;

/// What a generated level promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Difficulty {
    /// Going to the nearest key is optimal.
    Easy,
    /// Going to the nearest key loses at least 2 moves.
    Medium,
    /// Going to the nearest key loses at least 4 moves and a tenth of par, and a lock lengthens the route.
    Hard,
}

impl Difficulty {
    /// The next harder or easier one, if there is one.
    pub(crate) fn stepped(self, by: i32) -> Self {
        match (self, by.signum()) {
            (Self::Easy, 1) | (Self::Hard, -1) => Self::Medium,
            (Self::Medium, 1) => Self::Hard,
            (Self::Medium, -1) => Self::Easy,
            _ => self,
        }
    }

    /// Its name and its promise, for a player.
    pub(crate) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Easy => ("Easy", "Going to the nearest key works."),
            Self::Medium => ("Medium", "Going to the nearest key loses at least 2 moves."),
            Self::Hard => ("Hard", "The nearest key is a real trap, and something is in the way."),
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

/// Everything that decides a generated level. The same recipe gives the same level on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    pub(crate) seed: u64,
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) keys: usize,
    pub(crate) difficulty: Difficulty,
    /// Each of these will matter.
    #[serde(default, skip_serializing_if = "Kinds::is_empty")]
    pub(crate) tiles: Kinds,
}

/// Why no level was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct GenerateError {
    message: String,
    pub(crate) out_of_budget: bool,
}

impl GenerateError {
    fn refusal(message: String) -> Self {
        Self { message, out_of_budget: false }
    }

    fn spent(_: BudgetExceeded) -> Self {
        let message =
            "the budget ended before a level was found; ask for fewer keys or a smaller size".into();
        Self { message, out_of_budget: true }
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self::new(0, (11, 11), 4, Difficulty::Medium)
    }
}

impl Recipe {
    pub(crate) const SIDES: std::ops::RangeInclusive<usize> = 5..=51;
    /// Layouts to try with the classic designer, on which released seeds depend, and then in another way.
    const CLASSIC_LAYOUTS: usize = 60;
    const LAYOUTS: usize = 8000;
    /// Up to this area, the furnisher also gets walls that are strewn.
    const SMALL: usize = 64;
    /// With any of the five kinds, the search is dearer.
    const LONGEST_WITH_TILES: usize = 15;
    const MOST_KEYS_WITH_TILES: usize = 6;
    /// Beyond these, a level only gets longer.
    const HARDEST_SIDE: usize = 15;
    const HARDEST_KEYS: usize = 8;

    /// `size` is the width and the height, each from 5 to 51.
    pub fn new(seed: u64, size: (usize, usize), keys: usize, difficulty: Difficulty) -> Self {
        Self { seed, width: size.0, height: size.1, keys, difficulty, tiles: Kinds::default() }
    }

    /// Makes the level. It is always solvable, has no idle lock and earns no warning.
    pub fn generate(&self, budget: &Budget) -> Result<Level, GenerateError> {
        self.generate_watched(budget, |_| {})
    }

    /// `progress` hears how many layouts have been tried.
    pub(crate) fn generate_watched(
        &self,
        budget: &Budget,
        progress: impl Fn(usize),
    ) -> Result<Level, GenerateError> {
        let refuse = GenerateError::refusal;
        self.objection().map_or(Ok(()), |message| Err(refuse(message)))?;
        let mut dice = SeededRng::new(self.seed);
        let name = name(&mut dice);
        let tiles = match self.keys {
            many_keys::LEAST.. => many_keys::design(self, &mut dice, budget, progress),
            _ => self.with_few_keys(&mut dice, budget, progress),
        };
        let Some(tiles) = tiles.map_err(GenerateError::spent)? else {
            return Err(refuse(format!(
                "found no {self}; try a larger size, another number of keys or another seed"
            )));
        };
        let details =
            LevelDetails { name, note: format!("{MADE_BY} {}", self.arguments()), ..LevelDetails::default() };
        RawLevel { details, tiles }.level().map_err(|error| refuse(error.to_string()))
    }

    fn with_few_keys(
        &self,
        dice: &mut SeededRng,
        budget: &Budget,
        progress: impl Fn(usize),
    ) -> Result<Option<Grid>, BudgetExceeded> {
        let layouts = if self.tiles.is_empty() { Self::CLASSIC_LAYOUTS } else { 0 };
        match first_of(layouts, &progress, || self.design(dice, &Allowance::unlimited(budget)))? {
            None => first_of(Self::LAYOUTS, &progress, || self.furnish(dice, budget)),
            designed => Ok(designed),
        }
    }

    fn design(&self, dice: &mut SeededRng, allowance: &Allowance) -> Result<Option<Grid>, BudgetExceeded> {
        let walls = layout::layout(self.width, self.height, dice);
        Ok(Design::finished(walls, self, dice, allowance)?.map(|design| design.tiles))
    }

    fn furnish(&self, dice: &mut SeededRng, budget: &Budget) -> Result<Option<Grid>, BudgetExceeded> {
        let is_strewn = self.width * self.height <= Self::SMALL && dice.below(4) > 0;
        let walls = if is_strewn { layout::scatter } else { layout::layout };
        let sheet =
            RawLevel { details: LevelDetails::default(), tiles: walls(self.width, self.height, dice) };
        let seed = dice.below(u32::MAX as usize) as u64;
        let furnishing = Furnishing { seed, keys: self.keys, difficulty: self.difficulty, kinds: self.tiles };
        match furnishing.furnish_with(Effort::BRIEF, &sheet, &[], budget) {
            Ok(tiles) => {
                // One that was cut short would not be the seed's level.
                budget.check(0)?;
                Ok((!has_idle_lock(&tiles, budget)?).then_some(tiles))
            }
            Err(error) if error.out_of_budget => Err(BudgetExceeded),
            Err(_) => Ok(None),
        }
    }

    /// One step up: the difficulty first, and then keys and room by turns. The hardest stays as it is.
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
        format!("{}, with {}.", self.difficulty.words().0, self.things())
    }

    /// Brings the number of keys to one that the other choices allow.
    pub(crate) fn fit_keys(&mut self) {
        self.keys = self.keys.min(self.most_keys()).max(self.least_keys());
    }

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

    /// In this many cells, all of its kinds can reliably be made to matter.
    fn least_area(&self) -> usize {
        (4 + self.tiles.iter().count()).pow(2)
    }

    /// What is impossible on its face.
    pub(crate) fn objection(&self) -> Option<String> {
        let (sides, (width, height)) = (Self::SIDES, (self.width, self.height));
        if !sides.contains(&width) || !sides.contains(&height) {
            Some(format!("each side must be from {} to {}, not {width}x{height}", sides.start(), sides.end()))
        } else if !self.tiles.is_empty()
            && (width.max(height) > Self::LONGEST_WITH_TILES || self.keys > Self::MOST_KEYS_WITH_TILES)
        {
            Some(format!(
                "with {}, a side can be at most {}, and there can be at most {} keys",
                self.kinds(),
                Self::LONGEST_WITH_TILES,
                Self::MOST_KEYS_WITH_TILES
            ))
        } else if width * height < self.least_area() {
            Some(format!(
                "{} need at least {side}x{side}, or as many cells",
                self.kinds(),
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
    fn kinds(&self) -> String {
        listed(self.tiles.iter().map(Kind::name))
    }

    /// "4 keys, arrows and ice".
    fn things(&self) -> String {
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
        write!(f, "{} {}x{} level with {}", self.difficulty, self.width, self.height, self.things())
    }
}

/// Tries up to so many layouts, and tells `progress` how many it has been through.
fn first_of(
    layouts: usize,
    progress: impl Fn(usize),
    mut attempt: impl FnMut() -> Result<Option<Grid>, BudgetExceeded>,
) -> Result<Option<Grid>, BudgetExceeded> {
    for tried in 0..layouts {
        progress(tried);
        if let Some(tiles) = attempt()? {
            return Ok(Some(tiles));
        }
    }
    Ok(None)
}

fn has_idle_lock(tiles: &Grid, budget: &Budget) -> Result<bool, BudgetExceeded> {
    let maze = Maze::from_tiles(tiles, None).expect("a furnished grid is a maze");
    let par = solver::par(&maze, budget)?.expect("a furnished grid can be won");
    let roles = TileRoles::new(&maze, par, budget)?;
    Ok(roles.of_locks(budget)?.iter().any(|&(_, role)| role == LockRole::Idle))
}

/// Short enough to pass on by word of mouth.
pub(crate) fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % 1_000_000
}

fn name(dice: &mut SeededRng) -> String {
    let kind = dice.pick(&[
        "Amber", "Brass", "Quiet", "Crooked", "Hollow", "Mossy", "Slate", "Sunken", "Winter", "Ivory",
        "Copper", "Misty",
    ]);
    let place = dice.pick(&[
        "cloister", "cellar", "gallery", "keep", "orchard", "arcade", "archive", "court", "foundry",
        "terrace", "attic",
    ]);
    format!("{kind} {place}")
}

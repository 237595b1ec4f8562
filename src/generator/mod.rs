//! Seeded levels: a layout that looks designed, improved against the critique until it is hard enough.

mod dice;
mod furnish;
mod improve;
mod layout;
mod promise;

use std::fmt;

pub(crate) use dice::Dice;
pub(crate) use furnish::Furnishing;
use serde::{Deserialize, Serialize};

use crate::{
    level::{Details, Level, MADE_BY, Sheet},
    maze::Key,
    solver::{Budget, Spent},
};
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

    fn spent(_: Spent) -> Self {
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
    /// Layouts to try before giving up.
    pub(crate) const LAYOUTS: usize = 60;

    /// `size` is the width and the height, each from 5 to 51.
    pub fn new(seed: u64, size: (usize, usize), keys: usize, difficulty: Difficulty) -> Self {
        Self { seed, width: size.0, height: size.1, keys, difficulty }
    }

    /// Makes the level. It is always solvable, and has no idle lock.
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
        let mut dice = Dice::new(self.seed);
        let name = name(&mut dice);
        for tried in 0..Self::LAYOUTS {
            progress(tried);
            let walls = layout::layout(self.width, self.height, &mut dice);
            let Some(mut design) = Design::new(walls, self, &mut dice) else { continue };
            for _ in 0..100 + 60 * self.keys {
                design.nudge(self, &mut dice, budget).map_err(GenerateError::spent)?;
                if design.shortfall == 0 {
                    let details = Details { name, note: self.note(), ..Details::default() };
                    return Sheet { details, tiles: design.tiles }
                        .level()
                        .map_err(|error| refuse(error.to_string()));
                }
            }
        }
        Err(refuse(format!("found no {self}; try a larger size, another number of keys or another seed")))
    }

    pub(crate) fn most_keys(&self) -> usize {
        (self.width * self.height / 8).min(Key::COUNT)
    }

    /// What is impossible on its face.
    fn objection(&self) -> Option<String> {
        let (sides, (width, height)) = (Self::SIDES, (self.width, self.height));
        if !sides.contains(&width) || !sides.contains(&height) {
            Some(format!("each side must be from {} to {}, not {width}x{height}", sides.start(), sides.end()))
        } else if self.keys > self.most_keys() {
            Some(format!(
                "{width}x{height} has room for at most {} keys, not {}",
                self.most_keys(),
                self.keys
            ))
        } else {
            let no_choice = self.keys < 2 && self.difficulty != Difficulty::Easy;
            no_choice.then(|| {
                format!(
                    "a {} level needs at least 2 keys, or there is no order to get wrong",
                    self.difficulty
                )
            })
        }
    }

    fn note(&self) -> String {
        let Self { seed, width, height, keys, difficulty } = self;
        format!("{MADE_BY} --seed {seed} --size {width}x{height} --keys {keys} --difficulty {difficulty}")
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {}x{} level with {}",
            self.difficulty,
            self.width,
            self.height,
            crate::words::count(self.keys, "key")
        )
    }
}

/// Short enough to pass on by word of mouth.
pub(crate) fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0) % 1_000_000
}

fn name(dice: &mut Dice) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        coach::{Critique, LockRole},
        maze::samples::naive,
        solver::solve,
    };

    fn generate(seed: u64, side: usize, keys: usize, difficulty: Difficulty) -> Result<Level, GenerateError> {
        Recipe::new(seed, (side, side), keys, difficulty).generate(&Budget::default())
    }

    #[test]
    fn a_hundred_seeds_keep_each_promise() {
        for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            for seed in 0..100 {
                let (side, keys) = (9 + seed as usize % 5, 3 + seed as usize % 3);
                let maze = generate(seed, side, keys, difficulty).unwrap().maze;
                let par = naive(&maze, maze.start()).unwrap();
                let critique = Critique::new(
                    &maze,
                    solve(&maze, &Budget::default()).route().unwrap(),
                    &Default::default(),
                    &Budget::default(),
                );
                let (trap, binds) =
                    (critique.trap().unwrap(), !critique.locks_that(LockRole::Binds).unwrap().is_empty());
                assert_eq!(
                    (maze.terrain().width(), maze.terrain().height(), maze.keys().len()),
                    (side, side, keys)
                );
                assert!(critique.locks_that(LockRole::Idle).unwrap().is_empty());
                match difficulty {
                    Difficulty::Easy => assert_eq!(trap, 0),
                    Difficulty::Medium => assert!(trap >= 2),
                    Difficulty::Hard => assert!(trap >= 4 && 10 * trap >= par && binds, "seed {seed}"),
                }
            }
        }
    }

    #[test]
    fn a_seed_always_gives_the_same_level() {
        let rows =
            |seed, side, keys, difficulty| generate(seed, side, keys, difficulty).unwrap().rows().join("/");
        assert_eq!(
            rows(1, 7, 2, Difficulty::Easy),
            "..#$#../.@#.#a./.##A##./.....B./.#####./......./..#.#b."
        );
        assert_eq!(
            rows(2, 9, 3, Difficulty::Medium),
            "..a#@#..$/.....#.../c..#.#.../#B##.##A#/........./#.##.##.#/..b#.#.../...#...../...#.#..."
        );
        assert_eq!(
            rows(3, 9, 4, Difficulty::Hard),
            "........./a..#.#.../#.##.##.#/...#.#..c/.#.....#./..@#.#.../#C##.##.#/...#.#d../b..A.B..."
        );
    }

    #[test]
    fn an_impossible_request_is_refused_with_its_reason() {
        assert!(generate(1, 5, 9, Difficulty::Easy).unwrap_err().to_string().contains("at most 3 keys"));
        assert!(generate(1, 9, 1, Difficulty::Hard).unwrap_err().to_string().contains("at least 2 keys"));
        assert!(generate(1, 2, 0, Difficulty::Easy).unwrap_err().to_string().contains("from 5 to 51"));
    }
}

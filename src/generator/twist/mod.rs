//! Makes a small, symmetric level with a twist: a piece that works against its nature.
//!
//! `mirrored` makes the first grid and changes it. The score is the flaws in how the level looks (`form`), and then
//! in how it plays (`idea`).

mod form;
mod idea;
mod mirrored;

use self::{idea::IdeaScore, mirrored::MirroredChanges};
use super::{
    Difficulty, Recipe,
    rng::SeededRng,
    search::{Candidate, Schedule, anneal},
};
use crate::{
    maze::{Grid, Kind, Kinds},
    solver::{Budget, BudgetExceeded},
};

const SCHEDULE: Schedule = Schedule { tolerance: 14, cooling: 5000, patience: 500 };
/// A level in the first layout may have this shortfall, and in each further layout [`LENIENCE`] more.
const FIRST_SHORTFALL: usize = 8;
const LENIENCE: usize = 4;

/// What a level has to turn on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Insight {
    /// Any brake if the level has ice, and otherwise any piece in the way.
    Twist,
    /// A brake of this kind of tile. `None` is a lock.
    Brake(Option<Kind>),
    /// A piece of this kind of tile is in the way, on a level without ice. `None` is a key.
    InTheWay(Option<Kind>),
    /// No twist is needed, but there are at least two tolls more than coins.
    FewCoins,
    /// No twist, but a long way round for whoever takes the nearest key. The level can't be lost.
    OneWay,
}

/// A recipe for a small, symmetric level, with its kinds of tile decided.
pub struct TwistRecipe {
    pub recipe: Recipe,
    pub insight: Insight,
}

impl TwistRecipe {
    /// If `recipe` names no kinds, `rng` picks them.
    pub fn new(recipe: &Recipe, rng: &mut SeededRng) -> Self {
        let tiles = if recipe.tiles.is_empty() { any_kinds(recipe.difficulty, rng) } else { recipe.tiles };
        Self { recipe: Recipe { tiles, ..*recipe }, insight: Insight::Twist }
    }

    /// The best level of one search from a new grid, which may not be acceptable.
    pub fn search(&self, rng: &mut SeededRng, budget: &Budget) -> Result<Candidate, BudgetExceeded> {
        // A lock is the easiest brake to find, and would take the place of the kind that is asked for.
        let has_locks = !matches!(self.insight, Insight::Brake(Some(_)));
        let changes = MirroredChanges::new(&self.recipe, has_locks, rng);
        let score =
            IdeaScore { recipe: &self.recipe, insight: self.insight, symmetry: changes.symmetry, budget };
        let first = changes.first_grid(rng);
        anneal(first, |tiles, rng| changes.change(tiles, rng), &score, SCHEDULE, rng)
    }

    /// The level of one search, if it is good enough. `tried` is how many searches have failed.
    pub fn try_layout(
        &self,
        tried: usize,
        rng: &mut SeededRng,
        budget: &Budget,
    ) -> Result<Option<Grid>, BudgetExceeded> {
        let Candidate { tiles, evaluation } = self.search(rng, budget)?;
        Ok((evaluation.is_acceptable && evaluation.shortfall <= FIRST_SHORTFALL + LENIENCE * tried)
            .then_some(tiles))
    }
}

/// One of the sets of kinds that make good twists. An easy level has one kind, and a hard level two.
fn any_kinds(difficulty: Difficulty, rng: &mut SeededRng) -> Kinds {
    use Kind::{Arrows, Coins, Ice, Shutters, Switches};
    let sets: &[&[Kind]] = match difficulty {
        Difficulty::Easy => &[&[Ice], &[Shutters]],
        Difficulty::Medium => {
            &[&[Ice], &[Ice, Shutters], &[Ice, Coins], &[Shutters, Arrows], &[Shutters, Switches]]
        }
        Difficulty::Hard => {
            &[&[Ice, Shutters], &[Ice, Coins], &[Ice, Switches], &[Shutters, Arrows], &[Shutters, Switches]]
        }
    };
    rng.pick(sets).to_vec().into()
}

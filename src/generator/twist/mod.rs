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
    search::{Schedule, anneal},
};
use crate::{
    maze::{Grid, Kind, Kinds},
    solver::{Budget, BudgetExceeded},
};

const SCHEDULE: Schedule = Schedule { tolerance: 14, cooling: 5000, patience: 500 };
/// A level in the first layout may have this shortfall, and in each further layout [`LENIENCE`] more.
const FIRST_SHORTFALL: usize = 8;
const LENIENCE: usize = 4;

/// A recipe for a level with a twist, with its kinds of tile decided.
pub struct TwistRecipe(Recipe);

impl TwistRecipe {
    /// If `recipe` names no kinds, `rng` picks them.
    pub fn new(recipe: &Recipe, rng: &mut SeededRng) -> Self {
        let tiles = if recipe.tiles.is_empty() { any_kinds(recipe.difficulty, rng) } else { recipe.tiles };
        Self(Recipe { tiles, ..*recipe })
    }

    /// Runs the search from one new grid. `tried` is how many grids have failed.
    pub fn try_layout(
        &self,
        tried: usize,
        rng: &mut SeededRng,
        budget: &Budget,
    ) -> Result<Option<Grid>, BudgetExceeded> {
        let changes = MirroredChanges::new(&self.0, rng);
        let score = IdeaScore { recipe: &self.0, symmetry: changes.symmetry, budget };
        let first = changes.first_grid(rng);
        let level = anneal(first, |tiles, rng| changes.change(tiles, rng), &score, SCHEDULE, rng)?;
        let is_good = level.evaluation.is_acceptable
            && level.evaluation.shortfall <= FIRST_SHORTFALL + LENIENCE * tried;
        Ok(is_good.then_some(level.tiles))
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

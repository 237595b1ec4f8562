//! Makes a recipe's level: runs the search in one new layout of walls after another, until a level comes out.

use super::{
    GenerateError, Recipe,
    arrange::{Arrangement, Arranger},
    floor_plan::FloorPlan,
    layout,
    pieces::PieceList,
    promise::Promise,
    rng::SeededRng,
    twist::TwistRecipe,
};
use crate::{
    level::{Level, LevelDetails, MADE_BY, RawLevel},
    maze::{Grid, Tile},
    solver::{Budget, BudgetExceeded},
};

/// How many layouts are tried at most.
const LAYOUTS: usize = 8000;
/// The same for a level with a twist, whose search changes the walls too, and takes far longer in each layout.
const TWIST_LAYOUTS: usize = 60;
/// For this many layouts at first, a level of only keys and locks must be flawless, and its walls are a lattice.
const PICKY_LAYOUTS: usize = 20;
/// See [`Arranger::patience`]. It is low, because other walls are more likely to help than more moves.
const PATIENCE: usize = 5;
/// A grid of up to this area has few different lattices, so later layouts mostly get scattered walls.
const SMALL_AREA: usize = 64;
/// From this many keys on, the rooms form a tree, because loops would make each solve far slower.
const KEYS_FOR_TREE: usize = 13;
/// From this many keys on, the tree has only corridors, because in open rooms a rare solve would take seconds.
const KEYS_FOR_CORRIDORS: usize = 20;

impl Recipe {
    /// Makes the level. It is always solvable, earns no warning, and has no lock that leaves par the same both as floor
    /// and as wall.
    pub fn generate(&self, budget: &Budget) -> Result<Level, GenerateError> {
        self.generate_watched(budget, |_| {})
    }

    /// `progress` is told how many layouts have been tried.
    pub(crate) fn generate_watched(
        &self,
        budget: &Budget,
        progress: impl Fn(usize),
    ) -> Result<Level, GenerateError> {
        if let Some(objection) = self.objection() {
            return Err(GenerateError::refusal(objection));
        }
        let mut rng = SeededRng::new(self.seed);
        let details = LevelDetails {
            name: random_name(&mut rng),
            note: format!("{MADE_BY} {}", self.arguments()),
            ..LevelDetails::default()
        };
        let twist = self.twist.then(|| TwistRecipe::new(self, &mut rng));
        for tried in 0..if self.twist { TWIST_LAYOUTS } else { LAYOUTS } {
            progress(tried);
            let found = match &twist {
                Some(twist) => twist.try_layout(tried, &mut rng, budget),
                None => self.try_layout(tried, &mut rng, budget),
            };
            if let Some(tiles) = found.map_err(GenerateError::budget_exceeded)? {
                return Ok(RawLevel { details, tiles }.level().expect("the tiles have been solved"));
            }
        }
        Err(GenerateError::refusal(format!(
            "found no {self}; try a larger size, another number of keys or another seed"
        )))
    }

    fn try_layout(
        &self,
        tried: usize,
        rng: &mut SeededRng,
        budget: &Budget,
    ) -> Result<Option<Grid>, BudgetExceeded> {
        let (width, height) = (self.width, self.height);
        let is_picky = self.tiles.is_empty() && tried < PICKY_LAYOUTS;
        let walls = if self.keys >= KEYS_FOR_CORRIDORS {
            layout::lattice(width, height, layout::CORRIDORS, 0, rng)
        } else if self.keys >= KEYS_FOR_TREE {
            layout::lattice(width, height, layout::ANY_ROOMS, 0, rng)
        } else if width * height <= SMALL_AREA && !is_picky && rng.below(4) > 0 {
            layout::scatter(width, height, rng)
        } else {
            layout::lattice(width, height, layout::ANY_ROOMS, rng.pick(&[8, 15, 25]), rng)
        };
        let plan = FloorPlan::new(&walls, &[]);
        let has_exit = self.tiles.is_empty() && rng.below(2) == 0;
        let pieces = PieceList::new(&plan, self.keys, self.tiles, has_exit);
        if plan.floor.len() <= pieces.count() {
            return Ok(None);
        }
        let promise =
            Promise { difficulty: self.difficulty, kinds: self.tiles, goal: None, twists: None, budget };
        let arranger = Arranger { plan: &plan, promise: &promise, patience: PATIENCE };
        let Some(Arrangement { level, idle }) = arranger.run(&pieces, rng)? else { return Ok(None) };
        let has_idle_lock = idle.iter().any(|&cell| matches!(level.tiles.tile(cell), Tile::Lock(_)));
        let is_good = !has_idle_lock && (!is_picky || level.evaluation.shortfall == 0);
        Ok(is_good.then_some(level.tiles))
    }
}

pub(super) fn random_name(rng: &mut SeededRng) -> String {
    let adjective = rng.pick(&[
        "Amber", "Brass", "Quiet", "Crooked", "Hollow", "Mossy", "Slate", "Sunken", "Winter", "Ivory",
        "Copper", "Misty",
    ]);
    let place = rng.pick(&[
        "cloister", "cellar", "gallery", "keep", "orchard", "arcade", "archive", "court", "foundry",
        "terrace", "attic",
    ]);
    format!("{adjective} {place}")
}

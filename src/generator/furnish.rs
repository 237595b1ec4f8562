//! The editor's Furnish command, which places keys, locks and other pieces in a designer's walls.

use serde::{Deserialize, Serialize};

use super::{
    Difficulty, GenerateError,
    floor_plan::FloorPlan,
    pieces::PieceList,
    promise::Promise,
    rng::SeededRng,
    search::{Arrangement, LocalSearch, Shortfall},
};
use crate::{
    level::RawLevel,
    maze::{Cell, Grid, Kinds, Tile},
    solver::{Budget, BudgetExceeded},
};

/// How many times the search is run at most.
const ROUNDS: usize = 40;
/// Before this round, only a flawless level ends the rounds. From this round on, the best level so far will do.
const PICKY_ROUNDS: usize = 4;
/// See [`LocalSearch::patience`]. It is high, because there are no other walls to try.
const PATIENCE: usize = 60;

/// The choices in the Furnish dialog, and a seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Furnishing {
    pub seed: u64,
    pub keys: usize,
    pub difficulty: Difficulty,
    pub kinds: Kinds,
}

impl Furnishing {
    pub const MOST_KEYS: usize = 9;

    /// The walls of `level` stay, and so do the cells in `pins`. Every other piece is replaced.
    pub fn furnish(&self, level: &RawLevel, pins: &[Cell], budget: &Budget) -> Result<Grid, GenerateError> {
        let plan = FloorPlan::new(&level.tiles, pins);
        let goal = level.details.goal;
        let has_exit =
            level.tiles.find(Tile::Exit).next().is_some() || goal.is_some_and(|goal| goal.needs_exit());
        let pieces = PieceList::new(&plan, self.keys, self.kinds, has_exit);
        if plan.floor.len() <= pieces.count() {
            return Err(GenerateError::refusal(format!(
                "{} pieces need more floor than these {} tiles",
                pieces.count(),
                plan.floor.len()
            )));
        }
        let promise = Promise { difficulty: self.difficulty, kinds: self.kinds, goal, budget };
        let search = LocalSearch { plan: &plan, score: &promise, patience: PATIENCE };
        let tiles = self.best_of_rounds(&search, &pieces).map_err(GenerateError::budget_exceeded)?;
        tiles.ok_or_else(|| {
            let cure = "try more keys, fewer kinds, or walls with a loop and some passages";
            GenerateError::refusal(format!("found no {} level in these walls; {cure}", self.difficulty))
        })
    }

    fn best_of_rounds(
        &self,
        search: &LocalSearch,
        pieces: &PieceList,
    ) -> Result<Option<Grid>, BudgetExceeded> {
        let mut rng = SeededRng::new(self.seed);
        let mut best: Option<Arrangement> = None;
        for round in 1..=ROUNDS {
            let found = match search.run(pieces, &mut rng) {
                // A seed needn't give the same furnishing twice, so the best level so far will do when the budget ends.
                Err(BudgetExceeded) if best.is_some() => break,
                found => found?,
            };
            best = best.into_iter().chain(found).min_by_key(|level| level.evaluation.shortfall);
            if best
                .as_ref()
                .is_some_and(|level| level.evaluation.shortfall == Shortfall::NONE || round >= PICKY_ROUNDS)
            {
                break;
            }
        }
        Ok(best.map(|level| level.tiles))
    }
}

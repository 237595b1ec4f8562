//! The editor's Furnish command, which places keys, locks and other pieces in a designer's walls.

use serde::{Deserialize, Serialize};

use super::{
    Difficulty, GenerateError, arrange::Arranger, floor_plan::FloorPlan, pieces::PieceList, promise::Promise,
    rng::SeededRng, search::Candidate,
};
use crate::{
    coach::{Twist, can_have_twist, twists_in},
    level::RawLevel,
    maze::{Cell, Grid, Kinds, Tile},
    solver::{Budget, BudgetExceeded},
};

/// How many times the pieces are arranged at most.
const ROUNDS: usize = 40;
/// Before this round, only a flawless level ends the rounds. From this round on, the best level so far will do.
const PICKY_ROUNDS: usize = 4;
/// The same where a twist is wanted, which few rounds find.
const PICKY_ROUNDS_FOR_TWIST: usize = 20;
/// See [`Arranger::patience`]. It is high, because there are no other walls to try.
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

    /// The walls of `level` stay, and so do the cells in `pins`, and its twists with the pieces that they depend on.
    /// Every other piece is replaced.
    pub fn furnish(&self, level: &RawLevel, pins: &[Cell], budget: &Budget) -> Result<Grid, GenerateError> {
        let goal = level.details.goal;
        let twists = twists_in(&level.tiles, goal, budget).map_err(GenerateError::budget_exceeded)?;
        let mut kept = cells_needed_by(&twists, level, budget).map_err(GenerateError::budget_exceeded)?;
        kept.extend(pins);
        let plan = FloorPlan::new(&level.tiles, &kept);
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
        let heeds_twists = !twists.is_empty() || can_have_twist(self.kinds.iter());
        let promise = Promise {
            difficulty: self.difficulty,
            kinds: self.kinds,
            goal,
            twists: heeds_twists.then_some(&twists),
            budget,
        };
        let arranger = Arranger { plan: &plan, promise: &promise, patience: PATIENCE };
        let tiles = self.best_of_rounds(&arranger, &pieces).map_err(GenerateError::budget_exceeded)?;
        tiles.ok_or_else(|| {
            let rest = match twists.is_empty() {
                true => "in these walls; try more keys, fewer kinds, or walls with a loop and some passages",
                false => {
                    "that keeps this level's twist; try other choices, or take the twist's piece away first"
                }
            };
            GenerateError::refusal(format!("found no {} level {rest}", self.difficulty))
        })
    }

    fn best_of_rounds(
        &self,
        arranger: &Arranger,
        pieces: &PieceList,
    ) -> Result<Option<Grid>, BudgetExceeded> {
        let mut rng = SeededRng::new(self.seed);
        let mut best: Option<Candidate> = None;
        let wants_twist = arranger.promise.twists.is_some_and(<[Twist]>::is_empty);
        let picky_rounds = if wants_twist { PICKY_ROUNDS_FOR_TWIST } else { PICKY_ROUNDS };
        for round in 1..=ROUNDS {
            let found = match arranger.run(pieces, &mut rng) {
                // A seed needn't give the same furnishing twice, so the best level so far will do when the budget ends.
                Err(BudgetExceeded) if best.is_some() => break,
                found => found?.map(|arrangement| arrangement.level),
            };
            best = best.into_iter().chain(found).min_by_key(|level| level.evaluation.shortfall);
            if best.as_ref().is_some_and(|level| level.evaluation.shortfall == 0 || round >= picky_rounds) {
                break;
            }
        }
        Ok(best.map(|level| level.tiles))
    }
}

/// The cells of each piece of `level` without which one of `twists` would be lost.
fn cells_needed_by(twists: &[Twist], level: &RawLevel, budget: &Budget) -> Result<Vec<Cell>, BudgetExceeded> {
    let mut needed = Vec::new();
    for piece in level.tiles.pieces().filter(|_| !twists.is_empty()) {
        let mut tiles = level.tiles.clone();
        piece.iter().for_each(|&cell| tiles.set(cell, Tile::Floor));
        let left = twists_in(&tiles, level.details.goal, budget)?;
        if !twists.iter().all(|twist| twist.is_among(&left)) {
            needed.extend(piece);
        }
    }
    Ok(needed)
}

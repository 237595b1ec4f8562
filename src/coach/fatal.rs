//! The first move after which a level can't be won, and what it did.

use serde::{Deserialize, Serialize};

use super::{advise, last_where, winning_way};
use crate::{
    maze::{Cell, Effect, Inventory, Key, Maze, State, Step, Tile, Trail},
    solver::{
        Budget, BudgetExceeded, Distance, DistanceCache, Distances, Outcome, RepeatedSolver, UnsolvableReason,
    },
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FatalMove {
    /// Counted from 1.
    pub number: usize,
    pub step: Step,
    pub blame: Blame,
    /// The tiles that the blame speaks of, besides the move's own.
    pub culprits: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blame {
    /// Every win went through this other toll, and there would still be one if it were free.
    Toll(Cell),
    /// There would still be a win without the shutters that this key dropped.
    Shutters(Key, UnsolvableReason),
    /// There would still be a win if the switch had not swapped the gates.
    Switch(UnsolvableReason),
    /// Only what the move was, and what is lost, is known.
    After(MoveEffect, UnsolvableReason),
}

/// What stands out about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveEffect {
    Slide,
    Arrow,
    Effect(Effect),
    Move,
}

impl FatalMove {
    /// The fewest of `made` moves to take back to be able to win.
    pub fn undo(&self, made: usize) -> usize {
        made + 1 - self.number
    }

    /// `trail` begins at the start, from which the level can be won.
    pub(super) fn find(
        distances: &mut dyn Distances,
        trail: &Trail,
        budget: &Budget,
    ) -> Result<Option<Self>, BudgetExceeded> {
        if distances.moves_left(trail.end())? != Distance::Stuck {
            return Ok(None);
        }
        let alive =
            last_where(trail.len(), |made| Ok(distances.moves_left(trail.state(made))? != Distance::Stuck))?;
        let better = winning_way(distances, trail.state(alive))?;
        let step = trail.steps[alive];
        let (blame, culprits) = BlameSearch { maze: distances.maze(), step, budget }.findings(&better);
        Ok(Some(Self { number: alive + 1, step, blame, culprits }))
    }
}

pub fn fatal_move(
    maze: &Maze,
    trail: &Trail,
    charts: &DistanceCache,
    budget: &Budget,
) -> Result<Option<FatalMove>, Outcome> {
    advise(maze, charts, budget, |distances, _| FatalMove::find(distances, trail, budget))
}

/// A shutter, a toll or a switch is blamed only if the level could still be won without what it did.
struct BlameSearch<'a> {
    maze: &'a Maze,
    step: Step,
    budget: &'a Budget,
}

impl BlameSearch<'_> {
    /// `better` is a way to win from before the move.
    fn findings(&self, better: &Trail) -> (Blame, Vec<Cell>) {
        let Self { maze, step, budget } = *self;
        if step.effect == Some(Effect::Toll)
            && let Some(toll) = self.toll_to_blame(better)
        {
            return (Blame::Toll(toll), vec![toll]);
        }
        let lack = UnsolvableReason::at(maze, step.to, budget);
        let lost = lack.explain(maze).culprits;
        match step.effect {
            Some(Effect::Key { key, shuts: true, .. }) if self.are_shutters_to_blame(key) => {
                (Blame::Shutters(key, lack), maze.terrain().find(Tile::Shutter(key)).chain(lost).collect())
            }
            Some(Effect::Switch) if self.is_switch_to_blame() => (Blame::Switch(lack), lost),
            _ => (Blame::After(self.deed(), lack), lost),
        }
    }

    fn deed(&self) -> MoveEffect {
        let is_arrow = |cell: Cell| matches!(self.maze.terrain().tile(cell), Tile::Arrow(_));
        match self.step.effect {
            _ if self.step.is_slide() => MoveEffect::Slide,
            _ if is_arrow(self.step.from) || is_arrow(self.step.to.cell) => MoveEffect::Arrow,
            Some(effect) => MoveEffect::Effect(effect),
            None => MoveEffect::Move,
        }
    }

    fn toll_to_blame(&self, better: &Trail) -> Option<Cell> {
        let paid = better.steps.iter().filter(|step| step.effect == Some(Effect::Toll));
        let mut others = paid.map(|step| step.to.cell).filter(|&toll| toll != self.step.to.cell);
        others.find(|&toll| {
            self.has_win(self.step.to, |cell, tile| if cell == toll { Tile::Floor } else { tile }) == Ok(true)
                && self.has_win(better.start, |cell, tile| if cell == toll { Tile::Wall } else { tile })
                    == Ok(false)
        })
    }

    fn are_shutters_to_blame(&self, key: Key) -> bool {
        self.has_win(self.step.to, |_, tile| if tile == Tile::Shutter(key) { Tile::Floor } else { tile })
            == Ok(true)
    }

    fn is_switch_to_blame(&self) -> bool {
        let State { cell, held } = self.step.to;
        self.has_win(State { cell, held: Inventory { flipped: !held.flipped, ..held } }, |_, tile| tile)
            == Ok(true)
    }

    fn has_win(&self, from: State, change: impl Fn(Cell, Tile) -> Tile) -> Result<bool, BudgetExceeded> {
        Ok(RepeatedSolver::new(self.maze, from, self.budget)?
            .moves(change, usize::MAX, self.budget)?
            .is_some())
    }
}

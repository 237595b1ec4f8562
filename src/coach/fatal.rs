//! Finds the move that made a level unwinnable, and what to blame for that.

use serde::{Deserialize, Serialize};

use super::queries::{last_true, shortest_win, with_distances};
use crate::{
    maze::{Cell, Effect, Inventory, Key, Maze, State, Step, Tile, Trail},
    solver::{
        Budget, BudgetExceeded, Distance, DistanceCache, Distances, Outcome, RepeatedSolver, UnsolvableReason,
    },
};

/// The first move of an attempt after which the level can't be won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FatalMove {
    /// The move's number in the attempt, counted from 1.
    pub number: usize,
    pub step: Step,
    pub blame: Blame,
    /// The cells that `blame` is about, apart from the move's own, for marking on the board.
    pub culprits: Vec<Cell>,
}

/// Why a move was fatal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blame {
    /// The move spent a coin that was needed for the toll on this cell: every win went through that toll, and a win
    /// would remain if the toll were free.
    Toll(Cell),
    /// There would still be a win without the shutters that this key dropped.
    Shutters(Key, UnsolvableReason),
    /// There would still be a win if the switch had not swapped the gates.
    Switch(UnsolvableReason),
    /// No single cause was proved. Only the kind of move, and why the level is now unsolvable, are known.
    After(MoveEffect, UnsolvableReason),
}

/// The most noticeable thing that a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveEffect {
    Slide,
    Arrow,
    Effect(Effect),
    Move,
}

impl FatalMove {
    /// How many moves must be undone to be able to win, if the attempt has `made` moves.
    pub fn undo(&self, made: usize) -> usize {
        made + 1 - self.number
    }

    /// The fatal move among the moves of `trail`, if any. `trail` must begin at the start of a level that can be won.
    pub(super) fn find(
        distances: &mut dyn Distances,
        trail: &Trail,
        budget: &Budget,
    ) -> Result<Option<Self>, BudgetExceeded> {
        if distances.moves_left(trail.end())? != Distance::Stuck {
            return Ok(None);
        }
        let last_winnable =
            last_true(trail.len(), |made| Ok(distances.moves_left(trail.state(made))? != Distance::Stuck))?;
        let better = shortest_win(distances, trail.state(last_winnable))?;
        let step = trail.steps[last_winnable];
        let (blame, culprits) = BlameSearch { maze: distances.maze(), step, budget }.blame(&better);
        Ok(Some(Self { number: last_winnable + 1, step, blame, culprits }))
    }
}

pub fn fatal_move(
    maze: &Maze,
    trail: &Trail,
    cache: &DistanceCache,
    budget: &Budget,
) -> Result<Option<FatalMove>, Outcome> {
    with_distances(maze, cache, budget, |distances, _| FatalMove::find(distances, trail, budget))
}

/// Finds the [`Blame`] for `step`. A shutter, a toll or a switch is blamed only if the level could still be won without
/// its effect.
struct BlameSearch<'a> {
    maze: &'a Maze,
    step: Step,
    budget: &'a Budget,
}

impl BlameSearch<'_> {
    /// Returns the blame, and the cells to mark for it. `better` is a way to win from before the move.
    fn blame(&self, better: &Trail) -> (Blame, Vec<Cell>) {
        let Self { maze, step, budget } = *self;
        if step.effect == Some(Effect::Toll)
            && let Some(toll) = self.toll_to_blame(better)
        {
            return (Blame::Toll(toll), vec![toll]);
        }
        let reason = UnsolvableReason::at(maze, step.to, budget);
        let culprits = reason.explain(maze).culprits;
        match step.effect {
            Some(Effect::Key { key, shuts: true, .. }) if self.are_shutters_to_blame(key) => (
                Blame::Shutters(key, reason),
                maze.terrain().find(Tile::Shutter(key)).chain(culprits).collect(),
            ),
            Some(Effect::Switch) if self.is_switch_to_blame() => (Blame::Switch(reason), culprits),
            _ => (Blame::After(self.move_effect(), reason), culprits),
        }
    }

    fn move_effect(&self) -> MoveEffect {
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

    /// Whether the level can be won from `from` once `change` has been applied to every tile.
    fn has_win(&self, from: State, change: impl Fn(Cell, Tile) -> Tile) -> Result<bool, BudgetExceeded> {
        Ok(RepeatedSolver::new(self.maze, from, self.budget)?
            .moves(change, usize::MAX, self.budget)?
            .is_some())
    }
}

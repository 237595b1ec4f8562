//! Finds the move that made a level unwinnable, and what to blame for that.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    queries::{last_true, shortest_win, with_distances},
    twists::{Twist, TwistSearch},
};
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
    /// The twist that the move fell for: a brake that it opened, or a piece in the way that it took or threw.
    pub twist: Option<Twist>,
    /// The cells that the move's explanation is about, for marking on the board.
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
        let search = BlameSearch { maze: distances.maze(), step, budget };
        let (blame, culprits) = search.blame(&better);
        // The blame alone is still true if the budget ends before a twist is proved.
        let brake = search.opened_brake(&better).ok().flatten();
        let twist = brake.or_else(|| search.piece_in_the_way(distances, &better).ok().flatten());
        let culprits = brake.map_or(culprits, |brake| vec![brake.cell]);
        Ok(Some(Self { number: last_winnable + 1, step, blame, twist, culprits }))
    }
}

/// Whether any sequence of moves leaves no way to win.
pub fn can_be_lost(distances: &mut dyn Distances) -> Result<bool, BudgetExceeded> {
    let maze = distances.maze();
    let (mut seen, mut open) = (FxHashSet::from_iter([maze.start()]), vec![maze.start()]);
    while let Some(state) = open.pop() {
        if distances.moves_left(state)? == Distance::Stuck {
            return Ok(true);
        }
        open.extend(maze.steps(state).map(|step| step.to).filter(|&next| seen.insert(next)));
    }
    Ok(false)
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
            Some(Effect::Switch) if self.is_effect_to_blame(better) => (Blame::Switch(reason), culprits),
            _ => (Blame::After(self.move_effect(), reason), culprits),
        }
    }

    /// A piece that the move opened, and that every win from before the move had to stop against.
    fn opened_brake(&self, better: &Trail) -> Result<Option<Twist>, BudgetExceeded> {
        let Self { maze, step, budget } = *self;
        let is_open =
            |brake: Twist, held: Inventory| brake.tile.enter(held, maze.token_at(brake.cell)).is_ok();
        let is_opened = |&brake: &Twist| !is_open(brake, better.start.held) && is_open(brake, step.to.held);
        let brakes = TwistSearch::new(maze, better, budget)?.brakes()?;
        Ok(match step.effect {
            Some(Effect::Toll) => brakes.into_iter().find(|brake| brake.cell == step.to.cell),
            Some(Effect::Key { .. }) => brakes.into_iter().find(is_opened),
            // A coin can be spent and a switch thrown back, so the brake may not be why the move lost.
            Some(Effect::Coin | Effect::Switch) if self.is_effect_to_blame(better) => {
                brakes.into_iter().find(is_opened)
            }
            _ => None,
        })
    }

    /// The piece on which the move ended, if it is one of the level's twists and a win would remain without its effect.
    fn piece_in_the_way(
        &self,
        distances: &mut dyn Distances,
        better: &Trail,
    ) -> Result<Option<Twist>, BudgetExceeded> {
        if self.step.effect.is_none() || !self.is_effect_to_blame(better) {
            return Ok(None);
        }
        let optimal = shortest_win(distances, self.maze.start())?;
        TwistSearch::new(self.maze, &optimal, self.budget)?.in_the_way(self.step.to.cell)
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

    /// Whether a win would remain if the move had taken or thrown nothing.
    fn is_effect_to_blame(&self, better: &Trail) -> bool {
        self.has_win(State { held: better.start.held, ..self.step.to }, |_, tile| tile) == Ok(true)
    }

    /// Whether the level can be won from `from` once `change` has been applied to every tile.
    fn has_win(&self, from: State, change: impl Fn(Cell, Tile) -> Tile) -> Result<bool, BudgetExceeded> {
        Ok(RepeatedSolver::new(self.maze, from, self.budget)?
            .moves(change, usize::MAX, self.budget)?
            .is_some())
    }
}

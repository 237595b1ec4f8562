//! The first move after which a level can't be won, and what it did.

use serde::{Deserialize, Serialize};

use super::{advise, last_where};
use crate::{
    maze::{Cell, Effect, Held, Key, Maze, State, Step, Tile, Trail},
    solver::{Budget, Charts, Distances, Lack, Left, Outcome, Spent, Trials},
    words::{count, listed},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fatal {
    /// Counted from 1.
    pub number: usize,
    pub step: Step,
    /// A sentence.
    pub why: String,
    /// The tiles that it speaks of, besides the move's own.
    pub culprits: Vec<Cell>,
}

impl Fatal {
    /// The fewest of `made` moves to take back to be able to win.
    pub fn undo(&self, made: usize) -> usize {
        made + 1 - self.number
    }

    pub fn words(&self, made: usize) -> String {
        format!("You are stuck. Undo {} to be able to win.", count(self.undo(made), "move"))
    }

    /// `trail` begins at the start, from which the level can be won.
    pub(super) fn find(
        distances: &mut dyn Distances,
        trail: &Trail,
        budget: &Budget,
    ) -> Result<Option<Self>, Spent> {
        if distances.moves_left(trail.end())? != Left::Stuck {
            return Ok(None);
        }
        let alive =
            last_where(trail.len(), |made| Ok(distances.moves_left(trail.state(made))? != Left::Stuck))?;
        let better = distances.way_to_win(trail.state(alive), &|_| true)?.ok_or(Spent)?;
        let step = trail.steps[alive];
        let (why, culprits) = Inquest { maze: distances.maze(), step, budget }.findings(&better);
        Ok(Some(Self { number: alive + 1, step, why, culprits }))
    }
}

pub fn fatal_move(
    maze: &Maze,
    trail: &Trail,
    charts: &Charts,
    budget: &Budget,
) -> Result<Option<Fatal>, Outcome> {
    advise(maze, charts, budget, |distances, _| Fatal::find(distances, trail, budget))
}

/// A shutter, a toll or a switch is blamed only if the level could still be won without what it did.
struct Inquest<'a> {
    maze: &'a Maze,
    step: Step,
    budget: &'a Budget,
}

impl Inquest<'_> {
    /// `better` is a way to win from before the move.
    fn findings(&self, better: &Trail) -> (String, Vec<Cell>) {
        let Self { maze, step, budget } = *self;
        if step.effect == Some(Effect::Toll)
            && let Some(toll) = self.toll_to_blame(better)
        {
            return (format!("That coin was needed for the toll at {toll}."), vec![toll]);
        }
        let lack = Lack::at(maze, step.to, budget);
        let lost = lack.explain(maze);
        let way = match lack {
            Lack::Keys(keys) => format!("the only way to {}", listed(keys.iter())),
            Lack::Exit => "the only way to the exit".into(),
            Lack::Pair(..) | Lack::AllKeys | Lack::ExitWithKeys | Lack::Unknown => {
                "a way that was still needed".into()
            }
        };
        match step.effect {
            Some(Effect::Key { key, shuts: true, .. }) if self.are_shutters_to_blame(key) => {
                let shutters = maze.terrain().find(Tile::Shutter(key));
                (format!("Key {key} shut {way}."), shutters.chain(lost.culprits).collect())
            }
            Some(Effect::Switch) if self.is_switch_to_blame() => {
                (format!("That switch shut {way}."), lost.culprits)
            }
            _ => (format!("After {}, {lost}.", self.name()), lost.culprits),
        }
    }

    fn name(&self) -> String {
        let is_arrow = |cell: Cell| matches!(self.maze.terrain().tile(cell), Tile::Arrow(_));
        match self.step.effect {
            _ if self.step.is_slide() => "that slide".into(),
            _ if is_arrow(self.step.from) || is_arrow(self.step.to.cell) => "that arrow".into(),
            Some(Effect::Key { key, .. }) => format!("key {key}"),
            Some(Effect::Coin) => "that coin".into(),
            Some(Effect::Toll) => "that toll".into(),
            Some(Effect::Switch) => "that switch".into(),
            None => "that move".into(),
        }
    }

    fn toll_to_blame(&self, better: &Trail) -> Option<Cell> {
        let paid = better.steps.iter().filter(|step| step.effect == Some(Effect::Toll));
        let mut others = paid.map(|step| step.to.cell).filter(|&toll| toll != self.step.to.cell);
        others.find(|&toll| self.could_win(self.step.to, |cell, _| cell == toll))
    }

    fn are_shutters_to_blame(&self, key: Key) -> bool {
        self.could_win(self.step.to, |_, tile| tile == Tile::Shutter(key))
    }

    fn is_switch_to_blame(&self) -> bool {
        let State { cell, held } = self.step.to;
        self.could_win(State { cell, held: Held { flipped: !held.flipped, ..held } }, |_, _| false)
    }

    fn could_win(&self, from: State, is_floor: impl Fn(Cell, Tile) -> bool) -> bool {
        let change = |cell: Cell, tile: Tile| if is_floor(cell, tile) { Tile::Floor } else { tile };
        let trials = Trials::new(self.maze, from, self.budget);
        matches!(trials.and_then(|trials| trials.moves(change, usize::MAX, self.budget)), Ok(Some(_)))
    }
}

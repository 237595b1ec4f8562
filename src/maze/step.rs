//! What happened in a move, and in a sequence of moves. Whatever shows or judges a move reads these types.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Key, Route, State};

/// What a move did besides moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// A new key, and whether it has locks to open and shutters to drop.
    Key {
        key: Key,
        opens: bool,
        shuts: bool,
    },
    Coin,
    Toll,
    Switch,
}

/// All that happened in one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub from: Cell,
    pub direction: Direction,
    pub to: State,
    /// The effect of the tile on which the move ends.
    pub effect: Option<Effect>,
    pub wins: bool,
}

impl Step {
    /// The cells entered, in order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let onward = move |&cell: &Cell| (cell != self.to.cell).then(|| cell.step(self.direction));
        std::iter::successors(Some(self.from.step(self.direction)), onward)
    }

    /// Each pair of a cell left and a cell entered, in order.
    pub fn hops(self) -> impl Iterator<Item = (Cell, Cell)> {
        self.cells().map(move |cell| (cell.step(self.direction.opposite()), cell))
    }

    pub fn key(self) -> Option<Key> {
        if let Some(Effect::Key { key, .. }) = self.effect { Some(key) } else { None }
    }

    /// Whether ice carried the player over more than one cell.
    pub fn is_slide(self) -> bool {
        self.from.step(self.direction) != self.to.cell
    }

    /// Whether the move is a stop: it picks up a key or a coin, pays a toll or wins.
    pub fn is_stop(self) -> bool {
        self.wins || self.effect.is_some_and(|effect| effect != Effect::Switch)
    }
}

/// A route as it was played: the first state, and a step for each move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    pub start: State,
    pub steps: Vec<Step>,
}

impl Trail {
    pub fn new(start: State) -> Self {
        Self { start, steps: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The state after `made` moves.
    pub fn state(&self, made: usize) -> State {
        self.steps[..made].last().map_or(self.start, |step| step.to)
    }

    pub fn end(&self) -> State {
        self.state(self.len())
    }

    /// Every state, the start included.
    pub fn states(&self) -> impl Iterator<Item = State> + '_ {
        std::iter::once(self.start).chain(self.steps.iter().map(|step| step.to))
    }

    /// The first cell, and then each cell as often as it is entered.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        std::iter::once(self.start.cell).chain(self.steps.iter().flat_map(|step| step.cells()))
    }

    /// The trail of the moves in this range, counted from 0.
    pub fn part(&self, moves: Range<usize>) -> Self {
        Self { start: self.state(moves.start), steps: self.steps[moves].to_vec() }
    }

    /// The trail of the first `made` moves.
    pub fn until(&self, made: usize) -> Self {
        self.part(0..made)
    }

    /// The range of each leg: the moves up to and including the next stop. Any moves after the last stop are a leg too.
    pub fn legs(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.steps.split_inclusive(|step| step.is_stop()).scan(0, |made, steps| {
            *made += steps.len();
            Some(*made - steps.len()..*made)
        })
    }

    pub fn route(&self) -> Route {
        self.steps.iter().map(|step| step.direction).collect()
    }

    pub fn stops(&self) -> impl Iterator<Item = Step> + '_ {
        self.steps.iter().copied().filter(|step| step.is_stop())
    }

    /// Each new key, with the number of the move that picks it up, and its cell.
    pub fn pickups(&self) -> impl Iterator<Item = (usize, Key, Cell)> + '_ {
        (1..).zip(&self.steps).filter_map(|(number, step)| Some((number, step.key()?, step.to.cell)))
    }

    pub fn key_order(&self) -> Vec<Key> {
        self.steps.iter().filter_map(|step| step.key()).collect()
    }
}

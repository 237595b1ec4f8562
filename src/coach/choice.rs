//! The choice of the next stop (a key, coin, toll or win): how many moves the win then takes, and why one choice can be
//! worse than another.
//!
//! With switches, a stop's cell may be reached with the gates either way round. The player chooses the cell and not the
//! gates, so a choice is judged by the better of its two arrivals.

use serde::{Deserialize, Serialize};

use super::twists::Twist;
use crate::{
    maze::{Cell, Key, State},
    solver::{BudgetExceeded, Distances, Leg, UnsolvableReason},
};

/// A state in which the chosen cell can be reached with no other stop on the way.
#[derive(Clone, Copy)]
pub(super) struct StopArrival {
    pub state: State,
    /// The fewest moves that reach `state`.
    pub moves: usize,
    /// The fewest moves that win from `state`, or `None` if no win is left.
    pub left: Option<usize>,
}

impl StopArrival {
    pub fn total(self) -> Option<usize> {
        Some(self.moves + self.left?)
    }
}

/// The choice of one cell as the next stop.
pub(super) struct StopChoice {
    /// There are one or two arrivals, the nearest first.
    pub arrivals: Vec<StopArrival>,
}

impl StopChoice {
    /// `legs` are the ways from the player's state to each possible next stop. At least one must end on `cell`.
    pub fn new(distances: &mut dyn Distances, legs: &[Leg], cell: Cell) -> Result<Self, BudgetExceeded> {
        let arrivals = legs.iter().filter(|leg| leg.to.cell == cell).map(|leg| {
            Ok(StopArrival { state: leg.to, moves: leg.moves, left: distances.moves_left(leg.to)?.moves() })
        });
        Ok(Self { arrivals: arrivals.collect::<Result<_, _>>()? })
    }

    pub fn nearest(&self) -> StopArrival {
        self.arrivals[0]
    }

    /// The fewest moves that win with this stop next, or `None` if no win is left.
    pub fn total(&self) -> Option<usize> {
        self.arrivals.iter().filter_map(|arrival| arrival.total()).min()
    }

    /// The arrivals that win in [`Self::total`] moves.
    pub fn best(&self) -> impl Iterator<Item = StopArrival> {
        let total = self.total();
        self.arrivals.iter().copied().filter(move |arrival| total.is_some() && arrival.total() == total)
    }
}

/// Why the worse of two stops should not come first, as something that can be pointed at on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChoiceReason {
    /// The best win with the better stop first goes through this lock, and the best win with the worse stop first does
    /// not. With walls for the locks of that letter, the win would take `saves` more moves.
    Lock { key: Key, key_cell: Cell, lock_cell: Cell, saves: usize },
    /// Every shortest win that takes the worse stop first walks along `cells` at least `times` times. The best win with
    /// the better stop first walks along them `instead` times.
    Corridor { cells: Vec<Cell>, times: usize, instead: usize },
    /// `there` is how much farther the worse stop is than the better. `onward` is how much farther the win is from the
    /// worse stop than from the better. Either may be negative.
    Distances { there: isize, onward: isize },
    /// The fewest moves that win with each stop next. This replaces `Distances` where the gates make the way to a stop
    /// and the way on from it depend on each other.
    Totals { worse: usize, better: usize },
    /// The level can't be won after the worse stop. `twist` is a brake that the stop opens, or the stop itself if it
    /// is in the way. `culprits` are the cells to blame, for marking on the board.
    Fatal { unsolvable: UnsolvableReason, twist: Option<Twist>, culprits: Vec<Cell> },
}

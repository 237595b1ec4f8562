//! The price of going for one piece next.
//!
//! With switches, a piece may be reached with the gates either way round. The player chooses the piece and not the
//! gates, so a choice is priced by the better of its two arrivals.

use crate::{
    maze::{Cell, State},
    solver::{BudgetExceeded, Distances, Leg},
};

/// One state in which a piece can be reached with no other stop on the way.
#[derive(Clone, Copy)]
pub(super) struct StopArrival {
    pub state: State,
    /// The fewest that reach it.
    pub moves: usize,
    /// The fewest that win from it, if any do.
    pub left: Option<usize>,
}

impl StopArrival {
    pub fn total(self) -> Option<usize> {
        Some(self.moves + self.left?)
    }
}

pub(super) struct StopChoice {
    /// One or two, nearest first.
    pub arrivals: Vec<StopArrival>,
}

impl StopChoice {
    /// At least one of `legs` ends on `piece`.
    pub fn new(distances: &mut dyn Distances, legs: &[Leg], piece: Cell) -> Result<Self, BudgetExceeded> {
        let arrivals = legs.iter().filter(|leg| leg.to.cell == piece).map(|leg| {
            Ok(StopArrival { state: leg.to, moves: leg.moves, left: distances.moves_left(leg.to)?.moves() })
        });
        Ok(Self { arrivals: arrivals.collect::<Result<_, _>>()? })
    }

    pub fn nearest(&self) -> StopArrival {
        self.arrivals[0]
    }

    /// The fewest moves that win with this piece next, if any do.
    pub fn total(&self) -> Option<usize> {
        self.arrivals.iter().filter_map(|arrival| arrival.total()).min()
    }

    /// The arrivals that win in [`Self::total`] moves.
    pub fn best(&self) -> impl Iterator<Item = StopArrival> {
        let total = self.total();
        self.arrivals.iter().copied().filter(move |arrival| total.is_some() && arrival.total() == total)
    }
}

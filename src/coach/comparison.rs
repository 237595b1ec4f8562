//! The result of a review: an attempt's mistakes and legs, and how many moves each lost. A leg runs from one stop (a
//! key, coin, toll or win) to the next.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{FatalMove, Stop, StopPair};
use crate::maze::{Direction, Trail};

/// An attempt compared with an optimal route.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub par: usize,
    /// For each move before any fatal move, how many moves it lost. For a win they add up to the moves over par.
    pub costs: Vec<usize>,
    /// The first move that left no way to win. The losses, legs and mistakes cover only the moves before it.
    pub fatal: Option<FatalMove>,
    pub won: bool,
    /// Moves lost by choosing the wrong next stop.
    pub order_loss: usize,
    /// Moves lost by not walking to a stop the shortest way.
    pub walking_loss: usize,
    /// The legs' losses add up to `order_loss` and `walking_loss`.
    pub legs: Vec<WalkedLeg>,
    /// Sorted by leg. In a leg, a wrong choice of stop comes first, and the other mistakes follow in the order made.
    /// Together they account for every lost move.
    pub mistakes: Vec<Mistake>,
    /// The optimal route that stays with the attempt longest.
    pub optimal: Trail,
    pub optimal_stops: Vec<Stop>,
}

/// The part of an attempt from one stop to the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WalkedLeg {
    /// The indices of the leg's moves in the attempt.
    pub moves: Range<usize>,
    /// `None` for the first leg, which begins at the level's start.
    pub from: Option<Stop>,
    /// `None` for the moves after the last stop. No stop has been chosen yet, so their whole loss counts as walking.
    pub to: Option<Stop>,
    /// The length of the way to `to` that is best for the win. That way may be longer than the player's, if it passes a
    /// switch.
    pub shortest: Option<usize>,
    /// Whether the leg left the gates as a best way to `to` does.
    pub has_best_gates: bool,
    pub order_loss: usize,
    pub walking_loss: usize,
}

/// Why a mistake lost moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// The moves led to the stop `took`, but `better` should have come first.
    Order {
        took: Stop,
        better: Stop,
    },
    /// The moves led straight to this stop, but the win is nearer from there with the gates the other way round. This
    /// counts as walking loss.
    Gates(Stop),
    Detour,
}

/// Moves of one leg that lost something for the same reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// Indices into the attempt's moves, in order. The list is never empty, and every move in it has a cost.
    pub moves: Vec<usize>,
    pub lost: usize,
    pub cause: Cause,
    /// An optimal move in place of the first of `moves`.
    pub better: Direction,
}

impl Mistake {
    /// The indices from the mistake's first move to its last.
    pub fn span(&self) -> Range<usize> {
        self.moves[0]..self.moves[self.moves.len() - 1] + 1
    }

    pub fn is_wrong_choice(&self) -> bool {
        matches!(self.cause, Cause::Order { .. })
    }
}

/// Stops in the order taken. A stop's flag is true if the order that it is compared with differs in that position.
pub type OrderRow = Vec<(Stop, bool)>;

impl Comparison {
    pub fn lost(&self) -> usize {
        self.order_loss + self.walking_loss
    }

    pub(super) fn stops(&self) -> impl Iterator<Item = Stop> {
        self.legs.iter().filter_map(|leg| leg.to)
    }

    /// Whether it is proved that an optimal route begins with the attempt's stops, in their order.
    pub(super) fn is_order_optimal(&self) -> bool {
        self.order_loss == 0 && self.legs.iter().all(|leg| leg.has_best_gates)
    }

    /// The player's order of stops, and an optimal order, both without a level's only exit. For an attempt that is not
    /// won, both go only as far as the player has come.
    pub fn orders(&self) -> [OrderRow; 2] {
        let own: Vec<Stop> = self.stops().filter(|stop| stop.is_choice()).collect();
        let mut best: Vec<Stop> =
            self.optimal_stops.iter().copied().filter(|stop| stop.is_choice()).collect();
        if !self.won {
            best.truncate(own.len());
        }
        let marked = |row: &[Stop], other: &[Stop]| {
            row.iter().enumerate().map(|(index, stop)| (*stop, other.get(index) != Some(stop))).collect()
        };
        [marked(&own, &best), marked(&best, &own)]
    }

    pub fn leg_of(&self, mistake: &Mistake) -> &WalkedLeg {
        &self.legs[self.legs.partition_point(|leg| leg.moves.end <= mistake.moves[0])]
    }

    /// The stop that a wrong choice took, and the better stop. `trail` is the attempt.
    pub fn stop_pair(&self, mistake: &Mistake, trail: &Trail) -> Option<StopPair> {
        let Cause::Order { took, better } = mistake.cause else { return None };
        Some(StopPair { from: trail.state(self.leg_of(mistake).moves.start), worse: took, better })
    }
}

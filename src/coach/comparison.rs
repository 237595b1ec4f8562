//! What a review finds: an attempt's legs, its mistakes, and what each lost.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{FatalMove, Stop, StopPair};
use crate::maze::{Direction, Trail};

/// An attempt beside the optimum.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub par: usize,
    /// What each move cost, up to the fatal one. For a win they add up to the moves over par.
    pub costs: Vec<usize>,
    /// The losses, legs and mistakes are of the moves before it too.
    pub fatal: Option<FatalMove>,
    pub won: bool,
    pub order_loss: usize,
    pub walking_loss: usize,
    /// Their losses add up to those two.
    pub legs: Vec<WalkedLeg>,
    /// Leg by leg: a wrong choice first, and then the rest in the order made. They add up to the two losses.
    pub mistakes: Vec<Mistake>,
    /// The optimal route that stays with the attempt longest, and its stops.
    pub optimal: Trail,
    pub optimal_stops: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WalkedLeg {
    /// Counted from 0.
    pub moves: Range<usize>,
    /// `None` is the start.
    pub from: Option<Stop>,
    /// `None` for the moves after the last stop. They have chosen nothing yet, so all that they lose is walking.
    pub to: Option<Stop>,
    /// The length of the best way to its stop. That may be longer than the walk, if it goes by a switch.
    pub shortest: Option<usize>,
    /// Whether it left the gates as a best way to its stop does.
    pub ends_well: bool,
    pub order_loss: usize,
    pub walking_loss: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// The moves led to one stop, but another should have come first.
    Order {
        took: Stop,
        better: Stop,
    },
    /// A kind of walking loss: the moves led straight to this stop, from which the win is nearer with the gates the
    /// other way round.
    Gates(Stop),
    Detour,
}

/// Moves that lost something for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// Counted from 0, in order. There is at least one, and each of them cost something.
    pub moves: Vec<usize>,
    pub lost: usize,
    pub cause: Cause,
    /// An optimal move in place of the first of them.
    pub better: Direction,
}

impl Mistake {
    /// From its first move to its last.
    pub fn span(&self) -> Range<usize> {
        self.moves[0]..self.moves[self.moves.len() - 1] + 1
    }

    pub fn is_wrong_choice(&self) -> bool {
        matches!(self.cause, Cause::Order { .. })
    }
}

/// Stops, each with whether another row has a different one in its place.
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
        self.order_loss == 0 && self.legs.iter().all(|leg| leg.ends_well)
    }

    /// The order that was taken, and a best one. Of an unfinished attempt, they go only as far as it has come.
    pub fn orders(&self) -> [OrderRow; 2] {
        let own: Vec<Stop> = self.stops().filter(|stop| stop.is_choice()).collect();
        let mut best: Vec<Stop> =
            self.optimal_stops.iter().copied().filter(|stop| stop.is_choice()).collect();
        if !self.won {
            best.truncate(own.len());
        }
        let marked = |row: &[Stop], other: &[Stop]| {
            row.iter().enumerate().map(|(place, stop)| (*stop, other.get(place) != Some(stop))).collect()
        };
        [marked(&own, &best), marked(&best, &own)]
    }

    pub fn leg_of(&self, mistake: &Mistake) -> &WalkedLeg {
        &self.legs[self.legs.partition_point(|leg| leg.moves.end <= mistake.moves[0])]
    }

    /// The choice that a mistake in the order got wrong. `trail` is the attempt.
    pub fn dilemma(&self, mistake: &Mistake, trail: &Trail) -> Option<StopPair> {
        let Cause::Order { took, better } = mistake.cause else { return None };
        Some(StopPair { from: trail.state(self.leg_of(mistake).moves.start), worse: took, better })
    }
}

//! Estimates difficulty from the decisions along an optimal route, however long the walks between them are.
//!
//! A decision is the choice of the next stop (a key, coin, toll or win). It counts for the number of bits that it takes
//! to tell a right stop from the wrong stops that look right. `docs/designing.md` explains the weights.

use crate::{
    maze::{State, Trail},
    solver::{BudgetExceeded, Distance, Distances},
};

/// A wrong stop looks as good as a right stop if it is at most this many moves farther.
const NEAR_MARGIN: usize = 2;
/// A choice that leaves no way to win counts as worse the longer that goes unnoticed, up to this many stops.
const MAX_UNNOTICED_STOPS: usize = 3;

/// The estimate, from 1 to 10.
pub fn difficulty(distances: &mut dyn Distances, optimal: &Trail) -> Result<usize, BudgetExceeded> {
    let mut bits = 0.0;
    for leg in optimal.legs() {
        distances.check_budget(0)?;
        bits += decision_bits(distances, optimal.state(leg.start), optimal.len() - leg.start)?;
    }
    Ok((1 + f64::round(bits) as usize).min(10))
}

/// How hard the choice of the next stop from `state` is. `left` is the fewest moves that win from there.
fn decision_bits(distances: &mut dyn Distances, state: State, left: usize) -> Result<f64, BudgetExceeded> {
    let mut right = Vec::new();
    let mut wrong = Vec::new();
    for leg in distances.legs(state) {
        match distances.moves_left(leg.to)? {
            Distance::Moves(beyond) if leg.moves + beyond == left => right.push(leg),
            // A farther exit tempts nobody.
            Distance::Moves(0) => {}
            Distance::Moves(_) => wrong.push((leg, 1)),
            Distance::Stuck => wrong.push((leg, 1 + stops_until_noticed(distances, leg.to))),
        }
    }
    let nearest_right = right.first().expect("the optimal route takes one of the legs").moves;
    let appeal = |moves: usize| match moves {
        _ if moves < nearest_right => 2.0,
        _ if moves <= nearest_right + NEAR_MARGIN => 1.0,
        _ => 0.25,
    };
    let wrong_weight: f64 = wrong.iter().map(|&(leg, penalty)| appeal(leg.moves) * penalty as f64).sum();
    Ok((1.0 + wrong_weight / right.len() as f64).log2())
}

/// How many more stops a player reaches from `state`, always taking the nearest, up to [`MAX_UNNOTICED_STOPS`].
fn stops_until_noticed(distances: &mut dyn Distances, state: State) -> usize {
    std::iter::successors(Some(state), |&state| Some(distances.legs(state).first()?.to))
        .skip(1)
        .take(MAX_UNNOTICED_STOPS)
        .count()
}

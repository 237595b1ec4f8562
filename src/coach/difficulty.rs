//! An estimate of difficulty from the decisions along an optimal route, however long the walks between them.
//!
//! At each stop, the doubt is the number of bits that it takes to tell a right next stop from the wrong ones
//! that look right. `docs/designing.md` explains the weights.

use crate::{
    maze::{State, Trail},
    solver::{BudgetExceeded, Distance, Distances},
};

/// A wrong stop that is at most so many moves farther than a right one looks as good.
const AS_NEAR: usize = 2;
const MOST_HIDDEN: usize = 3;

/// From 1 to 10.
pub fn difficulty(distances: &mut dyn Distances, optimal: &Trail) -> Result<usize, BudgetExceeded> {
    let mut bits = 0.0;
    for leg in optimal.legs() {
        distances.check_budget(0)?;
        bits += doubt(distances, optimal.state(leg.start), optimal.len() - leg.start)?;
    }
    Ok((1 + f64::round(bits) as usize).min(10))
}

fn doubt(distances: &mut dyn Distances, state: State, left: usize) -> Result<f64, BudgetExceeded> {
    let mut right = Vec::new();
    let mut wrong = Vec::new();
    for leg in distances.legs(state) {
        match distances.moves_left(leg.to)? {
            Distance::Moves(beyond) if leg.moves + beyond == left => right.push(leg),
            // A farther exit tempts nobody.
            Distance::Moves(0) => {}
            Distance::Moves(_) => wrong.push((leg, 1)),
            Distance::Stuck => wrong.push((leg, 1 + stays_hidden(distances, leg.to))),
        }
    }
    let nearest_right = right.first().expect("the optimal route takes one of the legs").moves;
    let looks = |moves: usize| match moves {
        _ if moves < nearest_right => 2.0,
        _ if moves <= nearest_right + AS_NEAR => 1.0,
        _ => 0.25,
    };
    let lure: f64 = wrong.iter().map(|&(leg, harm)| looks(leg.moves) * harm as f64).sum();
    Ok((1.0 + lure / right.len() as f64).log2())
}

/// How many more stops can be made, always the nearest, before it shows that `state` is stuck.
fn stays_hidden(distances: &mut dyn Distances, state: State) -> usize {
    std::iter::successors(Some(state), |&state| Some(distances.legs(state).first()?.to))
        .skip(1)
        .take(MOST_HIDDEN)
        .count()
}

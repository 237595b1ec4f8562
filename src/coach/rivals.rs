//! The orders of keys that come closest to the intended one.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::orders::Orders;
use crate::{
    maze::{Key, Route, State},
    solver::{Distances, Left, Spent, walks},
};

const MOST_RIVALS: usize = 4;
/// How much more than the best rival another may cost.
const SPREAD: usize = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rival {
    pub order: Vec<Key>,
    /// The shortest that takes the keys in that order.
    pub route: Route,
}

/// A stop, and how it was come to.
struct Visit {
    state: State,
    moves: usize,
    order: Vec<Key>,
    before: Option<usize>,
}

/// Cheapest first. Stops are taken in order of the best total through them, which is exact, so each order's
/// first win is its shortest.
pub fn rivals(
    distances: &mut dyn Distances,
    intended: &[Key],
    par: usize,
    orders: Orders,
) -> Result<Vec<Rival>, Spent> {
    let maze = distances.maze();
    let Some(least) = (orders.optimal > 1).then_some(0).or(orders.runner_up) else { return Ok(Vec::new()) };
    let mut visits = vec![Visit { state: maze.start(), moves: 0, order: Vec::new(), before: None }];
    // Of equal totals, the one with the least left to go comes first.
    let mut open = BinaryHeap::from([Reverse((par, par, 0))]);
    let mut seen = FxHashSet::default();
    let mut rivals: Vec<Rival> = Vec::new();
    while rivals.len() < MOST_RIVALS
        && let Some(Reverse((_, left, number))) = open.pop()
    {
        let Visit { state, moves, ref order, .. } = visits[number];
        let order = order.clone();
        if !seen.insert((state, order.clone())) {
            continue;
        }
        if left == 0 {
            if order != intended && rivals.iter().all(|rival| rival.order != order) {
                rivals.push(Rival { order, route: route_to(distances, &visits, number) });
            }
            continue;
        }
        distances.check_budget(visits.len() * 160)?;
        for leg in distances.legs(state) {
            if let Left::Moves(left) = distances.moves_left(leg.to)?
                && moves + leg.moves + left <= par + least + SPREAD
            {
                open.push(Reverse((moves + leg.moves + left, left, visits.len())));
                let order =
                    order.iter().copied().chain(leg.to.held.keys.minus(state.held.keys).iter()).collect();
                visits.push(Visit { state: leg.to, moves: moves + leg.moves, order, before: Some(number) });
            }
        }
    }
    Ok(rivals)
}

fn route_to(distances: &dyn Distances, visits: &[Visit], last: usize) -> Route {
    let mut stops: Vec<State> = std::iter::successors(Some(last), |&number| visits[number].before)
        .map(|number| visits[number].state)
        .collect();
    stops.reverse();
    let mut walks = walks(distances.maze());
    let legs = stops.windows(2).flat_map(|pair| {
        walks.legs(pair[0]);
        walks.route_to(pair[1]).0
    });
    legs.collect()
}

//! The orders of keys that come closest to the intended one.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::orders::KeyOrders;
use crate::{
    maze::{Key, Route, State},
    solver::{BudgetExceeded, Distance, Distances, Legs, walks},
};

const MOST_RIVALS: usize = 4;
/// How much more than the best rival another may cost.
const SPREAD: usize = 4;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RivalOrder {
    pub order: Vec<Key>,
    /// The shortest that takes the keys in that order.
    pub route: Route,
}

/// A stop, and how it was come to.
struct StopVisit {
    state: State,
    moves: usize,
    order: Vec<Key>,
    before: usize,
}

/// Cheapest first. Stops are taken in order of the best total through them, which is exact, so each order's
/// first win is its shortest.
pub fn rivals(
    distances: &mut dyn Distances,
    intended: &[Key],
    par: usize,
    orders: KeyOrders,
) -> Result<Vec<RivalOrder>, BudgetExceeded> {
    let maze = distances.maze();
    let Some(least) = (orders.optimal > 1).then_some(0).or(orders.runner_up) else { return Ok(Vec::new()) };
    let mut visits = vec![StopVisit { state: maze.start(), moves: 0, order: Vec::new(), before: 0 }];
    // Of equal totals, the one with the least left to go comes first.
    let mut open = BinaryHeap::from([Reverse((par, par, 0))]);
    let mut seen = FxHashSet::default();
    let mut wins: Vec<usize> = Vec::new();
    while wins.len() < MOST_RIVALS
        && let Some(Reverse((_, left, number))) = open.pop()
    {
        let StopVisit { state, moves, ref order, .. } = visits[number];
        let order = order.clone();
        if !seen.insert((state, order.clone())) {
            continue;
        }
        if left == 0 {
            if order != intended && wins.iter().all(|&win| visits[win].order != order) {
                wins.push(number);
            }
            continue;
        }
        distances.check_budget(visits.len() * 160)?;
        for leg in distances.legs(state) {
            if let Distance::Moves(left) = distances.moves_left(leg.to)?
                && moves + leg.moves + left <= par + least + SPREAD
            {
                open.push(Reverse((moves + leg.moves + left, left, visits.len())));
                let order =
                    order.iter().copied().chain(leg.to.held.keys.minus(state.held.keys).iter()).collect();
                visits.push(StopVisit { state: leg.to, moves: moves + leg.moves, order, before: number });
            }
        }
    }
    let mut walks = walks(maze);
    let mut routes = FxHashMap::from_iter([(0, Route::default())]);
    let rival = |win: usize| RivalOrder {
        order: visits[win].order.clone(),
        route: route_to(win, &visits, &mut *walks, &mut routes),
    };
    Ok(wins.into_iter().map(rival).collect())
}

/// Rivals often begin alike, so `known` keeps the route to each visit.
fn route_to(
    number: usize,
    visits: &[StopVisit],
    walks: &mut dyn Legs,
    known: &mut FxHashMap<usize, Route>,
) -> Route {
    if let Some(route) = known.get(&number) {
        return route.clone();
    }
    let StopVisit { state, before, .. } = visits[number];
    let mut route = route_to(before, visits, walks, known);
    walks.legs(visits[before].state);
    route.0.extend(walks.route_to(state).0);
    known.insert(number, route.clone());
    route
}

//! Finds the key orders that come closest to the optimal route's order.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::key_orders::KeyOrders;
use crate::{
    maze::{Key, Route, State},
    solver::{BudgetExceeded, Distance, Distances, Legs, leg_search},
};

const MAX_RIVALS: usize = 4;
/// A rival is listed only if it takes at most this many moves more than the best rival.
const MAX_EXTRA_MOVES: usize = 4;

/// A key order that wins, other than the order of the optimal route.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RivalOrder {
    pub order: Vec<Key>,
    /// The shortest route that takes the keys in this order.
    pub route: Route,
}

/// A node of the search: a stop (a key, coin, toll or win), and the moves and keys on the way to it.
struct StopVisit {
    state: State,
    moves: usize,
    order: Vec<Key>,
    /// The index of the previous visit on the way.
    parent: usize,
}

/// The best key orders other than `intended`, the shortest first. Stops are visited in order of the exact length of the
/// shortest win through them, so the first win found for an order is that order's shortest.
pub fn rivals(
    distances: &mut dyn Distances,
    intended: &[Key],
    par: usize,
    orders: KeyOrders,
) -> Result<Vec<RivalOrder>, BudgetExceeded> {
    let maze = distances.maze();
    let Some(least) = (orders.optimal > 1).then_some(0).or(orders.runner_up) else { return Ok(Vec::new()) };
    let mut visits = vec![StopVisit { state: maze.start(), moves: 0, order: Vec::new(), parent: 0 }];
    // Entries are (total moves, moves left, visit), so of equal totals the visit nearest to the win comes first.
    let mut open = BinaryHeap::from([Reverse((par, par, 0))]);
    let mut seen = FxHashSet::default();
    let mut wins: Vec<usize> = Vec::new();
    while wins.len() < MAX_RIVALS
        && let Some(Reverse((_, left, index))) = open.pop()
    {
        let StopVisit { state, moves, ref order, .. } = visits[index];
        let order = order.clone();
        if !seen.insert((state, order.clone())) {
            continue;
        }
        if left == 0 {
            if order != intended && wins.iter().all(|&win| visits[win].order != order) {
                wins.push(index);
            }
            continue;
        }
        distances.check_budget(visits.len() * 160)?; // about 160 bytes a visit
        for leg in distances.legs(state) {
            if let Distance::Moves(left) = distances.moves_left(leg.to)?
                && moves + leg.moves + left <= par + least + MAX_EXTRA_MOVES
            {
                open.push(Reverse((moves + leg.moves + left, left, visits.len())));
                let order =
                    order.iter().copied().chain(leg.to.held.keys.minus(state.held.keys).iter()).collect();
                visits.push(StopVisit { state: leg.to, moves: moves + leg.moves, order, parent: index });
            }
        }
    }
    let mut leg_search = leg_search(maze);
    let mut routes = FxHashMap::from_iter([(0, Route::default())]);
    let rival = |win: usize| RivalOrder {
        order: visits[win].order.clone(),
        route: route_to(win, &visits, &mut *leg_search, &mut routes),
    };
    Ok(wins.into_iter().map(rival).collect())
}

/// The route to the visit at `index`. Rivals often begin alike, so `known` caches the route to each visit.
fn route_to(
    index: usize,
    visits: &[StopVisit],
    leg_search: &mut dyn Legs,
    known: &mut FxHashMap<usize, Route>,
) -> Route {
    if let Some(route) = known.get(&index) {
        return route.clone();
    }
    let StopVisit { state, parent, .. } = visits[index];
    let mut route = route_to(parent, visits, leg_search, known);
    leg_search.legs(visits[parent].state);
    route.0.extend(leg_search.route_to(state).0);
    known.insert(index, route.clone());
    route
}

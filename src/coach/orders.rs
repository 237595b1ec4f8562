//! Key orders: the one that the obvious plan takes, and how many are optimal.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{
    maze::{Cell, KeySet, Maze, Route, State},
    solver::{Budget, Classic, Distances, Left, Spent, Walker},
};

/// Always walks to the nearest key or winning exit, breaking ties the luckiest way. The maze is solvable.
pub fn nearest_first(maze: &Maze, budget: &Budget) -> Result<Route, Spent> {
    /// The moves that win from a state, and the state to walk to next.
    type Plans = FxHashMap<State, (usize, State)>;

    fn plan(walker: &mut Walker, state: State, plans: &mut Plans, budget: &Budget) -> Result<usize, Spent> {
        if walker.maze().is_won(state) {
            return Ok(0);
        }
        if let Some(&(moves, _)) = plans.get(&state) {
            return Ok(moves);
        }
        budget.check(plans.len() * 64)?;
        let mut best: Option<(usize, State)> = None;
        for leg in walker.nearest(state) {
            let moves = leg.moves + plan(walker, leg.to, plans, budget)?;
            best = best.filter(|best| best.0 <= moves).or(Some((moves, leg.to)));
        }
        Ok(plans.entry(state).or_insert(best.ok_or(Spent)?).0)
    }

    let (mut walker, mut plans, mut state) = (Walker::new(Classic::of(maze)), Plans::default(), maze.start());
    plan(&mut walker, state, &mut plans, budget)?;
    let mut route = Route::default();
    while let Some(&(_, next)) = plans.get(&state) {
        walker.nearest(state);
        route.0.extend(walker.route_to(next.cell).0);
        state = next;
    }
    Ok(route)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orders {
    pub optimal: u64,
    /// How far over par the best of the others is, if there are others.
    pub runner_up: Option<usize>,
}

/// Everywhere that one order of keys can have led, with the fewest moves to each: twins make it several.
type Fork = (KeySet, Vec<(Cell, usize)>);

/// Follows every optimal order key by key. Each step off them starts an order that is not optimal, and
/// the distance from there says what the best such order costs.
pub fn count_orders(distances: &mut dyn Distances, par: usize) -> Result<Orders, Spent> {
    let start = distances.maze().start();
    if distances.maze().is_won(start) {
        return Ok(Orders { optimal: 1, runner_up: None });
    }
    let mut orders = Orders::default();
    let mut forks: FxHashMap<Fork, u64> = FxHashMap::from_iter([((start.keys, vec![(start.cell, 0)]), 1)]);
    while !forks.is_empty() {
        for ((held, places), ways) in std::mem::take(&mut forks) {
            // By the keys held next: the best total, and the moves to each place.
            let mut choices: FxHashMap<KeySet, (usize, Vec<(Cell, usize)>)> = FxHashMap::default();
            for (cell, made) in places {
                distances.check_budget(forks.len() * 128)?;
                for leg in distances.legs(State { cell, keys: held }) {
                    let Left::Moves(beyond) = distances.moves_left(leg.to)? else { continue };
                    let total = made + leg.moves + beyond;
                    let (best, places) = choices.entry(leg.to.keys).or_insert((total, Vec::new()));
                    *best = total.min(*best);
                    places.push((leg.to.cell, made + leg.moves));
                }
            }
            for (keys, (total, mut places)) in choices {
                places.sort_unstable();
                places.dedup_by_key(|place| place.0);
                if total > par {
                    orders.runner_up = Some(orders.runner_up.unwrap_or(usize::MAX).min(total - par));
                } else if distances.maze().is_won(State { cell: places[0].0, keys }) {
                    orders.optimal = orders.optimal.saturating_add(ways);
                } else {
                    let count = forks.entry((keys, places)).or_default();
                    *count = count.saturating_add(ways);
                }
            }
        }
    }
    Ok(orders)
}

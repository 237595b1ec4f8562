//! Counts the orders of taking the keys that make par.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{
    maze::{KeySet, State},
    solver::{BudgetExceeded, Distance, Distances},
};

/// How many orders of taking the keys make par, and how close the next best order comes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyOrders {
    pub optimal: u64,
    /// The moves over par of the best order that is not optimal, if there is such an order.
    pub runner_up: Option<usize>,
}

/// The states that the beginning of one key order can lead to, with the fewest moves to each. With coins, gates or two
/// keys of one letter there can be several.
type OrderBranch = Vec<(State, usize)>;

/// Follows every optimal order, key by key. Any other next key starts an order that is not optimal, and the distance
/// from there says what the best such order costs.
pub fn count_orders(distances: &mut dyn Distances, par: usize) -> Result<KeyOrders, BudgetExceeded> {
    let maze = distances.maze();
    let mut orders = KeyOrders::default();
    let mut branches: FxHashMap<OrderBranch, u64> = FxHashMap::from_iter([(vec![(maze.start(), 0)], 1)]);
    while !branches.is_empty() {
        for (branch, order_count) in std::mem::take(&mut branches) {
            distances.check_budget(branches.len() * 128)?; // about 128 bytes a branch
            for next in optimal_choices(distances, &branch, par, &mut orders.runner_up)? {
                let count = if maze.is_won(next[0].0) {
                    &mut orders.optimal
                } else {
                    branches.entry(next).or_default()
                };
                *count = count.saturating_add(order_count);
            }
        }
    }
    Ok(orders)
}

/// Returns a branch for each key that an optimal order can take next, and a branch for winning with no further key.
///
/// Stops (keys, coins, tolls and wins) are visited in order of the shortest win through them. So the first choice that
/// is not optimal gives the runner-up's cost from here, and stops that cost as much as a known runner-up are skipped.
fn optimal_choices(
    distances: &mut dyn Distances,
    branch: &OrderBranch,
    par: usize,
    runner_up: &mut Option<usize>,
) -> Result<Vec<OrderBranch>, BudgetExceeded> {
    let (maze, held) = (distances.maze(), branch[0].0.held.keys);
    let mut open = BinaryHeap::new();
    for &(state, made) in branch {
        open.extend(distances.moves_left(state)?.moves().map(|left| Reverse((made + left, made, state))));
    }
    let mut seen = FxHashSet::default();
    let mut choices: FxHashMap<KeySet, OrderBranch> = FxHashMap::default();
    while let Some(Reverse((total, made, state))) = open.pop() {
        if runner_up.is_some_and(|extra| total >= par + extra) {
            break;
        }
        if !seen.insert(state) {
            continue;
        }
        if state.held.keys == held && !maze.is_won(state) {
            distances.check_budget((seen.len() + open.len()) * 64)?; // about 64 bytes a state
            for leg in distances.legs(state) {
                if let Distance::Moves(left) = distances.moves_left(leg.to)? {
                    open.push(Reverse((made + leg.moves + left, made + leg.moves, leg.to)));
                }
            }
        } else if total == par || choices.contains_key(&state.held.keys) {
            choices.entry(state.held.keys).or_default().push((state, made));
        } else {
            *runner_up = Some(total - par);
        }
    }
    Ok(choices.into_values().collect())
}

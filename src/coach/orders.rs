//! Key orders: the one that the obvious plan takes, and how many are optimal.

use std::{cmp::Reverse, collections::BinaryHeap, fmt};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::{
    maze::{KeySet, Maze, Route, State},
    solver::{Budget, BudgetExceeded, Distance, Distances, Legs, walks},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NearestFirst {
    /// To the win, or else to where no stop is within reach.
    pub route: Route,
    pub is_stuck: bool,
}

/// What nearest-first loses. Getting stuck is the largest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Trap {
    Moves(usize),
    Stuck,
}

impl Trap {
    pub fn moves(self) -> Option<usize> {
        match self {
            Self::Moves(moves) => Some(moves),
            Self::Stuck => None,
        }
    }
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.fmt(f),
            Self::Stuck => f.write_str("stuck"),
        }
    }
}

impl NearestFirst {
    pub fn trap(&self, par: usize) -> Trap {
        if self.is_stuck { Trap::Stuck } else { Trap::Moves(self.route.len() - par) }
    }
}

/// What nearest-first makes of a state. The least is the luckiest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GreedyCost {
    is_stuck: bool,
    moves: usize,
}

/// For each state, its luck and the stop to walk to next.
type GreedySearch = FxHashMap<State, (GreedyCost, Option<State>)>;

/// Always walks to the nearest stop, breaking ties the luckiest way.
pub fn nearest_first(maze: &Maze, budget: &Budget) -> Result<NearestFirst, BudgetExceeded> {
    let (mut walks, mut plans, mut state) = (walks(maze), GreedySearch::default(), maze.start());
    let luck = plan(maze, &mut *walks, state, &mut plans, budget)?;
    let mut route = Route::default();
    while let Some(&(_, Some(next))) = plans.get(&state) {
        walks.nearest(state);
        route.0.extend(walks.route_to(next).0);
        state = next;
    }
    Ok(NearestFirst { route, is_stuck: luck.is_stuck })
}

/// Like [`nearest_first`], without the route.
pub fn trap(maze: &Maze, par: usize, budget: &Budget) -> Result<Trap, BudgetExceeded> {
    let luck = plan(maze, &mut *walks(maze), maze.start(), &mut GreedySearch::default(), budget)?;
    Ok(if luck.is_stuck { Trap::Stuck } else { Trap::Moves(luck.moves - par) })
}

fn plan(
    maze: &Maze,
    walks: &mut dyn Legs,
    state: State,
    plans: &mut GreedySearch,
    budget: &Budget,
) -> Result<GreedyCost, BudgetExceeded> {
    if maze.is_won(state) {
        return Ok(GreedyCost { is_stuck: false, moves: 0 });
    }
    if let Some(&(luck, _)) = plans.get(&state) {
        return Ok(luck);
    }
    budget.check(plans.len() * 96)?;
    let mut best = (GreedyCost { is_stuck: true, moves: 0 }, None);
    for leg in walks.nearest(state) {
        let beyond = plan(maze, walks, leg.to, plans, budget)?;
        let luck = GreedyCost { moves: leg.moves + beyond.moves, ..beyond };
        if best.1.is_none() || luck < best.0 {
            best = (luck, Some(leg.to));
        }
    }
    plans.insert(state, best);
    Ok(best.0)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyOrders {
    pub optimal: u64,
    /// How far over par the best of the others is, if there are others.
    pub runner_up: Option<usize>,
}

/// Everywhere that one order of keys can have led, with the fewest moves to each. Twins, coins and gates
/// make it several.
type OrderBranch = Vec<(State, usize)>;

/// Follows every optimal order key by key. Each step off them starts an order that is not optimal, and
/// the distance from there says what the best such order costs.
pub fn count_orders(distances: &mut dyn Distances, par: usize) -> Result<KeyOrders, BudgetExceeded> {
    let maze = distances.maze();
    let mut orders = KeyOrders::default();
    let mut forks: FxHashMap<OrderBranch, u64> = FxHashMap::from_iter([(vec![(maze.start(), 0)], 1)]);
    while !forks.is_empty() {
        for (fork, ways) in std::mem::take(&mut forks) {
            distances.check_budget(forks.len() * 128)?;
            for next in optimal_choices(distances, &fork, par, &mut orders.runner_up)? {
                let count =
                    if maze.is_won(next[0].0) { &mut orders.optimal } else { forks.entry(next).or_default() };
                *count = count.saturating_add(ways);
            }
        }
    }
    Ok(orders)
}

/// A fork for each key that an optimal order can take next, and one for winning without another.
///
/// Stops are taken in order of the best total through them. So the first that makes a choice which is not
/// optimal says what the runner-up costs here, and nothing dearer than a known runner-up needs a look.
fn optimal_choices(
    distances: &mut dyn Distances,
    fork: &OrderBranch,
    par: usize,
    runner_up: &mut Option<usize>,
) -> Result<Vec<OrderBranch>, BudgetExceeded> {
    let (maze, held) = (distances.maze(), fork[0].0.held.keys);
    let mut open = BinaryHeap::new();
    for &(state, made) in fork {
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
            distances.check_budget((seen.len() + open.len()) * 64)?;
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

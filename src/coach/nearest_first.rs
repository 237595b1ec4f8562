//! Nearest-first, the obvious way to play, and the trap: how much worse than par it does.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{
    maze::{Maze, Route, State},
    solver::{Budget, BudgetExceeded, Legs, leg_search},
};

/// The route of a player who always walks to the nearest stop (a key, coin, toll or win).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NearestFirst {
    /// The route ends at the win, or else where no stop is within reach.
    pub route: Route,
    pub is_stuck: bool,
}

/// How many moves over par nearest-first takes. Getting stuck compares as the largest trap.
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

impl NearestFirst {
    pub fn trap(&self, par: usize) -> Trap {
        if self.is_stuck { Trap::Stuck } else { Trap::Moves(self.route.len() - par) }
    }
}

/// How nearest-first ends from some state. The least value is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GreedyCost {
    is_stuck: bool,
    moves: usize,
}

/// For each state searched: its cost, and the stop to walk to next.
type GreedyMemo = FxHashMap<State, (GreedyCost, Option<State>)>;

/// Plays nearest-first. Of several equally near stops, it takes the stop that turns out best.
pub fn nearest_first(maze: &Maze, budget: &Budget) -> Result<NearestFirst, BudgetExceeded> {
    let mut leg_search = leg_search(maze);
    let mut memo = GreedyMemo::default();
    let mut state = maze.start();
    let cost = greedy_cost(maze, &mut *leg_search, state, &mut memo, budget)?;
    let mut route = Route::default();
    while let Some(&(_, Some(next))) = memo.get(&state) {
        leg_search.nearest(state);
        route.0.extend(leg_search.route_to(next).0);
        state = next;
    }
    Ok(NearestFirst { route, is_stuck: cost.is_stuck })
}

/// The trap of a level whose par is known. This is quicker than [`nearest_first`], since it builds no route.
pub fn trap(maze: &Maze, par: usize, budget: &Budget) -> Result<Trap, BudgetExceeded> {
    let cost = greedy_cost(maze, &mut *leg_search(maze), maze.start(), &mut GreedyMemo::default(), budget)?;
    Ok(if cost.is_stuck { Trap::Stuck } else { Trap::Moves(cost.moves - par) })
}

fn greedy_cost(
    maze: &Maze,
    leg_search: &mut dyn Legs,
    state: State,
    memo: &mut GreedyMemo,
    budget: &Budget,
) -> Result<GreedyCost, BudgetExceeded> {
    if maze.is_won(state) {
        return Ok(GreedyCost { is_stuck: false, moves: 0 });
    }
    if let Some(&(cost, _)) = memo.get(&state) {
        return Ok(cost);
    }
    budget.check(memo.len() * 96)?; // about 96 bytes an entry
    let mut best = (GreedyCost { is_stuck: true, moves: 0 }, None);
    for leg in leg_search.nearest(state) {
        let beyond = greedy_cost(maze, leg_search, leg.to, memo, budget)?;
        let cost = GreedyCost { moves: leg.moves + beyond.moves, ..beyond };
        if best.1.is_none() || cost < best.0 {
            best = (cost, Some(leg.to));
        }
    }
    memo.insert(state, best);
    Ok(best.0)
}

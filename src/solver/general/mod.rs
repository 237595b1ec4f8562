//! Exact searches for a maze with any tiles, over the whole state: cell, keys, coins and tolls, and gates.
//!
//! Here a move can't always be walked back and a key may do harm, so the searches in `classic` would be wrong. `bfs`
//! and `astar` find one shortest route. `distance_table` finds the moves left from every state, for hints.

mod astar;
mod beam;
mod bfs;
mod changed_rules;
mod distance_table;
mod heuristic;
mod indexed_maze;
mod leg_search;
mod reachability;
mod repeated_solver;
mod visited_states;

pub use changed_rules::ChangedRules;
pub use distance_table::DistanceTable;
use heuristic::Heuristic;
pub use indexed_maze::{IndexedMaze, RelevantParts};
pub use leg_search::LegSearch;
pub use reachability::reachable;
pub use repeated_solver::RepeatedSolver;

use super::{
    Budget, BudgetExceeded, Engine, EngineResult, Outcome, ParBounds, SearchReport, UnsolvableReason,
    classic::FloodFill,
};
use crate::maze::{Maze, Route, State};

/// The bytes that A* may use before a beam search is worth running first.
const FIRST_TRY_BYTES: usize = 48 << 20;

pub(super) fn search(
    maze: &Maze,
    from: State,
    engine: Engine,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> SearchReport {
    // `solve --json` calls A* "guided".
    let name = if engine == Engine::Bfs { "bfs" } else { "guided" };
    if let Some(why) = FloodFill::blocked_by_walls_and_locks(maze) {
        return SearchReport { outcome: Outcome::Unsolvable(why), engine: name, states: 0 };
    }
    let indexed = IndexedMaze::reduced(maze);
    let (result, states) = match engine {
        _ if maze.is_won(from) => (EngineResult::Found(Route::default()), 1),
        Engine::Bfs => bfs::search(&indexed, from, budget),
        Engine::Auto => {
            let (result, states) =
                astar_with_beam(&indexed, from, budget, watch).unwrap_or((EngineResult::out_of_budget(1), 0));
            // Breadth-first search needs less memory for a state, so it may still fit.
            (result.or_else(|| bfs::search(&indexed, from, budget).0), states)
        }
    };
    let outcome = match result {
        EngineResult::Found(route) => Outcome::Solved(route),
        EngineResult::Exhausted => {
            Outcome::Unsolvable(UnsolvableReason::at(maze, from, budget).explain(maze))
        }
        EngineResult::OutOfBudget { lower_bound, best_route } => {
            Outcome::from_bounds(lower_bound, best_route)
        }
    };
    SearchReport { outcome, engine: name, states }
}

/// A*, and if that needs much memory, a beam search and A* again, which then only has to beat the beam's route.
fn astar_with_beam(
    indexed: &IndexedMaze,
    from: State,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> Result<(EngineResult, usize), BudgetExceeded> {
    let heuristic = Heuristic::new(indexed, from.held.keys, budget)?;
    let first = astar::search(indexed, &heuristic, from, usize::MAX, &budget.with_memory(FIRST_TRY_BYTES));
    let EngineResult::OutOfBudget { lower_bound: least, .. } = first.0 else { return Ok(first) };
    let best_route = beam::search(indexed, &heuristic, from, &budget.part(4));
    let most = best_route.as_ref().map(Route::len);
    watch(ParBounds { least, most });
    let (result, states) =
        astar::search(indexed, &heuristic, from, most.map_or(usize::MAX, |most| most - 1), budget);
    let result = match result {
        EngineResult::Exhausted => best_route.map_or(EngineResult::Exhausted, EngineResult::Found),
        EngineResult::OutOfBudget { lower_bound, .. } => {
            EngineResult::OutOfBudget { lower_bound: lower_bound.max(least), best_route }
        }
        found => found,
    };
    Ok((result, states))
}

pub(super) fn par(maze: &Maze, budget: &Budget) -> Result<Option<usize>, BudgetExceeded> {
    if maze.is_wall(maze.start().cell) {
        return Ok(None);
    }
    let indexed = IndexedMaze::reduced(maze);
    let heuristic = Heuristic::new(&indexed, maze.start().held.keys, budget)?;
    astar::search(&indexed, &heuristic, maze.start(), usize::MAX, budget).0.moves()
}

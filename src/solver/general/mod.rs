//! The searches for a maze with any tiles, over the whole state: cell, keys, coins and tolls, and gates.
//!
//! Here a move can't always be walked back and a key may do harm, so the searches in `classic` would be wrong. `astar`
//! finds one shortest route in a small maze, and `distance_table` finds the moves left from every state, for hints.
//! This file chooses between `astar` and the engines that take any maze.

mod astar;
mod changed_rules;
mod distance_table;
mod heuristic;
mod indexed_maze;
mod leg_search;
mod nearest_first;
mod reachability;
mod repeated_solver;

pub use changed_rules::ChangedRules;
pub use distance_table::DistanceTable;
use heuristic::Heuristic;
use indexed_maze::has_few_keys;
pub use indexed_maze::{IndexedMaze, RelevantParts};
pub use leg_search::LegSearch;
pub use reachability::reachable;
pub use repeated_solver::RepeatedSolver;

use super::{
    Budget, BudgetExceeded, Engine, EngineResult, Outcome, ParBounds, SearchReport, UnsolvableReason,
    byte_bfs, classic::FloodFill, contracted,
};
use crate::maze::{Maze, Route, State};

/// The memory that A* over cells may use before the search from stop to stop takes over.
const FIRST_TRY_BYTES: usize = 12 << 20;

pub(super) fn search(
    maze: &Maze,
    from: State,
    engine: Engine,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> SearchReport {
    // `solve --json` calls A* over cells "guided".
    let name = if engine == Engine::Bfs { "bfs" } else { "guided" };
    if let Some(why) = FloodFill::blocked_by_walls_and_locks(maze) {
        return SearchReport { outcome: Outcome::Unsolvable(why), engine: name, states: 0 };
    }
    let ((result, states), engine) = match engine {
        _ if maze.is_won(from) => ((EngineResult::Found(Route::default()), 1), name),
        Engine::Bfs => (bfs(maze, from, budget), name),
        Engine::Auto => match first_try(maze, from, budget) {
            Some(decided) => (decided, name),
            None => (from_stop_to_stop(maze, from, budget, watch), "contracted"),
        },
    };
    let outcome = match result {
        EngineResult::Found(route) => Outcome::Solved(route),
        EngineResult::Exhausted => {
            Outcome::Unsolvable(UnsolvableReason::at(maze, from, budget).explain(maze))
        }
        EngineResult::OutOfBudget { lower_bound, best_route } => {
            let best_route = best_route.or_else(|| nearest_first::winning_route(maze, from, budget));
            Outcome::from_bounds(lower_bound.max(1), best_route)
        }
    };
    SearchReport { outcome, engine, states }
}

pub(super) fn par(maze: &Maze, budget: &Budget) -> Result<Option<usize>, BudgetExceeded> {
    let start = maze.start();
    if maze.is_wall(start.cell) {
        return Ok(None);
    }
    first_try(maze, start, budget).unwrap_or_else(|| from_stop_to_stop(maze, start, budget, &drop)).0.moves()
}

/// A* over cells, if the maze has few keys for its size and the search needs little memory. It is then done before the
/// maze could be contracted.
fn first_try(maze: &Maze, from: State, budget: &Budget) -> Option<(EngineResult, usize)> {
    let tried =
        has_few_keys(maze, from).then(|| over_cells(maze, from, &budget.with_memory(FIRST_TRY_BYTES)));
    tried.filter(|(result, _)| !matches!(result, EngineResult::OutOfBudget { .. }))
}

/// An open floor that is thick with obstacles has very many ways from stop to stop, so the searches over cells get a
/// part of the time too. Breadth-first search needs the least memory for a state.
fn from_stop_to_stop(
    maze: &Maze,
    from: State,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> (EngineResult, usize) {
    let other =
        || over_cells(maze, from, budget).0.or_else(|| bfs(maze, from, &budget.after_another_search()).0);
    contracted::search(maze, from, &budget.all_but_part(3), budget, watch, other)
}

pub(super) fn over_cells(maze: &Maze, from: State, budget: &Budget) -> (EngineResult, usize) {
    let indexed = IndexedMaze::reduced(maze);
    match Heuristic::new(&indexed, from.held.keys, budget) {
        Ok(heuristic) => astar::search(&indexed, &heuristic, from, usize::MAX, budget),
        Err(BudgetExceeded) => (EngineResult::out_of_budget(0), 0),
    }
}

fn bfs(maze: &Maze, from: State, budget: &Budget) -> (EngineResult, usize) {
    let indexed = IndexedMaze::reduced(maze);
    byte_bfs::search(&indexed, indexed.pos(from.cell), from.held, budget)
}

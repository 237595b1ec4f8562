//! The searches for a classic maze: one with only walls, floor, keys and locks.
//!
//! In such a maze every move can be walked back and a key never does harm, which the code here relies on. `bitset_bfs`
//! is a tuned form of breadth-first search, and `flood_fill` decides in linear time whether the maze can be won. This
//! file chooses between `bitset_bfs` and the engines that take any maze.

mod bitset_bfs;
mod distance_field;
mod flat_maze;
mod flood_fill;
mod leg_search;

pub use distance_field::DistanceField;
use flat_maze::max_states;
pub use flat_maze::{FlatMaze, suits_bfs};
pub use flood_fill::FloodFill;
pub use leg_search::ClassicLegSearch;

use super::{Budget, Engine, EngineResult, Outcome, ParBounds, SearchReport, byte_bfs, contracted};
use crate::maze::{Maze, Route, State};

/// `maze` must be classic.
pub fn search(
    maze: &Maze,
    from: State,
    engine: Engine,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> SearchReport {
    let needs_no_search = maze.is_won(from) || maze.is_wall(from.cell);
    let (result, states, engine) =
        if needs_no_search || engine == Engine::Bfs || suits_bfs(maze, from.held.keys) {
            let (result, states) = bfs(&flatten(maze), from, budget);
            (result, states, "bfs")
        } else {
            contracted_then_bfs(maze, from, budget, watch)
        };
    let outcome = match result {
        EngineResult::Found(route) => Outcome::Solved(route),
        unfinished => outcome_without_route(flatten(maze), from, unfinished, budget),
    };
    SearchReport { outcome, engine, states }
}

fn flatten(maze: &Maze) -> FlatMaze<'_> {
    FlatMaze::of(maze).expect("the maze is classic")
}

fn outcome_without_route(flat: FlatMaze, from: State, result: EngineResult, budget: &Budget) -> Outcome {
    let flood = FloodFill::over(&flat);
    let (EngineResult::OutOfBudget { lower_bound, best_route }, true) = (result, flood.wins) else {
        return Outcome::Unsolvable(flood.explain(&flat));
    };
    // The maze can be won, and both bounds can still be improved in linear time.
    let mut leg_search = ClassicLegSearch::new(flat);
    let lower_bound = lower_bound.max(leg_search.lower_bound(from));
    let routes = leg_search.greedy_route(from, budget).into_iter().chain(best_route);
    Outcome::from_bounds(lower_bound, routes.min_by_key(Route::len))
}

/// Contracting a large open floor can cost more than visiting every state. So if every state fits in memory,
/// the contracted search gets only a quarter of the time.
fn contracted_then_bfs(
    maze: &Maze,
    from: State,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> (EngineResult, usize, &'static str) {
    let bfs_fits = max_states(maze, from.held.keys) <= budget.max_table_bytes() as u64;
    let first_budget = budget.part(if bfs_fits { 4 } else { 1 });
    let mut by_bfs = None;
    let (result, states) = contracted::search(maze, from, &first_budget, budget, watch, || {
        let (result, visited) = bfs(&flatten(maze), from, &budget.after_another_search());
        by_bfs = matches!(result, EngineResult::Found(_)).then_some(visited);
        result
    });
    (result, by_bfs.unwrap_or(states), if by_bfs.is_some() { "bfs" } else { "contracted" })
}

/// Runs whichever breadth-first search suits the maze. Returns its result and how many states it visited.
fn bfs(flat: &FlatMaze, from: State, budget: &Budget) -> (EngineResult, usize) {
    if flat.maze.is_won(from) {
        (EngineResult::Found(Route::default()), 1)
    } else if flat.maze.is_wall(from.cell) {
        (EngineResult::Exhausted, 0)
    } else if bitset_bfs::fits(flat, from.held.keys) {
        bitset_bfs::search(flat, from, budget)
    } else if flat.maze.useful_keys().minus(from.held.keys).len() > 1 && !FloodFill::over(flat).wins {
        // The search would have to visit every key set to prove what the flood fill knows at once.
        (EngineResult::Exhausted, 0)
    } else {
        byte_bfs::search(flat, flat.pos(from.cell), from.held, budget)
    }
}

//! Exact searches for a maze with any tiles, over the whole state: cell, keys, coins and tolls, and gates.
//!
//! Here a move may not be walked back and a key may do harm, so none of the classic shortcuts hold.
//! `bfs` and `guided` find one shortest route. `chart` finds the moves left from every state, for the coach.

mod beam;
mod bfs;
mod board;
mod chart;
mod charted;
mod estimate;
mod guided;
mod lack;
mod planes;
mod rambler;
#[cfg(test)]
mod tests;
mod trials;

use board::IndexedMaze;
pub use charted::{DistanceCache, TableDistances};
use estimate::Heuristic;
pub use lack::{UnsolvableReason, reachable};
pub use rambler::LegSearch;
pub use trials::RepeatedSolver;

use super::{Budget, BudgetExceeded, Engine, EngineResult, Outcome, ParBounds, SearchReport, bounded};
use crate::maze::{Maze, Route, State};

/// A search that needs more than this is worth a beam.
const FIRST_TRY: usize = 48 << 20;

pub(super) fn search(
    maze: &Maze,
    from: State,
    engine: Engine,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> SearchReport {
    let name = if engine == Engine::Bfs { "bfs" } else { "guided" };
    if let Some(why) = super::solvable::plain_obstacle(maze) {
        return SearchReport { outcome: Outcome::Unsolvable(why), engine: name, states: 0 };
    }
    let board = IndexedMaze::lean(maze);
    let (end, states) = match engine {
        _ if maze.is_won(from) => (EngineResult::Found(Route::default()), 1),
        Engine::Bfs => bfs::search(&board, from, budget),
        Engine::Auto => {
            let (end, states) = guide(&board, from, budget, watch).unwrap_or((EngineResult::spent(1), 0));
            // A state takes less memory there.
            (end.or_else(|| bfs::search(&board, from, budget).0), states)
        }
    };
    let outcome = match end {
        EngineResult::Found(route) => Outcome::Solved(route),
        EngineResult::Exhausted => {
            Outcome::Unsolvable(UnsolvableReason::at(maze, from, budget).explain(maze))
        }
        EngineResult::Spent { lower_bound, best_route } => bounded(lower_bound, best_route),
    };
    SearchReport { outcome, engine: name, states }
}

fn guide(
    board: &IndexedMaze,
    from: State,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> Result<(EngineResult, usize), BudgetExceeded> {
    let estimate = Heuristic::new(board, from.held.keys, budget)?;
    let first = guided::search(board, &estimate, from, usize::MAX, &budget.with_memory(FIRST_TRY));
    let EngineResult::Spent { lower_bound: least, .. } = first.0 else { return Ok(first) };
    let best_route = beam::search(board, &estimate, from, &budget.part(4));
    let most = best_route.as_ref().map(Route::len);
    watch(ParBounds { least, most });
    let (end, states) =
        guided::search(board, &estimate, from, most.map_or(usize::MAX, |most| most - 1), budget);
    let end = match end {
        EngineResult::Exhausted => best_route.map_or(EngineResult::Exhausted, EngineResult::Found),
        EngineResult::Spent { lower_bound, .. } => {
            EngineResult::Spent { lower_bound: lower_bound.max(least), best_route }
        }
        found => found,
    };
    Ok((end, states))
}

pub(super) fn par(maze: &Maze, budget: &Budget) -> Result<Option<usize>, BudgetExceeded> {
    if maze.is_wall(maze.start().cell) {
        return Ok(None);
    }
    let board = IndexedMaze::lean(maze);
    let estimate = Heuristic::new(&board, maze.start().held.keys, budget)?;
    guided::search(&board, &estimate, maze.start(), usize::MAX, budget).0.moves()
}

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

use board::Board;
pub use charted::{Charted, Charts};
use estimate::Estimate;
pub use lack::{Lack, reachable};
pub use rambler::Rambler;
pub use trials::Trials;

use super::{Bounds, Budget, End, Engine, Outcome, Search, Spent, bounded};
use crate::maze::{Maze, Route, State};

/// A search that needs more than this is worth a beam.
const FIRST_TRY: usize = 48 << 20;

pub(super) fn search(
    maze: &Maze,
    from: State,
    engine: Engine,
    budget: &Budget,
    watch: &dyn Fn(Bounds),
) -> Search {
    let name = if engine == Engine::Bfs { "bfs" } else { "guided" };
    if let Some(why) = super::solvable::plain_obstacle(maze) {
        return Search { outcome: Outcome::Unsolvable(why), engine: name, states: 0 };
    }
    let board = Board::lean(maze);
    let (end, states) = match engine {
        _ if maze.is_won(from) => (End::Found(Route::default()), 1),
        Engine::Bfs => bfs::search(&board, from, budget),
        Engine::Auto => {
            let (end, states) = guide(&board, from, budget, watch).unwrap_or((End::spent(1), 0));
            // A state takes less memory there.
            (end.or_else(|| bfs::search(&board, from, budget).0), states)
        }
    };
    let outcome = match end {
        End::Found(route) => Outcome::Solved(route),
        End::Exhausted => Outcome::Unsolvable(Lack::at(maze, from, budget).explain(maze)),
        End::Spent { lower_bound, best_route } => bounded(lower_bound, best_route),
    };
    Search { outcome, engine: name, states }
}

fn guide(board: &Board, from: State, budget: &Budget, watch: &dyn Fn(Bounds)) -> Result<(End, usize), Spent> {
    let estimate = Estimate::new(board, from.held.keys, budget)?;
    let first = guided::search(board, &estimate, from, usize::MAX, &budget.with_memory(FIRST_TRY));
    let End::Spent { lower_bound: least, .. } = first.0 else { return Ok(first) };
    let best_route = beam::search(board, &estimate, from, &budget.part(4));
    let most = best_route.as_ref().map(Route::len);
    watch(Bounds { least, most });
    let (end, states) =
        guided::search(board, &estimate, from, most.map_or(usize::MAX, |most| most - 1), budget);
    let end = match end {
        End::Exhausted => best_route.map_or(End::Exhausted, End::Found),
        End::Spent { lower_bound, .. } => End::Spent { lower_bound: lower_bound.max(least), best_route },
        found => found,
    };
    Ok((end, states))
}

pub(super) fn par(maze: &Maze, budget: &Budget) -> Result<Option<usize>, Spent> {
    if maze.is_wall(maze.start().cell) {
        return Ok(None);
    }
    let board = Board::lean(maze);
    let estimate = Estimate::new(&board, maze.start().held.keys, budget)?;
    guided::search(&board, &estimate, maze.start(), usize::MAX, budget).0.moves()
}

//! Exact searches for a maze with any tiles, over the whole state: cell, keys, coins and tolls, and gates.
//!
//! Here a move may not be walked back and a key may do harm, so none of the classic shortcuts hold.
//! `bfs` and `guided` find one shortest route. `chart` finds the moves left from every state, for the coach.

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

use super::{Budget, End, Engine, Outcome, Search, Spent};
use crate::maze::{Maze, Route, State};

pub(super) fn search(maze: &Maze, from: State, engine: Engine, budget: &Budget) -> Search {
    let name = if engine == Engine::Bfs { "bfs" } else { "guided" };
    if let Some(why) = super::solvable::plain_obstacle(maze) {
        return Search { outcome: Outcome::Unsolvable(why), engine: name, states: 0 };
    }
    let board = Board::lean(maze);
    let (end, states) = match engine {
        _ if maze.is_won(from) => (End::Found(Route::default()), 1),
        Engine::Bfs => bfs::search(&board, from, budget),
        Engine::Auto => match Estimate::new(&board, from.held.keys, budget) {
            Ok(estimate) => guided::search(&board, &estimate, from, usize::MAX, budget),
            Err(Spent) => (End::Spent { lower_bound: 1 }, 0),
        },
    };
    let outcome = match end {
        End::Found(route) => Outcome::Solved(route),
        End::Exhausted => Outcome::Unsolvable(Lack::at(maze, from, budget).explain(maze)),
        End::Spent { lower_bound } => Outcome::Undecided { best_route: None, lower_bound },
    };
    Search { outcome, engine: name, states }
}

pub(super) fn par(maze: &Maze, budget: &Budget) -> Result<Option<usize>, Spent> {
    if maze.is_wall(maze.start().cell) {
        return Ok(None);
    }
    let board = Board::lean(maze);
    let estimate = Estimate::new(&board, maze.start().held.keys, budget)?;
    guided::search(&board, &estimate, maze.start(), usize::MAX, budget).0.moves()
}

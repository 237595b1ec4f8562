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

use board::Board;
pub use charted::{Charted, Charts};
pub use lack::{Lack, reachable};
pub use rambler::Rambler;

use super::{Budget, End, Engine, Outcome, Search, Spent};
use crate::maze::{Cell, Maze, Route, State, Tile};

pub(super) fn search(maze: &Maze, from: State, engine: Engine, budget: &Budget) -> Search {
    let name = if engine == Engine::Bfs { "bfs" } else { "guided" };
    if let Some(why) = super::solvable::plain_obstacle(maze) {
        return Search { outcome: Outcome::Unsolvable(why), engine: name, states: 0 };
    }
    let board = Board::lean(maze, |_, _| false);
    let (end, states) = match engine {
        _ if maze.is_won(from) => (End::Found(Route::default()), 1),
        Engine::Bfs => bfs::search(&board, from, budget),
        Engine::Auto => guided::search(&board, from, usize::MAX, budget),
    };
    let outcome = match end {
        End::Found(route) => Outcome::Solved(route),
        End::Exhausted => Outcome::Unsolvable(Lack::at(maze, from, budget).explain(maze)),
        End::Spent { lower_bound } => Outcome::Undecided { best_route: None, lower_bound },
    };
    Search { outcome, engine: name, states }
}

/// The fewest moves that would win if some tiles other than keys were floor, unless that is over `most`.
pub fn moves_with_floor(
    maze: &Maze,
    from: State,
    is_floor: impl Fn(Cell, Tile) -> bool,
    most: usize,
    budget: &Budget,
) -> Result<Option<usize>, Spent> {
    match guided::search(&Board::lean(maze, is_floor), from, most, budget).0 {
        End::Found(route) => Ok(Some(route.len())),
        End::Exhausted => Ok(None),
        End::Spent { .. } => Err(Spent),
    }
}

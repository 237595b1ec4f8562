//! Why a maze can't be won, which keys a win needs, which cells can be reached, and whether a player is shut in.

use std::time::Duration;

use super::{
    Budget, BudgetExceeded, Outcome, Unsolvable,
    classic::{FlatMaze, FloodFill},
    general, leg_search, solve,
};
use crate::maze::{Grid, Key, KeySet, Maze, State, Tile};

/// Why the maze can't be won, if that can be proved in a moment.
pub fn why_unsolvable(maze: &Maze) -> Option<Unsolvable> {
    if maze.is_classic() {
        return FloodFill::blocked_by_walls_and_locks(maze);
    }
    match solve(maze, &Budget::default().at_most(Duration::from_millis(250))) {
        Outcome::Unsolvable(why) => Some(why),
        Outcome::Solved(_) | Outcome::Undecided { .. } => None,
    }
}

/// The keys that are proved not to be needed: the goal doesn't ask for them, and there is a way without them.
pub fn optional_keys(maze: &Maze, budget: &Budget) -> KeySet {
    let is_spare = |&key: &Key| {
        let without = maze.replacing(Tile::Key(key), Tile::Floor);
        match FlatMaze::of(&without) {
            Some(flat) => FloodFill::over(&flat).wins,
            None => solve(&without, budget).par().is_some(),
        }
    };
    maze.keys().minus(maze.required()).iter().filter(is_spare).collect()
}

/// The cells that can ever be entered, in a maze that can't be won.
pub fn reachable(maze: &Maze, budget: &Budget) -> Result<Grid<bool>, BudgetExceeded> {
    match FlatMaze::of(maze) {
        Some(flat) => Ok(FloodFill::reachable(&flat)),
        None => general::reachable(maze, budget),
    }
}

/// Whether the level is not won and no new key, coin, toll or win can be reached from `state`, as a player can see.
pub fn is_stranded(maze: &Maze, state: State) -> bool {
    !maze.is_won(state) && leg_search(maze).nearest(state).is_empty()
}

//! What can be reached and what is needed, for any maze.

use std::time::Duration;

use super::{Budget, BudgetExceeded, ClassicMaze, FloodFill, Outcome, Unsolvable, general};
use crate::maze::{Grid, Key, KeySet, Kind, Maze, Tile};

/// Why walls and locks alone keep the maze from being won, if they do. It takes linear time, and for a
/// classic maze there is no other reason. Any route of another maze could also be walked over plain floor.
pub(super) fn plain_obstacle(maze: &Maze) -> Option<Unsolvable> {
    FloodFill::obstacle(ClassicMaze::of(&maze.without(&Kind::ALL))?)
}

/// Why the maze can't be won, if that can be proved in a moment.
pub fn obstacle(maze: &Maze) -> Option<Unsolvable> {
    if maze.is_classic() {
        return plain_obstacle(maze);
    }
    match super::solve(maze, &Budget::default().at_most(Duration::from_millis(250))) {
        Outcome::Unsolvable(why) => Some(why),
        Outcome::Solved(_) | Outcome::Undecided { .. } => None,
    }
}

/// The keys that are proved not to be needed: the goal doesn't ask for them, and there is a way without them.
pub fn optional_keys(maze: &Maze, budget: &Budget) -> KeySet {
    let is_spare = |&key: &Key| {
        let without = maze.replacing(Tile::Key(key), Tile::Floor);
        match ClassicMaze::of(&without) {
            Some(classic) => FloodFill::obstacle(classic).is_none(),
            None => super::solve(&without, budget).par().is_some(),
        }
    };
    maze.keys().minus(maze.required()).iter().filter(is_spare).collect()
}

/// The cells that can ever be entered, in a maze that can't be won.
pub fn reachable(maze: &Maze, budget: &Budget) -> Result<Grid<bool>, BudgetExceeded> {
    match ClassicMaze::of(maze) {
        Some(classic) => Ok(FloodFill::reachable(classic)),
        None => general::reachable(maze, budget),
    }
}

//! Solves many variants of one maze, each with some tiles changed, with one shared heuristic.

use super::{astar, heuristic::Heuristic, indexed_maze::IndexedMaze};
use crate::{
    maze::{Cell, Maze, State, Tile},
    solver::{Budget, BudgetExceeded},
};

pub struct RepeatedSolver<'m> {
    maze: &'m Maze,
    from: State,
    /// Never overestimates for any change that [`Self::moves`] allows, so it is worked out once.
    heuristic: Heuristic,
}

impl<'m> RepeatedSolver<'m> {
    pub fn new(maze: &'m Maze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        Ok(Self { maze, from, heuristic: Heuristic::loose(maze, from.held.keys, budget)? })
    }

    /// The fewest moves that win with `change` applied, or `None` if that is over `most`. `change` may make
    /// floor of any tile but a wall or a key, and a wall of a lock or a toll.
    pub fn moves(
        &self,
        change: impl Fn(Cell, Tile) -> Tile,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<usize>, BudgetExceeded> {
        let indexed = IndexedMaze::changed(self.maze, change);
        astar::search(&indexed, &self.heuristic, self.from, most, budget).0.moves()
    }
}

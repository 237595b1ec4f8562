//! What a maze would take with some of its tiles changed, for many such changes in a row.

use super::{board::IndexedMaze, estimate::Heuristic, guided};
use crate::{
    maze::{Cell, Maze, State, Tile},
    solver::{Budget, BudgetExceeded},
};

pub struct RepeatedSolver<'m> {
    maze: &'m Maze,
    from: State,
    /// It holds for every change, so it is worked out once.
    estimate: Heuristic,
}

impl<'m> RepeatedSolver<'m> {
    pub fn new(maze: &'m Maze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        Ok(Self { maze, from, estimate: Heuristic::loose(maze, from.held.keys, budget)? })
    }

    /// The fewest moves that would win, unless that is over `most`. `change` may make floor of any tile but a
    /// wall or a key, and a wall of a lock or a toll.
    pub fn moves(
        &self,
        change: impl Fn(Cell, Tile) -> Tile,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<usize>, BudgetExceeded> {
        let board = IndexedMaze::changed(self.maze, change);
        guided::search(&board, &self.estimate, self.from, most, budget).0.moves()
    }
}

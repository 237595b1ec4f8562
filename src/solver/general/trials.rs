//! What a maze would take with some of its tiles changed, for many such changes in a row.

use super::{board::Board, estimate::Estimate, guided};
use crate::{
    maze::{Cell, Maze, State, Tile},
    solver::{Budget, Spent},
};

pub struct Trials<'m> {
    maze: &'m Maze,
    from: State,
    /// It holds for every change, so it is worked out once.
    estimate: Estimate,
}

impl<'m> Trials<'m> {
    pub fn new(maze: &'m Maze, from: State, budget: &Budget) -> Result<Self, Spent> {
        Ok(Self { maze, from, estimate: Estimate::loose(maze, from.held.keys, budget)? })
    }

    /// The fewest moves that would win, unless that is over `most`. `change` may make floor of any tile but a
    /// wall or a key, and a wall of a lock or a toll.
    pub fn moves(
        &self,
        change: impl Fn(Cell, Tile) -> Tile,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<usize>, Spent> {
        let board = Board::changed(self.maze, change);
        guided::search(&board, &self.estimate, self.from, most, budget).0.moves()
    }
}

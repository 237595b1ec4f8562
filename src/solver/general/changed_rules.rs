//! Solves a maze with the rules changed at one cell, which is how a twist is proved.

use super::{astar, heuristic::Heuristic, indexed_maze::IndexedMaze};
use crate::{
    maze::{Cell, Maze, State, Tile},
    solver::{Budget, BudgetExceeded},
};

/// Searches from one state. Neither change of the rules adds a way between two cells, so one heuristic serves all.
pub struct ChangedRules<'m> {
    indexed: IndexedMaze<'m>,
    heuristic: Heuristic,
    from: State,
}

impl<'m> ChangedRules<'m> {
    pub fn new(maze: &'m Maze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let indexed = IndexedMaze::reduced(maze);
        Ok(Self { heuristic: Heuristic::new(&indexed, from.held.keys, budget)?, indexed, from })
    }

    /// Whether the maze can be won when no slide may end against the piece on `cell`.
    pub fn has_win_without_braking(&self, cell: Cell, budget: &Budget) -> Result<bool, BudgetExceeded> {
        let Self { indexed, heuristic, from } = self;
        let piece = indexed.pos(cell);
        let step = |pos, held, direction| {
            Some(indexed.step(pos, held, direction))
                .filter(|&(to, _)| indexed.tile(to) != Tile::Ice || indexed.beside(to, direction) != piece)
        };
        Ok(astar::fewest_moves(indexed, heuristic, *from, usize::MAX, step, budget)?.is_some())
    }

    /// The fewest moves that win when the player may also step on `cell` and leave its piece as it is. `None` if that
    /// is over `most`.
    pub fn moves_with_stepping_over(
        &self,
        cell: Cell,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<usize>, BudgetExceeded> {
        let Self { indexed, heuristic, from } = self;
        let piece = indexed.pos(cell);
        let step = |pos, held, direction| {
            let (to, after) = indexed.step(pos, held, direction);
            std::iter::once((to, after)).chain((to == piece).then_some((to, held)))
        };
        astar::fewest_moves(indexed, heuristic, *from, most, step, budget)
    }
}

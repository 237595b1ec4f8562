//! The way to a cell that was pointed at.

use std::collections::VecDeque;

use crate::maze::{Cell, Direction, Maze, Route, State, Trail};

/// A shortest walk with what is held at `from`. It passes over keys without counting on them, but not over
/// an exit that would end the level on the way.
pub fn way_to(maze: &Maze, from: State, to: Cell) -> Option<Trail> {
    let mut came_by = maze.terrain().map(|_| None::<(Cell, Direction)>);
    let mut queue = VecDeque::from([from.cell]);
    while to != from.cell && came_by.get(to)?.is_none() {
        for step in maze.steps(State { cell: queue.pop_front()?, ..from }) {
            if step.to.cell != from.cell && came_by.get(step.to.cell) == Some(None) {
                came_by.set(step.to.cell, Some((step.from, step.direction)));
                queue.push_back(step.to.cell);
            }
        }
    }
    let back = |cell: Cell| came_by.get(cell).flatten();
    let mut moves: Vec<Direction> =
        std::iter::successors(back(to), |&(cell, _)| back(cell)).map(|(_, direction)| direction).collect();
    moves.reverse();
    Some(maze.follow(from, &Route(moves)))
}

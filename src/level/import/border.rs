//! Finding the openings in a wall that runs around a grid.

use crate::maze::{Cell, Grid};

/// The cells of the border that are not wall, in reading order. `None` unless a wall runs all around the grid, with
/// at most two such gaps and none in a corner, and with at least one cell inside it.
pub fn openings<T: Copy>(grid: &Grid<T>, is_wall: impl Fn(T) -> bool) -> Option<Vec<Cell>> {
    let last = grid.last_cell();
    let sides = |cell: Cell| {
        usize::from([0, last.row].contains(&cell.row)) + usize::from([0, last.col].contains(&cell.col))
    };
    let open = grid.iter().filter(|&(cell, content)| sides(cell) > 0 && !is_wall(content));
    let open: Vec<Cell> = open.map(|(cell, _)| cell).take(3).collect();
    let has_inside = last.row >= 2 && last.col >= 2;
    (has_inside && open.len() <= 2 && open.iter().all(|&cell| sides(cell) == 1)).then_some(open)
}

//! The cells that the line and fill tools cover.

use crate::maze::{Cell, Grid};

/// The cells from `from` to `to`, with no diagonal step, so a line of floor can be walked and a wall has no gaps.
pub fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let rows = i64::from(to.row - from.row);
    let cols = i64::from(to.col - from.col);
    let mut cells = vec![from];
    let mut down = 0;
    let mut across = 0;
    while down < rows.abs() || across < cols.abs() {
        if (2 * across + 1) * rows.abs() < (2 * down + 1) * cols.abs() {
            across += 1;
        } else {
            down += 1;
        }
        cells.push(from.shifted((down * rows.signum()) as i32, (across * cols.signum()) as i32));
    }
    cells
}

/// The cells joined to `from` that hold the same tile.
pub fn region(grid: &Grid, from: Cell) -> Vec<Cell> {
    let mut open = grid.map(|tile| Some(tile) == grid.get(from));
    let mut cells = Vec::new();
    let mut stack = vec![from];
    while let Some(cell) = stack.pop() {
        if open.get(cell) == Some(true) {
            open.set(cell, false);
            cells.push(cell);
            stack.extend(cell.neighbours());
        }
    }
    cells
}

//! The cells that the line tool covers.

use crate::maze::Cell;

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

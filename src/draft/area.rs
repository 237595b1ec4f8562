//! A rectangle of cells: a selection, or a shape to paint.

use crate::maze::{Cell, Grid};

/// `first` is the top left cell and `last` the bottom right cell. Both are part of the area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            first: Cell::new(a.row.min(b.row), a.col.min(b.col)),
            last: Cell::new(a.row.max(b.row), a.col.max(b.col)),
        }
    }

    /// The area that `grid` covers when its top left corner is at `first`.
    pub fn of(grid: &Grid, first: Cell) -> Self {
        Self { first, last: grid.last_cell().shifted(first.row, first.col) }
    }

    pub fn width(self) -> usize {
        (self.last.col - self.first.col + 1) as usize
    }

    pub fn height(self) -> usize {
        (self.last.row - self.first.row + 1) as usize
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.including(cell) == self
    }

    /// The smallest area that holds this area and `cell`.
    pub fn including(self, cell: Cell) -> Self {
        Self { first: Self::between(self.first, cell).first, last: Self::between(self.last, cell).last }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first.row..=self.last.row)
            .flat_map(move |row| (self.first.col..=self.last.col).map(move |col| Cell::new(row, col)))
    }

    pub fn outline(self) -> impl Iterator<Item = Cell> {
        self.cells().filter(move |&cell| cell.neighbours().iter().any(|&next| !self.contains(next)))
    }
}

//! A rectangle of values, one a cell.

use serde::{Deserialize, Serialize};

use super::{Cell, Tile};

/// The most rows, and the most columns, that a level may have.
pub const MAX_SIDE: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid<T = Tile> {
    width: usize,
    height: usize,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(width: usize, height: usize, value: T) -> Self {
        Self { width, height, values: vec![value; width * height] }
    }

    pub fn from_fn(width: usize, height: usize, value: impl FnMut(Cell) -> T) -> Self {
        Self { width, height, values: cells(width, height).map(value).collect() }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn area(&self) -> usize {
        self.values.len()
    }

    /// The bottom right cell.
    pub fn last_cell(&self) -> Cell {
        Cell::new(self.height as i32 - 1, self.width as i32 - 1)
    }

    /// The cell of the grid that is nearest to `cell`.
    pub fn clamp(&self, cell: Cell) -> Cell {
        let last = self.last_cell();
        Cell::new(cell.row.clamp(0, last.row), cell.col.clamp(0, last.col))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (cell.row as usize) < self.height && (cell.col as usize) < self.width
    }

    pub fn get(&self, cell: Cell) -> Option<T> {
        self.contains(cell).then(|| self.values[cell.row as usize * self.width + cell.col as usize])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, cell: Cell, value: T) {
        if self.contains(cell) {
            self.values[cell.row as usize * self.width + cell.col as usize] = value;
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.width.max(1))
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> + '_ {
        cells(self.width, self.height).zip(self.values.iter().copied())
    }

    pub fn map<U: Copy>(&self, mut change: impl FnMut(T) -> U) -> Grid<U> {
        let values = self.values.iter().map(|&value| change(value)).collect();
        Grid { width: self.width, height: self.height, values }
    }
}

fn cells(width: usize, height: usize) -> impl Iterator<Item = Cell> {
    (0..height as i32).flat_map(move |row| (0..width as i32).map(move |col| Cell::new(row, col)))
}

impl Grid {
    /// The inverse of [`Self::text_rows`]. `None` unless the rows have one length and hold only tiles.
    pub fn from_rows<'t>(rows: impl IntoIterator<Item = &'t str>) -> Option<Self> {
        let tiles = |row: &str| row.chars().map(Tile::from_char).collect::<Option<Vec<Tile>>>();
        let rows: Vec<Vec<Tile>> = rows.into_iter().map(tiles).collect::<Option<_>>()?;
        let width = rows.first()?.len();
        let is_whole = width > 0 && rows.iter().all(|row| row.len() == width);
        is_whole.then(|| Self { width, height: rows.len(), values: rows.concat() })
    }

    /// Everything outside the grid is wall.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.get(cell).unwrap_or(Tile::Wall)
    }

    pub fn find(&self, wanted: Tile) -> impl Iterator<Item = Cell> + '_ {
        self.iter().filter(move |&(_, tile)| tile == wanted).map(|(cell, _)| cell)
    }

    /// The cells joined to `from` that hold the same tile, in reading order.
    pub fn region(&self, from: Cell) -> Vec<Cell> {
        let mut open = self.map(|tile| Some(tile) == self.get(from));
        let mut cells = Vec::new();
        let mut stack = vec![from];
        while let Some(cell) = stack.pop() {
            if open.get(cell) == Some(true) {
                open.set(cell, false);
                cells.push(cell);
                stack.extend(cell.neighbours());
            }
        }
        cells.sort_unstable();
        cells
    }

    /// The cells of each piece, in reading order. Connected ice is one piece, and so is every other tile but wall and
    /// floor.
    pub fn pieces(&self) -> impl Iterator<Item = Vec<Cell>> + '_ {
        let mut is_listed = self.map(|tile| matches!(tile, Tile::Wall | Tile::Floor));
        self.iter().filter_map(move |(cell, tile)| {
            if is_listed.get(cell)? {
                return None;
            }
            let piece = if tile == Tile::Ice { self.region(cell) } else { vec![cell] };
            piece.iter().for_each(|&cell| is_listed.set(cell, true));
            Some(piece)
        })
    }

    pub fn text_rows(&self) -> Vec<String> {
        self.rows().map(|row| row.iter().map(|tile| tile.to_char()).collect()).collect()
    }
}

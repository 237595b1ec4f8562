//! Edits of whole areas: copying, pasting, moving, turning, resizing and cropping.

use super::{Area, Draft};
use crate::{
    level::Sheet,
    maze::{Cell, Direction, Grid, MAX_SIDE, Tile},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    FlipAcross,
    FlipOver,
    Clockwise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level can be at most {MAX_SIDE} × {MAX_SIDE} tiles")]
pub struct TooLarge;

impl Draft {
    pub fn whole(&self) -> Area {
        Area::of(self.tiles(), Cell::default())
    }

    /// What lies outside the grid is copied as floor.
    pub fn copy(&self, area: Area) -> Grid {
        let tile = |cell: Cell| {
            self.tiles().get(cell.shifted(area.first.row, area.first.col)).unwrap_or(Tile::Floor)
        };
        Grid::from_fn(area.width(), area.height(), tile)
    }

    /// Adds to the stroke under way.
    pub fn erase(&mut self, area: Area) {
        area.cells().for_each(|cell| self.paint(cell, Tile::Floor));
    }

    /// Adds to the stroke under way. The area stops at the edge, and its new place is returned.
    pub fn shift(&mut self, area: Area, rows: i32, cols: i32) -> Area {
        let (piece, last) = (self.copy(area), self.tiles().last_cell());
        let rows = rows.min(last.row - area.last.row).max(-area.first.row);
        let cols = cols.min(last.col - area.last.col).max(-area.first.col);
        if (rows, cols) != (0, 0) {
            self.erase(area);
        }
        self.stamp(&piece, area.first.shifted(rows, cols))
    }

    /// One step. The grid grows to hold the piece, so that none of it is lost.
    pub fn paste(&mut self, piece: &Grid, at: Cell) -> Result<Area, TooLarge> {
        self.exchange(None, piece, at)
    }

    /// One step. Turning the whole grid turns its shape too.
    pub fn turn(&mut self, area: Area, turn: Turn) -> Result<Area, TooLarge> {
        let old = self.copy(area);
        let (width, height, last) = (old.width(), old.height(), old.last_cell());
        let piece = match turn {
            Turn::FlipAcross => {
                Grid::from_fn(width, height, |cell| old.tile(Cell::new(cell.row, last.col - cell.col)))
            }
            Turn::FlipOver => {
                Grid::from_fn(width, height, |cell| old.tile(Cell::new(last.row - cell.row, cell.col)))
            }
            Turn::Clockwise => {
                Grid::from_fn(height, width, |cell| old.tile(Cell::new(last.row - cell.col, cell.row)))
            }
        };
        if area == self.whole() {
            self.replace_tiles(piece);
            return Ok(self.whole());
        }
        self.exchange(Some(area), &piece, area.first)
    }

    /// Adds rows or columns of floor on one side, or takes them away. The last one stays.
    pub fn resize(&mut self, side: Direction, by: i32) -> Result<(), TooLarge> {
        let Area { mut first, mut last } = self.whole();
        match side {
            Direction::Up => first.row = (first.row - by).min(last.row),
            Direction::Left => first.col = (first.col - by).min(last.col),
            Direction::Down => last.row = (last.row + by).max(first.row),
            Direction::Right => last.col = (last.col + by).max(first.col),
        }
        let tiles = self.frame(Area { first, last })?;
        self.replace_tiles(tiles);
        Ok(())
    }

    /// Cuts away the empty floor around everything drawn; if there is none, the solid wall around it.
    pub fn crop(&mut self) {
        let around = |margin: Tile| {
            let mut cells = self.tiles().iter().filter(|&(_, tile)| tile != margin).map(|(cell, _)| cell);
            cells.next().map(|first| cells.fold(Area::between(first, first), Area::including))
        };
        let content =
            [Tile::Floor, Tile::Wall].into_iter().filter_map(around).find(|&area| area != self.whole());
        if let Some(content) = content {
            self.replace_tiles(self.copy(content));
        }
    }

    fn exchange(&mut self, old: Option<Area>, piece: &Grid, at: Cell) -> Result<Area, TooLarge> {
        self.end_stroke();
        let needed = self.whole().including(Area::of(piece, at).last);
        let put = |draft: &mut Self| {
            old.into_iter().for_each(|old| draft.erase(old));
            draft.stamp(piece, at);
            draft.end_stroke();
        };
        if needed == self.whole() {
            put(self);
        } else {
            let mut grown =
                Self::new(Sheet { details: self.sheet.details.clone(), tiles: self.frame(needed)? });
            put(&mut grown);
            self.replace(grown.sheet);
        }
        Ok(Area::of(piece, at))
    }

    fn stamp(&mut self, piece: &Grid, at: Cell) -> Area {
        piece.iter().for_each(|(cell, tile)| self.paint(cell.shifted(at.row, at.col), tile));
        Area::of(piece, at)
    }

    fn frame(&self, area: Area) -> Result<Grid, TooLarge> {
        if area.width().max(area.height()) > MAX_SIDE { Err(TooLarge) } else { Ok(self.copy(area)) }
    }

    fn replace_tiles(&mut self, tiles: Grid) {
        self.replace(Sheet { details: self.sheet.details.clone(), tiles });
    }
}

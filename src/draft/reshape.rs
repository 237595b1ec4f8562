//! Edits of the grid's shape: flipping, rotating, resizing and cropping.

use super::{Area, Draft};
use crate::{
    level::RawLevel,
    maze::{Cell, Direction, Grid, MAX_SIDE, Tile},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GridTransform {
    FlipHorizontal,
    FlipVertical,
    RotateClockwise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level can be at most {MAX_SIDE} × {MAX_SIDE} tiles")]
pub struct TooLarge;

impl TooLarge {
    pub(super) fn check(area: Area) -> Result<(), Self> {
        if area.width().max(area.height()) > MAX_SIDE { Err(Self) } else { Ok(()) }
    }
}

impl GridTransform {
    pub fn apply(self, old: &Grid) -> Grid {
        let (width, height) = if self == Self::RotateClockwise {
            (old.height(), old.width())
        } else {
            (old.width(), old.height())
        };
        let mut new = Grid::filled(width, height, Tile::Floor);
        for (cell, tile) in old.iter() {
            new.set(self.of_cell(cell, old.last_cell()), self.of_tile(tile));
        }
        new
    }

    /// Where `cell` ends up, in a grid whose bottom right cell is `last`.
    pub(super) fn of_cell(self, cell: Cell, last: Cell) -> Cell {
        match self {
            Self::FlipHorizontal => Cell::new(cell.row, last.col - cell.col),
            Self::FlipVertical => Cell::new(last.row - cell.row, cell.col),
            Self::RotateClockwise => Cell::new(cell.col, last.row - cell.row),
        }
    }

    pub(super) fn of_tile(self, tile: Tile) -> Tile {
        let Tile::Arrow(direction) = tile else { return tile };
        Tile::Arrow(match (self, direction) {
            (Self::RotateClockwise, _) => direction.clockwise(),
            (Self::FlipHorizontal, Direction::Left | Direction::Right)
            | (Self::FlipVertical, Direction::Up | Direction::Down) => direction.opposite(),
            (Self::FlipHorizontal | Self::FlipVertical, _) => direction,
        })
    }
}

impl Draft {
    pub fn bounds(&self) -> Area {
        Area::of(self.tiles(), Cell::default())
    }

    /// The tiles in `area`. Cells outside the grid are copied as floor.
    pub fn copy(&self, area: Area) -> Grid {
        let tile = |cell: Cell| {
            self.tiles().get(cell.shifted(area.first.row, area.first.col)).unwrap_or(Tile::Floor)
        };
        Grid::from_fn(area.width(), area.height(), tile)
    }

    /// Adds rows or columns of floor on one side, or removes them if `by` is negative. One row or column always stays.
    /// Returns the new grid as an area of the old.
    pub fn resize(&mut self, side: Direction, by: i32) -> Result<Area, TooLarge> {
        self.end_stroke();
        let Area { mut first, mut last } = self.bounds();
        match side {
            Direction::Up => first.row = (first.row - by).min(last.row),
            Direction::Left => first.col = (first.col - by).min(last.col),
            Direction::Down => last.row = (last.row + by).max(first.row),
            Direction::Right => last.col = (last.col + by).max(first.col),
        }
        TooLarge::check(Area { first, last })?;
        self.replace_tiles(self.copy(Area { first, last }));
        Ok(Area { first, last })
    }

    /// Cuts away the empty floor around everything drawn; if there is none, the solid wall around it. Returns the area
    /// that is kept.
    pub fn crop(&mut self) -> Area {
        let around = |margin: Tile| {
            let mut cells = self.tiles().iter().filter(|&(_, tile)| tile != margin).map(|(cell, _)| cell);
            cells.next().map(|first| cells.fold(Area::between(first, first), Area::including))
        };
        let content =
            [Tile::Floor, Tile::Wall].into_iter().filter_map(around).find(|&area| area != self.bounds());
        let kept = content.unwrap_or(self.bounds());
        self.replace_tiles(self.copy(kept));
        kept
    }

    pub(super) fn replace_tiles(&mut self, tiles: Grid) {
        self.replace(RawLevel { details: self.level.details.clone(), tiles });
    }
}

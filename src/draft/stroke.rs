//! Painting a draft's tiles. A stroke is all that is painted until it ends, and is undone as one step. A floating block
//! is a pasted or lifted block of tiles that can still be moved.

use super::{Draft, history::Edit};
use crate::{
    level::RawLevel,
    maze::{Cell, Tile},
};

impl Draft {
    /// Adds a tile to the stroke under way, after putting down any floating block. Painting a start removes the old
    /// start.
    pub fn paint(&mut self, cell: Cell, tile: Tile) {
        if self.floating.is_some() {
            self.end_stroke();
        }
        self.add_to_stroke(cell, tile);
    }

    pub fn paint_all(&mut self, changes: impl IntoIterator<Item = (Cell, Tile)>) {
        for (cell, tile) in changes {
            self.paint(cell, tile);
        }
    }

    /// The level without the stroke under way.
    pub fn before_stroke(&self) -> RawLevel {
        let mut level = self.level.clone();
        for &(cell, tile) in self.stroke.iter().rev() {
            level.tiles.set(cell, tile);
        }
        level
    }

    pub(super) fn add_to_stroke(&mut self, cell: Cell, tile: Tile) {
        if self.tiles().get(cell).is_none_or(|old| old == tile) {
            return;
        }
        if let Some(start) = self.start.filter(|_| tile == Tile::Start) {
            self.add_to_stroke(start, Tile::Floor);
        }
        let old = self.set_tile(cell, tile);
        self.stroke.push((cell, old));
    }

    /// Makes the stroke under way, or the floating block, one undo step.
    pub fn end_stroke(&mut self) {
        self.put_down();
        if !self.stroke.is_empty() {
            let stroke = std::mem::take(&mut self.stroke);
            self.record(Edit::Tiles(stroke));
        }
    }

    /// Discards the stroke under way, or the floating block, and leaves no undo step.
    pub fn cancel_stroke(&mut self) {
        self.revert_stroke();
        self.floating = None;
        if let Some(inverse) = self.undo_growth.take() {
            self.apply(inverse);
        }
    }

    pub(super) fn revert_stroke(&mut self) {
        let stroke = std::mem::take(&mut self.stroke);
        self.apply(Edit::Tiles(stroke));
    }
}

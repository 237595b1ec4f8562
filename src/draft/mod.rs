//! A level being edited: strokes of paint, changes of shape and of details, and unlimited undo.

mod area;
mod floating;
mod held_piece;
mod history;
mod mirror;
mod reshape;
mod shapes;
mod stroke;
#[cfg(test)]
mod tests;
mod tools;

pub use area::Area;
pub use held_piece::{HeldPiece, edited, is_piece};
pub use mirror::{Mirror, is_mirrored};
pub use reshape::{GridTransform, TooLarge};
pub use tools::{Tool, Tools};

use crate::{
    level::{LevelDetails, RawLevel},
    maze::{Cell, Grid, Key, KeySet, Tile},
};
use history::{DraftId, Edit};

/// The cells that have changed since the last [`Draft::take_changes`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DraftChanges {
    Cells(Vec<Cell>),
    Everything,
}

/// A level in the editor, which need not be valid yet, with its undo history.
#[derive(Clone, Debug)]
pub struct Draft {
    level: RawLevel,
    /// Each undo or redo step is an edit, and the `version` that applying it leads to.
    undo: Vec<(Edit, u64)>,
    redo: Vec<(Edit, u64)>,
    /// The tiles that the stroke under way has painted over. A stroke is all the painting that is undone as one step.
    stroke: Vec<(Cell, Tile)>,
    /// A pasted or lifted block of tiles that can still be moved. While it floats, `stroke` holds the tiles it
    /// replaced.
    floating: Option<floating::FloatingSelection>,
    /// The edit that shrinks the grid again, if it grew to hold the floating block.
    undo_growth: Option<Edit>,
    /// Identifies the present content. Undo brings an old version back.
    version: u64,
    id: DraftId,
    /// Grows with every change, including an undo.
    revision: u64,
    changes: DraftChanges,
    /// The start's cell. Like `counts`, it is updated as tiles change, so that no stroke has to scan the grid.
    start: Option<Cell>,
    /// How many tiles of each sort there are, indexed by the tile's character.
    counts: [u32; 128],
}

impl Draft {
    pub fn new(level: RawLevel) -> Self {
        let mut draft = Self {
            level,
            undo: Vec::new(),
            redo: Vec::new(),
            stroke: Vec::new(),
            floating: None,
            undo_growth: None,
            version: 0,
            id: DraftId { number: 0, saved: Some(0) },
            revision: 0,
            changes: DraftChanges::Everything,
            start: None,
            counts: [0; 128],
        };
        draft.recount();
        draft
    }

    /// The empty grid that a new level begins as.
    pub fn blank_level(name: String) -> RawLevel {
        RawLevel {
            details: LevelDetails { name, ..LevelDetails::default() },
            tiles: Grid::filled(11, 9, Tile::Floor),
        }
    }

    pub fn raw_level(&self) -> &RawLevel {
        &self.level
    }

    pub fn tiles(&self) -> &Grid {
        &self.level.tiles
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn take_changes(&mut self) -> DraftChanges {
        std::mem::replace(&mut self.changes, DraftChanges::Cells(Vec::new()))
    }

    fn count(&self, tile: Tile) -> usize {
        self.counts[tile.to_char() as usize] as usize
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.count(tile) > 0
    }

    /// How many tiles are neither wall nor floor.
    pub fn piece_count(&self) -> usize {
        self.tiles().area() - self.count(Tile::Wall) - self.count(Tile::Floor)
    }

    /// The key, lock or shutter `kind`, with the letter to offer the designer: a letter in use that has no such tile
    /// yet, or else the next unused letter. Any other tile is returned as it is.
    pub fn with_next_letter(&self, kind: Tile) -> Tile {
        let used: KeySet =
            Key::all().filter(|&key| self.has(Tile::Key(key)) || self.has(Tile::Lock(key))).collect();
        let letters = used.iter().chain(KeySet::ALL.minus(used).iter());
        letters.filter_map(|key| kind.with_letter(key)).find(|&tile| !self.has(tile)).unwrap_or(kind)
    }

    /// Returns the tile that was there.
    fn set_tile(&mut self, cell: Cell, tile: Tile) -> Tile {
        let old = self.level.tiles.tile(cell);
        self.level.tiles.set(cell, tile);
        self.counts[old.to_char() as usize] -= 1;
        self.counts[tile.to_char() as usize] += 1;
        self.start = if tile == Tile::Start { Some(cell) } else { self.start.filter(|&start| start != cell) };
        self.revision += 1;
        if let DraftChanges::Cells(cells) = &mut self.changes {
            cells.push(cell);
        }
        old
    }

    fn recount(&mut self) {
        self.counts = [0; 128];
        for (_, tile) in self.level.tiles.iter() {
            self.counts[tile.to_char() as usize] += 1;
        }
        self.start = self.level.tiles.find(Tile::Start).next();
    }
}

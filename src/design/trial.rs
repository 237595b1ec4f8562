//! The editor's what-if map: the figures that a level would have with a piece put on each of its cells.

use serde::{Deserialize, Serialize};

use super::LevelFigures;
use crate::{
    draft::{HeldPiece, Mirror, edited},
    level::RawLevel,
    maze::Cell,
    solver::Budget,
};

/// A level, and a piece to try on its cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacementTrial {
    pub level: RawLevel,
    pub piece: HeldPiece,
    pub mirror: Mirror,
}

impl PlacementTrial {
    /// Every cell of the level, in order of distance from `first`.
    pub fn cells_around(&self, first: Cell) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.level.tiles.iter().map(|(cell, _)| cell).collect();
        cells.sort_by_key(|cell| cell.row.abs_diff(first.row).max(cell.col.abs_diff(first.col)));
        cells
    }

    /// The level's figures with the piece on `cell`, or `None` if a new tile there would change nothing.
    pub fn at(&self, cell: Cell, budget: &Budget) -> Option<LevelFigures> {
        let RawLevel { tiles, details } = &self.level;
        let after = edited(tiles, &self.piece.changes(tiles, cell, self.mirror));
        (after != *tiles || self.piece == HeldPiece::Lifted(cell))
            .then(|| LevelFigures::of(&after, details.goal, budget))
    }
}

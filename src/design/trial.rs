//! What if the thing in hand were put here?

use serde::{Deserialize, Serialize};

use super::LevelFigures;
use crate::{
    draft::{HeldPiece, Mirror, edited},
    level::RawLevel,
    maze::Cell,
    solver::Budget,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacementTrial {
    pub sheet: RawLevel,
    pub hand: HeldPiece,
    pub mirror: Mirror,
}

impl PlacementTrial {
    /// Every cell, the nearest first.
    pub fn cells_around(&self, first: Cell) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.sheet.tiles.iter().map(|(cell, _)| cell).collect();
        cells.sort_by_key(|cell| cell.row.abs_diff(first.row).max(cell.col.abs_diff(first.col)));
        cells
    }

    /// `None` where a new tile would change nothing.
    pub fn at(&self, cell: Cell, budget: &Budget) -> Option<LevelFigures> {
        let RawLevel { tiles, details } = &self.sheet;
        let after = edited(tiles, &self.hand.changes(tiles, cell, self.mirror));
        (after != *tiles || self.hand == HeldPiece::Lifted(cell))
            .then(|| LevelFigures::of(&after, details.goal, budget))
    }
}

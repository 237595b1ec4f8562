//! What if the thing in hand were put here?

use serde::{Deserialize, Serialize};

use super::Figures;
use crate::{
    draft::{Hand, Mirror, edited},
    level::Sheet,
    maze::Cell,
    solver::Budget,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    pub sheet: Sheet,
    pub hand: Hand,
    pub mirror: Mirror,
}

impl Trial {
    /// Every cell, the nearest first.
    pub fn cells_around(&self, first: Cell) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.sheet.tiles.iter().map(|(cell, _)| cell).collect();
        cells.sort_by_key(|cell| cell.row.abs_diff(first.row).max(cell.col.abs_diff(first.col)));
        cells
    }

    /// `None` where a new tile would change nothing.
    pub fn at(&self, cell: Cell, budget: &Budget) -> Option<Figures> {
        let Sheet { tiles, details } = &self.sheet;
        let after = edited(tiles, &self.hand.changes(tiles, cell, self.mirror));
        (after != *tiles || self.hand == Hand::Lifted(cell))
            .then(|| Figures::of(&after, details.goal, budget))
    }
}

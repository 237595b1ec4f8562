//! The editor's what-if map: the figures that a level would have with a piece put on each of its cells.

use serde::{Deserialize, Serialize};

use super::LevelFigures;
use crate::{
    coach::{Twist, twists_in},
    draft::{HeldPiece, Mirror, edited},
    level::RawLevel,
    maze::{Cell, Grid},
    solver::{Budget, BudgetExceeded},
};

/// A level, and a piece to try on its cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacementTrial {
    pub level: RawLevel,
    pub piece: HeldPiece,
    pub mirror: Mirror,
}

/// What putting a piece on a cell would do to a level's twists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TwistChange {
    #[default]
    Same,
    /// This is the first twist that the level would have and doesn't have now.
    Gains(Twist),
    /// The level would gain no twist, and lose at least one.
    Loses,
    /// The budget ended first.
    Undecided,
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
        let after = self.tiles_with_piece_on(cell);
        (after != self.level.tiles || self.piece == HeldPiece::Lifted(cell))
            .then(|| LevelFigures::of(&after, self.level.details.goal, budget))
    }

    /// The twists that the level has now.
    pub fn twists(&self, budget: &Budget) -> Result<Vec<Twist>, BudgetExceeded> {
        twists_in(&self.level.tiles, self.level.details.goal, budget)
    }

    /// `old` are the level's [`Self::twists`].
    pub fn twist_change_at(&self, cell: Cell, old: &[Twist], budget: &Budget) -> TwistChange {
        let Ok(new) = twists_in(&self.tiles_with_piece_on(cell), self.level.details.goal, budget) else {
            return TwistChange::Undecided;
        };
        match new.iter().find(|twist| !twist.is_among(old)) {
            Some(&twist) => TwistChange::Gains(twist),
            None if new.len() < old.len() => TwistChange::Loses,
            None => TwistChange::Same,
        }
    }

    fn tiles_with_piece_on(&self, cell: Cell) -> Grid {
        edited(&self.level.tiles, &self.piece.changes(&self.level.tiles, cell, self.mirror))
    }
}

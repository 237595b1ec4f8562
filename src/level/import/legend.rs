//! The user's legend for an imported grid: which tile each symbol is, and where the start and the exit are.

use std::collections::BTreeMap;

use crate::maze::{Cell, Goal, Tile};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    /// A symbol is a character, or all of a separated cell: a number of several digits, or nothing.
    pub tiles: BTreeMap<String, Tile>,
    pub start_at: Option<Cell>,
    pub exit_at: Option<Cell>,
    pub goal: Option<Goal>,
}

impl Legend {
    pub(super) fn tile_of(&self, ch: char) -> Option<Tile> {
        self.tiles.get(ch.encode_utf8(&mut [0; 4]) as &str).copied()
    }

    pub(super) fn defines(&self, ch: char) -> bool {
        self.tile_of(ch).is_some()
    }

    /// The first symbol that stands for `wanted`.
    pub(super) fn symbol_of(&self, wanted: Tile) -> Option<&str> {
        self.tiles.iter().find(|&(_, &tile)| tile == wanted).map(|(symbol, _)| symbol.as_str())
    }

    pub(super) fn names(&self, wanted: Tile) -> bool {
        self.symbol_of(wanted).is_some()
    }

    /// Naming any wall turns the usual walls off.
    pub(super) fn is_wall(&self, ch: char) -> bool {
        self.tile_of(ch)
            .map_or(matches!(ch, '#' | '█') && !self.names(Tile::Wall), |tile| tile == Tile::Wall)
    }

    /// Whether the legend leaves open which of 0 and 1 is the wall.
    pub(super) fn is_silent_on_matrix(&self) -> bool {
        !self.names(Tile::Wall) && !self.defines('0') && !self.defines('1')
    }

    pub(super) fn given_cell(&self, end: Tile) -> Option<Cell> {
        if end == Tile::Start { self.start_at } else { self.exit_at }
    }
}

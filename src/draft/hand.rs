//! What the designer is about to put down, and what that would change. The tools and the what-if map both
//! ask here, so the map shows what the edit gives.

use serde::{Deserialize, Serialize};

use super::{Mirror, is_single};
use crate::maze::{Cell, Grid, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HeldPiece {
    /// From the palette.
    New(Tile),
    /// The piece that stands here. It changes places with any that it is put on.
    Lifted(Cell),
}

/// Whether a tile can be dragged about.
pub fn is_piece(tile: Tile) -> bool {
    is_single(tile) || matches!(tile, Tile::Arrow(_))
}

impl HeldPiece {
    /// To be painted in this order.
    pub fn changes(self, tiles: &Grid, cell: Cell, mirror: Mirror) -> Vec<(Cell, Tile)> {
        match self {
            Self::New(tile) => mirror.paint(tiles, cell, tile),
            Self::Lifted(from) if from == cell => Vec::new(),
            Self::Lifted(from) => {
                let mut changes = lift(tiles, from, mirror);
                if is_piece(tiles.tile(cell)) {
                    changes.extend(lift(tiles, cell, mirror));
                    changes.extend(mirror.paint(tiles, from, tiles.tile(cell)));
                }
                changes.extend(mirror.paint(tiles, cell, tiles.tile(from)));
                changes
            }
        }
    }
}

/// Clears a piece's cell. An arrow takes its images along.
fn lift(tiles: &Grid, cell: Cell, mirror: Mirror) -> Vec<(Cell, Tile)> {
    let images = mirror
        .images(tiles, cell, tiles.tile(cell))
        .filter(|&(image, tile)| !is_single(tile) && tiles.tile(image) == tile);
    images.map(|(image, _)| image).chain([cell]).map(|cell| (cell, Tile::Floor)).collect()
}

/// `tiles` as a draft would have them after painting `changes`.
pub fn edited(tiles: &Grid, changes: &[(Cell, Tile)]) -> Grid {
    let mut tiles = tiles.clone();
    for &(cell, tile) in changes {
        if tile == Tile::Start {
            tiles = tiles.map(|old| if old == Tile::Start { Tile::Floor } else { old });
        }
        tiles.set(cell, tile);
    }
    tiles
}

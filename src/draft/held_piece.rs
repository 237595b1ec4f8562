//! The piece that the designer is about to put down, and the tiles that this would change. The tools use this file, and
//! so does the what-if map, which tries the piece on every cell. So the map shows exactly what the edit gives.

use serde::{Deserialize, Serialize};

use super::{Mirror, is_mirrored};
use crate::maze::{Cell, Grid, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HeldPiece {
    /// A tile from the editor's palette.
    New(Tile),
    /// The piece that stands on this cell. If it is put on another piece, the two change places.
    Lifted(Cell),
}

/// Whether a tile can be dragged about: any tile but wall, floor and ice.
pub fn is_piece(tile: Tile) -> bool {
    !is_mirrored(tile) || matches!(tile, Tile::Arrow(_))
}

impl HeldPiece {
    /// The tiles to paint, in order, to put the piece on `cell`.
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

/// The changes that clear a piece's cell. An arrow's mirror images are cleared too.
fn lift(tiles: &Grid, cell: Cell, mirror: Mirror) -> Vec<(Cell, Tile)> {
    let images = mirror
        .images(tiles, cell, tiles.tile(cell))
        .filter(|&(image, tile)| is_mirrored(tile) && tiles.tile(image) == tile);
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

//! Drawing in symmetry. Walls, floor, ice and arrows are mirrored, and all other tiles are left alone.

use serde::{Deserialize, Serialize};

use super::GridTransform;
use crate::maze::{Cell, Grid, Tile};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    Both,
    HalfTurn,
}

/// Whether a mirror copies this tile, and may paint over it.
pub fn is_mirrored(tile: Tile) -> bool {
    match tile {
        Tile::Floor | Tile::Wall | Tile::Ice | Tile::Arrow(_) => true,
        Tile::Start
        | Tile::Exit
        | Tile::Key(_)
        | Tile::Lock(_)
        | Tile::Shutter(_)
        | Tile::Coin
        | Tile::Toll
        | Tile::Switch
        | Tile::Gate { .. } => false,
    }
}

impl Mirror {
    pub const ALL: [Self; 5] = [Self::Off, Self::LeftRight, Self::TopBottom, Self::Both, Self::HalfTurn];

    pub fn words(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::LeftRight => "left and right",
            Self::TopBottom => "top and bottom",
            Self::Both => "both ways",
            Self::HalfTurn => "half turn",
        }
    }

    /// For each mirror image, the flips that lead to it.
    fn flips(self) -> &'static [&'static [GridTransform]] {
        use GridTransform::{FlipHorizontal, FlipVertical};
        match self {
            Self::Off => &[],
            Self::LeftRight => &[&[FlipHorizontal]],
            Self::TopBottom => &[&[FlipVertical]],
            // On an axis two images share a cell, and the image listed later is the right way round.
            Self::Both => &[&[FlipHorizontal, FlipVertical], &[FlipHorizontal], &[FlipVertical]],
            Self::HalfTurn => &[&[FlipHorizontal, FlipVertical]],
        }
    }

    /// The mirror images of `cell`, each with `tile` as it looks there.
    pub fn images(self, tiles: &Grid, cell: Cell, tile: Tile) -> impl Iterator<Item = (Cell, Tile)> + use<> {
        let last = tiles.last_cell();
        let flip = move |(cell, tile): (Cell, Tile), transform: &GridTransform| {
            (transform.of_cell(cell, last), transform.of_tile(tile))
        };
        let images = self.flips().iter().map(move |flips| flips.iter().fold((cell, tile), flip));
        images.filter(move |&(image, _)| image != cell)
    }

    /// The changes made by painting `tile` on `cell`. Erasing an unmirrored piece erases nothing else.
    pub fn paint(self, tiles: &Grid, cell: Cell, tile: Tile) -> Vec<(Cell, Tile)> {
        let is_alone = !is_mirrored(tile) || (tile == Tile::Floor && !is_mirrored(tiles.tile(cell)));
        let images =
            self.images(tiles, cell, tile).filter(|&(image, _)| !is_alone && is_mirrored(tiles.tile(image)));
        images.chain([(cell, tile)]).collect()
    }
}

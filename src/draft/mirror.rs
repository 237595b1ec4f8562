//! Drawing in symmetry. Walls, floor, ice and arrows are mirrored, and the single pieces are left alone.

use serde::{Deserialize, Serialize};

use super::Turn;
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

/// Whether a tile is one that a level has for itself, and that no mirror copies or covers.
pub fn is_single(tile: Tile) -> bool {
    match tile {
        Tile::Floor | Tile::Wall | Tile::Ice | Tile::Arrow(_) => false,
        Tile::Start
        | Tile::Exit
        | Tile::Key(_)
        | Tile::Lock(_)
        | Tile::Shutter(_)
        | Tile::Coin
        | Tile::Toll
        | Tile::Switch
        | Tile::Gate { .. } => true,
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

    /// The flips that lead to each image.
    fn flips(self) -> &'static [&'static [Turn]] {
        use Turn::{FlipAcross, FlipOver};
        match self {
            Self::Off => &[],
            Self::LeftRight => &[&[FlipAcross]],
            Self::TopBottom => &[&[FlipOver]],
            // On an axis two images share a cell, and the later one is the right way round.
            Self::Both => &[&[FlipAcross, FlipOver], &[FlipAcross], &[FlipOver]],
            Self::HalfTurn => &[&[FlipAcross, FlipOver]],
        }
    }

    /// The other cells that answer to `cell`, each with `tile` as it looks there.
    pub fn images(self, tiles: &Grid, cell: Cell, tile: Tile) -> impl Iterator<Item = (Cell, Tile)> + use<> {
        let last = tiles.last_cell();
        let flip =
            move |(cell, tile): (Cell, Tile), turn: &Turn| (turn.of_cell(cell, last), turn.of_tile(tile));
        let images = self.flips().iter().map(move |flips| flips.iter().fold((cell, tile), flip));
        images.filter(move |&(image, _)| image != cell)
    }

    /// All that painting `tile` on `cell` paints. Erasing a single piece erases nothing else.
    pub fn paint(self, tiles: &Grid, cell: Cell, tile: Tile) -> Vec<(Cell, Tile)> {
        let is_alone = is_single(tile) || (tile == Tile::Floor && is_single(tiles.tile(cell)));
        let images =
            self.images(tiles, cell, tile).filter(|&(image, _)| !is_alone && !is_single(tiles.tile(image)));
        images.chain([(cell, tile)]).collect()
    }
}

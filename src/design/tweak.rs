//! The small changes that the editor's Suggest tries, and their descriptions.

use serde::{Deserialize, Serialize};

use crate::{
    coach::Audience,
    draft::{HeldPiece, Mirror, is_mirrored, is_piece},
    maze::{Cell, Direction, Grid, Tile},
    words::listed,
};

/// A piece is moved by at most this Manhattan distance.
const MAX_MOVE_DISTANCE: u32 = 16;

/// A piece moved to another cell, where it swaps places with any piece there, or one tile replaced. Connected ice
/// counts as one tile, which can only be taken away whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tweak {
    Move { from: Cell, to: Cell },
    Put(Cell, Tile),
}

impl Tweak {
    /// Every tweak of `tiles`. Moves of pieces come first, since they are likelier to help.
    pub fn all(tiles: &Grid) -> impl Iterator<Item = Self> + '_ {
        let in_place = tiles
            .iter()
            .filter(|&(_, tile)| matches!(tile, Tile::Wall | Tile::Floor))
            .chain(tiles.pieces().map(|piece| (piece[0], tiles.tile(piece[0]))))
            .flat_map(|(cell, tile)| replacements(tile).into_iter().map(move |new| Self::Put(cell, new)));
        let moves = tiles.iter().filter(|&(_, tile)| is_piece(tile)).flat_map(move |(from, _)| {
            let near = tiles.iter().filter(move |&(to, _)| distance(from, to) <= MAX_MOVE_DISTANCE);
            let free =
                near.filter(move |&(to, tile)| tile == Tile::Floor || (!is_mirrored(tile) && to > from));
            free.map(move |(to, _)| Self::Move { from, to })
        });
        moves.chain(in_place)
    }

    /// The cell whose tile is moved or replaced.
    pub fn subject(self) -> Cell {
        let (Self::Move { from: cell, .. } | Self::Put(cell, _)) = self;
        cell
    }

    /// How large a change the tweak is: the distance of a move, and otherwise 1.
    pub fn size(self) -> u32 {
        match self {
            Self::Move { from, to } => distance(from, to),
            Self::Put(..) => 1,
        }
    }

    /// The tiles to paint. Returns `None` if that would change a cell of `pins` or a part of some ice, or break the
    /// symmetry because a piece that `mirror` leaves alone, such as a key, stands where a mirror image would go.
    pub fn changes(self, tiles: &Grid, mirror: Mirror, pins: &[Cell]) -> Option<Vec<(Cell, Tile)>> {
        let mut changes = match self {
            Self::Move { from, to } => HeldPiece::Lifted(from).changes(tiles, to, mirror),
            Self::Put(cell, tile) => {
                covered(tiles, cell).into_iter().flat_map(|cell| mirror.paint(tiles, cell, tile)).collect()
            }
        };
        let is_covered = |&(cell, tile): &(Cell, Tile)| {
            tile != Tile::Floor
                && is_mirrored(tile)
                && mirror.images(tiles, cell, tile).any(|(image, _)| !is_mirrored(tiles.tile(image)))
        };
        let breaks_symmetry = changes.iter().any(is_covered);
        if let Self::Put(..) = self {
            changes.retain(|&(cell, tile)| tiles.tile(cell) != tile);
        }
        // In a level that is not symmetric, a mirror image can fall on a part of some ice.
        let is_changed = |cell: Cell| changes.iter().any(|&(changed, _)| changed == cell);
        let splits_ice = |cell: Cell| !covered(tiles, cell).into_iter().all(is_changed);
        let is_barred = changes.iter().any(|&(cell, _)| pins.contains(&cell) || splits_ice(cell));
        (!breaks_symmetry && !is_barred).then_some(changes)
    }

    /// The tweak in words, such as "move key b two to the left". On a board, the changed cells are marked.
    pub fn words(self, tiles: &Grid, mirror: Mirror, audience: Audience) -> String {
        let name = |cell: Cell| name(tiles, cell, audience);
        let (cell, old) = (self.subject(), tiles.tile(self.subject()));
        let has_image = is_mirrored(old) && mirror.images(tiles, cell, old).next().is_some();
        let words = match self {
            Self::Move { from, to } if tiles.tile(to) != Tile::Floor => {
                format!("swap {} and {}", name(from), name(to))
            }
            Self::Move { from, to } => format!("move {} {}", name(from), offset_words(from, to)),
            Self::Put(_, Tile::Wall) if audience == Audience::Board => "put a wall on the marked tile".into(),
            Self::Put(cell, Tile::Wall) => format!("put a wall at {cell}"),
            Self::Put(cell, Tile::Floor) => format!("take away {}", name(cell)),
            Self::Put(cell, Tile::Arrow(direction)) => {
                format!("point {} {}", name(cell), direction.word())
            }
            Self::Put(cell, Tile::Gate { starts_open }) => {
                format!("have {} start {}", name(cell), if starts_open { "open" } else { "shut" })
            }
            Self::Put(cell, tile) => format!("make {} a {}", name(cell), tile.name()),
        };
        if has_image { format!("{words}, mirrored") } else { words }
    }
}

/// The tiles that `tile` may be replaced by. The start, the exits and the keys are never replaced.
fn replacements(tile: Tile) -> Vec<Tile> {
    match tile {
        Tile::Start | Tile::Exit | Tile::Key(_) => Vec::new(),
        Tile::Floor => vec![Tile::Wall],
        Tile::Arrow(own) => Direction::ALL
            .into_iter()
            .filter(|&other| other != own)
            .map(Tile::Arrow)
            .chain([Tile::Floor])
            .collect(),
        Tile::Gate { starts_open } => vec![Tile::Gate { starts_open: !starts_open }, Tile::Floor],
        Tile::Wall
        | Tile::Lock(_)
        | Tile::Shutter(_)
        | Tile::Coin
        | Tile::Toll
        | Tile::Switch
        | Tile::Ice => vec![Tile::Floor],
    }
}

/// The cells of the piece or the tile on `cell`.
fn covered(tiles: &Grid, cell: Cell) -> Vec<Cell> {
    if tiles.tile(cell) == Tile::Ice { tiles.region(cell) } else { vec![cell] }
}

fn distance(from: Cell, to: Cell) -> u32 {
    from.row.abs_diff(to.row) + from.col.abs_diff(to.col)
}

/// The tile on `cell` in words, with its mark or its position if another tile has the same name.
fn name(tiles: &Grid, cell: Cell, audience: Audience) -> String {
    let tile = tiles.tile(cell);
    // Arrows have one name whichever way they point, and gates whether they are open or shut.
    let has_same_name = |other: Tile| {
        std::mem::discriminant(&other) == std::mem::discriminant(&tile) && other.letter() == tile.letter()
    };
    let own = covered(tiles, cell);
    let is_ambiguous = tiles.iter().any(|(place, other)| has_same_name(other) && !own.contains(&place));
    match audience {
        _ if !is_ambiguous => tile.name_in_sentence(),
        Audience::Board => format!("the marked {}", tile.name()),
        Audience::TextOnly => format!("{} at {cell}", tile.name_in_sentence()),
    }
}

fn offset_words(from: Cell, to: Cell) -> String {
    const NUMBERS: [&str; 10] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let part = |by: i32, back: &str, on: &str| {
        let number = NUMBERS
            .get((by.unsigned_abs() as usize).checked_sub(1)?)
            .map_or(by.abs().to_string(), |&word| word.into());
        Some(format!("{number} {}", if by < 0 { back } else { on }))
    };
    let vertical = part(to.row - from.row, "up", "down");
    let horizontal = part(to.col - from.col, "to the left", "to the right");
    listed(vertical.into_iter().chain(horizontal))
}

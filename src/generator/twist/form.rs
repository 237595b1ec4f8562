//! The flaws in a level's looks that can be counted without solving it.

use crate::{
    generator::search::Evaluation,
    maze::{Cell, Grid, Kind, Kinds, Tile},
};

/// Beside the start, the exit and the keys, more pieces than this look cluttered. Ice needs fewer, to stay readable.
const MOST_PIECES: usize = 8;
const MOST_PIECES_ON_ICE: usize = 6;

/// `kinds` are the kinds of tile that the level has to have.
pub fn add_flaws(tiles: &Grid, kinds: Kinds, evaluation: &mut Evaluation) {
    let has_ice = kinds.has(Kind::Ice);
    let pieces = count(tiles, |_, tile| tile.is_obstacle() || matches!(tile, Tile::Coin | Tile::Switch));
    evaluation.add_flaw(3 * pieces.saturating_sub(if has_ice { MOST_PIECES_ON_ICE } else { MOST_PIECES }));
    evaluation.add_fault(10 * missing_tiles(tiles, kinds));
    evaluation.add_flaw(3 * walled_sides(tiles));
    evaluation.add_flaw(count(tiles, |cell, _| is_untidy_square(tiles, cell)));
    evaluation.add_flaw(2 * count(tiles, |cell, tile| is_bare_dead_end(tiles, cell, tile)));
    let open_groups = groups(tiles, |tile| tile != Tile::Wall, |_, _| true);
    evaluation.add_fault(6 * (open_groups - 1));
    if has_ice {
        evaluation.add_flaw(ice_flaws(tiles));
    }
}

fn count(tiles: &Grid, is_counted: impl Fn(Cell, Tile) -> bool) -> usize {
    tiles.iter().filter(|&(cell, tile)| is_counted(cell, tile)).count()
}

fn neighbours_that(tiles: &Grid, cell: Cell, is_counted: impl Fn(Tile) -> bool) -> usize {
    cell.neighbours().into_iter().filter(|&next| is_counted(tiles.tile(next))).count()
}

/// How many of the tiles that `kinds` ask for are absent. Coins and switches each need both of their tiles.
fn missing_tiles(tiles: &Grid, kinds: Kinds) -> usize {
    let lacks =
        |is_wanted: &dyn Fn(Tile) -> bool| usize::from(!tiles.rows().flatten().any(|&tile| is_wanted(tile)));
    let missing = |kind: Kind| match kind {
        Kind::Coins => lacks(&|tile| tile == Tile::Coin) + lacks(&|tile| tile == Tile::Toll),
        Kind::Switches => {
            lacks(&|tile| tile == Tile::Switch) + lacks(&|tile| matches!(tile, Tile::Gate { .. }))
        }
        _ => 2 * lacks(&|tile| tile.kind() == Some(kind)),
    };
    kinds.iter().map(missing).sum()
}

/// How many of the grid's four sides are all wall, so that the level doesn't fill its size.
fn walled_sides(tiles: &Grid) -> usize {
    let last = tiles.last_cell();
    let is_walled_row = |row: i32| (0..=last.col).all(|col| tiles.tile(Cell::new(row, col)) == Tile::Wall);
    let is_walled_col = |col: i32| (0..=last.row).all(|row| tiles.tile(Cell::new(row, col)) == Tile::Wall);
    let sides = [is_walled_row(0), is_walled_row(last.row), is_walled_col(0), is_walled_col(last.col)];
    sides.into_iter().filter(|&is_walled| is_walled).count()
}

/// Whether the 2 × 2 cells from `corner` are chequered, or are an open room with no ice.
fn is_untidy_square(tiles: &Grid, corner: Cell) -> bool {
    let square = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(rows, cols)| tiles.tile(corner.shifted(rows, cols)));
    match square.map(|tile| tile == Tile::Wall) {
        [true, false, false, true] | [false, true, true, false] => true,
        [false, false, false, false] => !square.contains(&Tile::Ice),
        _ => false,
    }
}

fn is_bare_dead_end(tiles: &Grid, cell: Cell, tile: Tile) -> bool {
    matches!(tile, Tile::Floor | Tile::Ice) && neighbours_that(tiles, cell, |next| next != Tile::Wall) <= 1
}

/// Ice should be one rink that fills a quarter of the grid, with no stray tiles and a clean edge.
fn ice_flaws(tiles: &Grid) -> usize {
    let ice_around = |cell: Cell| neighbours_that(tiles, cell, |next| next == Tile::Ice);
    // A piece that stands between two patches of ice doesn't divide them.
    let is_joined = |from: Tile, to: Tile| {
        to == Tile::Ice || (from == Tile::Ice && !matches!(to, Tile::Wall | Tile::Floor))
    };
    let rinks = groups(tiles, |tile| tile == Tile::Ice, is_joined);
    let strays = count(tiles, |cell, tile| tile == Tile::Ice && ice_around(cell) == 0);
    let notches: usize = tiles.find(Tile::Floor).map(|cell| ice_around(cell).saturating_sub(1)).sum();
    let lacking = (tiles.area() / 4).saturating_sub(tiles.find(Tile::Ice).count());
    4 * rinks.saturating_sub(1) + 2 * strays + notches + lacking
}

/// Into how many groups the tiles that `is_member` picks fall. A group spreads from one tile to a neighbour that is not
/// a wall wherever `is_joined` allows it.
fn groups(tiles: &Grid, is_member: impl Fn(Tile) -> bool, is_joined: impl Fn(Tile, Tile) -> bool) -> usize {
    let mut is_unseen = tiles.map(|tile| tile != Tile::Wall);
    let (mut groups, mut stack) = (0, Vec::new());
    for (first, tile) in tiles.iter() {
        if is_member(tile) && is_unseen.get(first) == Some(true) {
            groups += 1;
            is_unseen.set(first, false);
            stack.push(first);
        }
        while let Some(cell) = stack.pop() {
            for next in cell.neighbours() {
                if is_unseen.get(next) == Some(true) && is_joined(tiles.tile(cell), tiles.tile(next)) {
                    is_unseen.set(next, false);
                    stack.push(next);
                }
            }
        }
    }
    groups
}

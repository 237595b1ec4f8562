//! Where the start and the exit are: at the places that the user gave, at their marks, or where they usually lie.

use super::{Form, border::openings, legend::Legend, stated::StatedEnds};
use crate::{
    level::error::ParseFault,
    maze::{Cell, Grid, Tile},
};

pub const NO_START: &str = "name its character with --start, or its place with --start-at ROW,COL";
const NO_EXIT: &str = "name its character with --exit, or its place with --exit-at ROW,COL";
const GIVE_PLACES: &str = "give the places with --start-at ROW,COL and --exit-at ROW,COL, counted from 1";
const ENDS: [Tile; 2] = [Tile::Start, Tile::Exit];

pub enum StartAndExit {
    /// As far as there are any.
    AmongTiles,
    /// They coincide, or one lies on a wall.
    LaidOver([Cell; 2]),
}

pub fn place(
    tiles: &mut Grid,
    form: Form,
    legend: &Legend,
    stated: &[StatedEnds],
    at: usize,
    notes: &mut Vec<String>,
) -> Result<StartAndExit, ParseFault> {
    let given = ENDS.map(|end| legend.place_of(end));
    *tiles = tiles
        .map(|tile| if ENDS.contains(&tile) && legend.place_of(tile).is_some() { Tile::Floor } else { tile });
    for (end, cell) in ENDS.into_iter().zip(given) {
        cell.map_or(Ok(()), |cell| check_free(tiles, end, cell, at))?;
    }
    let is_marked = |end: Tile| tiles.find(end).next().is_some();
    let is_bare =
        given == [None, None] && tiles.iter().all(|(_, tile)| matches!(tile, Tile::Wall | Tile::Floor));
    let guessed = if is_bare { guess(tiles, form, legend, notes) } else { None };

    for statement in stated.iter().filter(|statement| legend.place_of(statement.end).is_none()) {
        if is_marked(statement.end) {
            notes.push(format!("{}, but its mark in the grid is used", statement.words));
        } else if guessed != Some(corners(tiles)) || !are_the_corners(stated, tiles) {
            let message = format!("{}, and keymaze does not guess how that is counted", statement.words);
            return Err(ParseFault::at(statement.at, message).cured_by(GIVE_PLACES));
        }
    }

    let mut cells = guessed.map_or(given, |cells| cells.map(Some));
    let has_keys = tiles.iter().any(|(_, tile)| matches!(tile, Tile::Key(_)));
    let needs_exit = !has_keys && (form == Form::Drawing || legend.start_at.is_some());
    for ((end, cell), corner) in ENDS.into_iter().zip(&mut cells).zip(corners(tiles)) {
        let cure = if end == Tile::Start { NO_START } else { NO_EXIT };
        match form {
            _ if cell.is_some() || is_marked(end) => {}
            // With one end of a matrix known, the other keeps its corner.
            Form::Matrix if tiles.tile(corner) == Tile::Floor => *cell = Some(corner),
            Form::Matrix => {
                return Err(ParseFault::at(at, format!("there is no {}: {corner} is taken", end.name()))
                    .cured_by(cure));
            }
            _ if end == Tile::Exit && needs_exit => {
                return Err(ParseFault::at(at, "the drawing has no exit, such as 'E' or 'G'").cured_by(cure));
            }
            _ => {}
        }
    }
    Ok(lay(tiles, cells))
}

fn corners(tiles: &Grid) -> [Cell; 2] {
    [Cell::default(), tiles.last_cell()]
}

fn check_free(tiles: &Grid, end: Tile, cell: Cell, at: usize) -> Result<(), ParseFault> {
    let why = match tiles.get(cell) {
        Some(Tile::Floor) => return Ok(()),
        Some(tile) => format!("that is not floor ({})", tile.name()),
        None => format!("the grid ends at {}", tiles.last_cell()),
    };
    let cure = "rows and columns count from 1, and --wall names the walls";
    Err(ParseFault::at(at, format!("the {} can't be at {cell}: {why}", end.name())).cured_by(cure))
}

/// For a grid of nothing but walls and floor.
fn guess(tiles: &Grid, form: Form, legend: &Legend, notes: &mut Vec<String>) -> Option<[Cell; 2]> {
    let are = |wanted: Tile, cells: [Cell; 2]| cells.iter().all(|&cell| tiles.tile(cell) == wanted);
    let [first, last] = corners(tiles);
    // A bare matrix always means its corners, as in Programmers 1844, where a wall on one makes it unsolvable.
    if form == Form::Matrix && legend.wall.is_none() && legend.floor.is_none() {
        if are(Tile::Wall, [first, last]) {
            notes.push("both corners are 0, so if 1 means wall, pass --wall 1".into());
        }
        return Some([first, last]);
    }
    let inner = [Cell::new(1, 1), Cell::new(last.row - 1, last.col - 1)];
    let (cells, which) = match openings(tiles, |tile| tile == Tile::Wall).as_deref() {
        Some(&[start, exit]) => ([start, exit], "the border's two openings"),
        Some([]) if are(Tile::Floor, inner) && inner[0] != inner[1] => {
            (inner, "the corners inside the border")
        }
        _ if form == Form::Matrix || are(Tile::Floor, [first, last]) => ([first, last], "the corners"),
        _ => return None,
    };
    notes.push(format!("no start or exit is marked, so took {which}: from {} to {}", cells[0], cells[1]));
    Some(cells)
}

/// Whether the statements name the corners, however they count. A 1 could be a second row, unless the exit shows
/// that it is not.
fn are_the_corners(stated: &[StatedEnds], tiles: &Grid) -> bool {
    let fit = |first: usize| {
        stated.iter().all(|statement| {
            let (row, col) =
                if statement.end == Tile::Start { (0, 0) } else { (tiles.height() - 1, tiles.width() - 1) };
            [[row + first, col + first], [col + first, row + first]].map(Some).contains(&statement.numbers)
        })
    };
    fit(0) || (fit(1) && stated.iter().any(|statement| statement.end == Tile::Exit))
}

fn lay(tiles: &mut Grid, cells: [Option<Cell>; 2]) -> StartAndExit {
    if let [Some(start), Some(exit)] = cells
        && (start == exit || [start, exit].iter().any(|&cell| tiles.tile(cell) == Tile::Wall))
    {
        return StartAndExit::LaidOver([start, exit]);
    }
    for (end, cell) in ENDS.into_iter().zip(cells) {
        if let Some(cell) = cell {
            tiles.set(cell, end);
        }
    }
    StartAndExit::AmongTiles
}

//! Placing the two ends, the start and the exit: at the cells that the user gave, at their marks in the grid, or by
//! a guess.

use super::{border::openings, legend::Legend, stated::StatedEnd};
use crate::{
    level::{
        Form, Level, RawLevel,
        error::ParseFault,
        parsed::{LocatedLevel, ParsedContent},
    },
    maze::{Cell, Grid, Maze, Tile},
};

const NO_START_FIX: &str = "name its character with --start, or its place with --start-at ROW,COL";
const NO_EXIT_FIX: &str = "name its character with --exit, or its place with --exit-at ROW,COL";
const STATED_END_FIX: &str = "give the places with --start-at ROW,COL and --exit-at ROW,COL, counted from 1";
const ENDS: [Tile; 2] = [Tile::Start, Tile::Exit];

/// Gives `raw` its ends where it can. Fails rather than ignore an end that the text around the grid has `stated`,
/// unless a mark or the user places that end. `at` is the grid's byte offset, for errors.
pub fn place(
    mut raw: RawLevel,
    form: Form,
    legend: &Legend,
    stated: &[StatedEnd],
    at: usize,
    notes: &mut Vec<String>,
) -> Result<ParsedContent, ParseFault> {
    let tiles = &mut raw.tiles;
    let given = ENDS.map(|end| legend.given_cell(end));
    // A cell that the user gave replaces the mark in the grid.
    let is_replaced = |tile: Tile| ENDS.contains(&tile) && legend.given_cell(tile).is_some();
    *tiles = tiles.map(|tile| if is_replaced(tile) { Tile::Floor } else { tile });
    for (end, cell) in ENDS.into_iter().zip(given) {
        if let Some(cell) = cell {
            check_free(tiles, end, cell, at)?;
        }
    }
    let is_marked = |end: Tile| tiles.find(end).next().is_some();
    let is_bare =
        given == [None, None] && tiles.iter().all(|(_, tile)| matches!(tile, Tile::Wall | Tile::Floor));
    let guessed = if is_bare { guess_ends(tiles, form, legend, notes) } else { None };

    for statement in stated.iter().filter(|statement| legend.given_cell(statement.end).is_none()) {
        if is_marked(statement.end) {
            notes.push(format!("{}, but its mark in the grid is used", statement.description));
        } else if guessed != Some(corners(tiles)) || !are_the_corners(stated, tiles) {
            let message =
                format!("{}, and keymaze does not guess how that is counted", statement.description);
            return Err(ParseFault::at(statement.at, message).with_fix(STATED_END_FIX));
        }
    }

    let mut cells = guessed.map_or(given, |cells| cells.map(Some));
    let has_keys = tiles.iter().any(|(_, tile)| matches!(tile, Tile::Key(_)));
    let needs_exit = !has_keys && (form == Form::Drawing || legend.start_at.is_some());
    for ((end, cell), corner) in ENDS.into_iter().zip(&mut cells).zip(corners(tiles)) {
        let fix = if end == Tile::Start { NO_START_FIX } else { NO_EXIT_FIX };
        match form {
            _ if cell.is_some() || is_marked(end) => {}
            // With one end of a matrix known, the other end is in its usual corner.
            Form::Matrix if tiles.tile(corner) == Tile::Floor => *cell = Some(corner),
            Form::Matrix => {
                let message = format!("there is no {}, and its corner is taken", end.name());
                return Err(ParseFault::at(at, message).on(corner).with_fix(fix));
            }
            _ if end == Tile::Exit && needs_exit => {
                return Err(ParseFault::at(at, "the drawing has no exit, such as 'E' or 'G'").with_fix(fix));
            }
            _ => {}
        }
    }
    with_ends(raw, cells, at)
}

fn corners(tiles: &Grid) -> [Cell; 2] {
    [Cell::default(), tiles.last_cell()]
}

fn check_free(tiles: &Grid, end: Tile, cell: Cell, at: usize) -> Result<(), ParseFault> {
    let why = match tiles.get(cell) {
        Some(Tile::Floor) => return Ok(()),
        Some(tile) => format!("that is not floor ({})", tile.name()),
        None => format!("the grid is {} wide and {} high", tiles.width(), tiles.height()),
    };
    let fix = "rows and columns count from 1, and --wall names the walls";
    Err(ParseFault::at(at, format!("the {} needs a floor tile; {why}", end.name())).on(cell).with_fix(fix))
}

/// Guesses the start and the exit of a grid that has only walls and floor.
fn guess_ends(tiles: &Grid, form: Form, legend: &Legend, notes: &mut Vec<String>) -> Option<[Cell; 2]> {
    let all_are = |wanted: Tile, cells: [Cell; 2]| cells.iter().all(|&cell| tiles.tile(cell) == wanted);
    let [first, last] = corners(tiles);
    // Unless the user says which digit is the wall, a matrix's ends are its top left and bottom right corners, as in
    // problem 1844 of the site Programmers, where a wall on a corner makes the maze unsolvable.
    if form == Form::Matrix && legend.is_silent_on_matrix() {
        if all_are(Tile::Wall, [first, last]) {
            notes.push("both corners are 0, so 1 may mean wall; if it does, pass --wall 1".into());
        }
        return Some([first, last]);
    }
    let inner = [Cell::new(1, 1), Cell::new(last.row - 1, last.col - 1)];
    let (cells, which) = match openings(tiles, |tile| tile == Tile::Wall).as_deref() {
        Some(&[start, exit]) => ([start, exit], "the border's two openings"),
        Some([]) if all_are(Tile::Floor, inner) && inner[0] != inner[1] => {
            (inner, "the corners inside the border")
        }
        _ if form == Form::Matrix || all_are(Tile::Floor, [first, last]) => ([first, last], "the corners"),
        _ => return None,
    };
    notes
        .push(format!("no start or exit is marked, so took {which}; they are {} and {}", cells[0], cells[1]));
    Some(cells)
}

/// Whether the stated ends are the corners, counted from 0 or from 1. A start at (1, 1) could also be the second row
/// and column, so counting from 1 needs a stated exit to confirm it.
fn are_the_corners(stated: &[StatedEnd], tiles: &Grid) -> bool {
    let fit = |first: usize| {
        stated.iter().all(|statement| {
            let (row, col) =
                if statement.end == Tile::Start { (0, 0) } else { (tiles.height() - 1, tiles.width() - 1) };
            [[row + first, col + first], [col + first, row + first]].map(Some).contains(&statement.numbers)
        })
    };
    fit(0) || (fit(1) && stated.iter().any(|statement| statement.end == Tile::Exit))
}

fn with_ends(mut raw: RawLevel, cells: [Option<Cell>; 2], at: usize) -> Result<ParsedContent, ParseFault> {
    // Tiles can't express ends that share a cell or lie on a wall, but a `Maze` can.
    if let [Some(start), Some(exit)] = cells
        && (start == exit || [start, exit].iter().any(|&cell| raw.tiles.tile(cell) == Tile::Wall))
    {
        let maze = Maze::new(raw.tiles, start, vec![exit], None)
            .map_err(|error| ParseFault::new(error.to_string()))?;
        return Ok(ParsedContent::Level(Level { details: raw.details, maze: maze.into() }));
    }
    for (end, cell) in ENDS.into_iter().zip(cells) {
        if let Some(cell) = cell {
            raw.tiles.set(cell, end);
        }
    }
    Ok(ParsedContent::Raw(LocatedLevel { raw, grid_at: at, goal_at: at, fix: Some(NO_START_FIX) }))
}

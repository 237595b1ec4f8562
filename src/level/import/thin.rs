//! Drawings whose walls are lines between the cells: `+---+`, `o---o` or box drawing.
//!
//! They are redrawn with a tile for each cell, for each wall or gap, and for each post where lines could meet.

use std::ops::Range;

use super::{
    legend::Legend,
    table::{TextRow, TextTable},
};

const LEVEL: &str = "-─━═";
const UPRIGHT: &str = "|│┃║";

type PlacedCharacter = (char, usize);

pub fn redraw(table: &TextTable, legend: &Legend, notes: &mut Vec<String>) -> Option<TextTable> {
    let top = table.rows.first().filter(|top| top.cells.iter().any(|&(ch, _)| LEVEL.contains(ch)))?;
    let corner = top.cells[0].0;
    let is_post = |ch: char| {
        !LEVEL.contains(ch) && !UPRIGHT.contains(ch) && (ch == corner || ('─'..='╿').contains(&ch))
    };
    let is_line = |ch: char| is_post(ch) || LEVEL.contains(ch) || UPRIGHT.contains(ch);

    let (mut across, mut down) = (0, 0);
    for (row, line) in table.rows.iter().enumerate() {
        for (col, &(ch, _)) in line.cells.iter().enumerate().filter(|&(_, &(ch, _))| is_line(ch)) {
            across = if LEVEL.contains(ch) { across } else { common_divisor(across, col) };
            down = if UPRIGHT.contains(ch) { down } else { common_divisor(down, row) };
        }
    }
    let width = table.rows.iter().map(|row| row.cells.len()).max()?;
    let (rows, columns) = (stretches(table.rows.len(), down)?, stretches(width, across)?);

    let wall = legend.wall.as_ref().and_then(|walls| walls.chars().next()).unwrap_or('#');
    let tile = |(row, col): (usize, usize)| {
        // A row may have lost the spaces at its end.
        let drawn = table.rows[rows[row].clone()].iter().flat_map(|line| {
            columns[col].clone().map(|col| line.cells.get(col).copied().unwrap_or((' ', line.at)))
        });
        let drawn: Vec<PlacedCharacter> = drawn.collect();
        let is_wall = drawn.iter().all(|&(ch, _)| is_line(ch) || (row % 2 + col % 2 == 0 && ch == ' '));
        if is_wall { Some((wall, drawn[0].1)) } else { mark_in(&drawn).filter(|&(ch, _)| !is_line(ch)) }
    };
    let redrawn = (0..rows.len()).map(|row| {
        let cells = (0..columns.len()).map(|col| tile((row, col))).collect::<Option<_>>()?;
        Some(TextRow { at: table.rows[rows[row].start].at, cells })
    });
    let redrawn = TextTable { rows: redrawn.collect::<Option<_>>()? };
    notes.push("each cell and each thin wall is a tile, so a cell of the drawing is two moves".into());
    Some(redrawn)
}

fn common_divisor(first: usize, second: usize) -> usize {
    if second == 0 { first } else { common_divisor(second, first % second) }
}

/// The characters of each tile along a side: those of a line, of a cell, of a line, and so on.
fn stretches(length: usize, pitch: usize) -> Option<Vec<Range<usize>>> {
    if pitch < 2 || !(length - 1).is_multiple_of(pitch) {
        return None;
    }
    let cells = (0..length - 1).step_by(pitch).flat_map(|line| [line..line + 1, line + 1..line + pitch]);
    Some(cells.chain(std::iter::once(length - 1..length)).collect())
}

/// The one character that is not blank, or else a blank. Two would mean that this is a room, and no cell.
fn mark_in(drawn: &[PlacedCharacter]) -> Option<PlacedCharacter> {
    let mut marks = drawn.iter().filter(|&&(ch, _)| !ch.is_whitespace() && ch != '.');
    match (marks.next(), marks.next()) {
        (mark, None) => Some(*mark.unwrap_or(&drawn[0])),
        _ => None,
    }
}

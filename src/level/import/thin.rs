//! Drawings whose walls are lines between the cells: `+---+`, `o---o` or box drawing.
//!
//! Such a drawing is redrawn with a tile for each cell, for each wall or gap, and for each post where lines could
//! meet.

use std::ops::Range;

use super::{
    legend::Legend,
    table::{CharAndOffset, TextRow, TextTable},
};
use crate::maze::Tile;

const HORIZONTAL: &str = "-─━═┄┅┈┉╌╍";
const VERTICAL: &str = "|│┃║┆┇┊┋╎╏";

/// The table with one character a tile, or `None` if it is not a drawing with thin walls.
pub fn redraw(table: &TextTable, legend: &Legend, notes: &mut Vec<String>) -> Option<TextTable> {
    let redrawn = redraw_with(table, legend, false).or_else(|| redraw_with(table, legend, true))?;
    notes.push("each cell and each thin wall is a tile, so a cell of the drawing is two moves".into());
    Some(redrawn)
}

/// Double and dashed lines have no half characters, so a loose end of a line has to count as a post.
fn redraw_with(table: &TextTable, legend: &Legend, ends_are_posts: bool) -> Option<TextTable> {
    let top = table.rows.first().filter(|top| top.cells.iter().any(|&(ch, _)| HORIZONTAL.contains(ch)))?;
    let corner = top.cells[0].0;
    let is_post = |ch: char| {
        !HORIZONTAL.contains(ch) && !VERTICAL.contains(ch) && (ch == corner || ('─'..='╿').contains(&ch))
    };
    let is_line = |ch: char| is_post(ch) || HORIZONTAL.contains(ch) || VERTICAL.contains(ch);

    let has_line = |&(row, col): &(usize, usize)| {
        table.rows.get(row).and_then(|line| line.cells.get(col)).is_some_and(|&(ch, _)| is_line(ch))
    };
    let (mut column_pitch, mut row_pitch) = (0, 0);
    for (row, line) in table.rows.iter().enumerate() {
        for (col, &(ch, _)) in line.cells.iter().enumerate().filter(|&(_, &(ch, _))| is_line(ch)) {
            let goes_on = |neighbours: [(usize, usize); 2]| {
                !ends_are_posts || ch.is_ascii() || neighbours.iter().all(has_line)
            };
            if !(HORIZONTAL.contains(ch) && goes_on([(row, col.wrapping_sub(1)), (row, col + 1)])) {
                column_pitch = gcd(column_pitch, col);
            }
            if !(VERTICAL.contains(ch) && goes_on([(row.wrapping_sub(1), col), (row + 1, col)])) {
                row_pitch = gcd(row_pitch, row);
            }
        }
    }
    let width = table.rows.iter().map(|row| row.cells.len()).max()?;
    let (rows, columns) = (tile_spans(table.rows.len(), row_pitch)?, tile_spans(width, column_pitch)?);

    let wall = legend.symbol_of(Tile::Wall).and_then(|symbol| symbol.chars().next()).unwrap_or('#');
    let tile = |(row, col): (usize, usize)| {
        // A row may have lost the spaces at its end.
        let drawn = table.rows[rows[row].clone()].iter().flat_map(|line| {
            columns[col].clone().map(|col| line.cells.get(col).copied().unwrap_or((' ', line.at)))
        });
        let drawn: Vec<CharAndOffset> = drawn.collect();
        let is_wall = drawn.iter().all(|&(ch, _)| is_line(ch) || (row % 2 + col % 2 == 0 && ch == ' '));
        if is_wall { Some((wall, drawn[0].1)) } else { mark_in(&drawn).filter(|&(ch, _)| !is_line(ch)) }
    };
    let redrawn = (0..rows.len()).map(|row| {
        let cells = (0..columns.len()).map(|col| tile((row, col))).collect::<Option<_>>()?;
        Some(TextRow { at: table.rows[rows[row].start].at, cells })
    });
    Some(TextTable::of(redrawn.collect::<Option<_>>()?))
}

fn gcd(first: usize, second: usize) -> usize {
    if second == 0 { first } else { gcd(second, first % second) }
}

/// The range of characters that each tile covers along one side: a line, a cell, a line, and so on. `pitch` is the
/// distance from one line to the next.
fn tile_spans(length: usize, pitch: usize) -> Option<Vec<Range<usize>>> {
    if pitch < 2 || !(length - 1).is_multiple_of(pitch) {
        return None;
    }
    let cells = (0..length - 1).step_by(pitch).flat_map(|line| [line..line + 1, line + 1..line + pitch]);
    Some(cells.chain(std::iter::once(length - 1..length)).collect())
}

/// The only character that is not a space or a dot, or else the first character. `None` if there are several, since the
/// area is then a room and not a cell.
fn mark_in(drawn: &[CharAndOffset]) -> Option<CharAndOffset> {
    let mut marks = drawn.iter().filter(|&&(ch, _)| !ch.is_whitespace() && ch != '.');
    match (marks.next(), marks.next()) {
        (mark, None) => Some(*mark.unwrap_or(&drawn[0])),
        _ => None,
    }
}

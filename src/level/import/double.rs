//! Drawings with two characters to a tile, so that tiles look square.

use super::{
    border::openings,
    legend::Legend,
    table::{CharAndOffset, TextRow, TextTable},
};

/// A grid with a shorter side could have its walls in pairs by chance, so it is halved only if a wall runs around it.
const MIN_SIDE: usize = 5;

/// The table at half its width, or `None` if it is not drawn at double width.
pub fn halve(table: &TextTable, legend: &Legend, notes: &mut Vec<String>) -> Option<TextTable> {
    let has = |wanted: char| table.chars().any(|ch| ch == wanted && !legend.defines(ch));
    let is_matrix_or_native = has('0') || has('1') || (has('@') && !has(' '));
    if is_matrix_or_native || !table.chars().any(|ch| legend.is_wall(ch)) {
        return None;
    }
    let halved = |row: &TextRow| {
        let cells = row.cells.chunks(2).map(|pair| merge_pair(pair, legend)).collect::<Option<_>>()?;
        Some(TextRow { at: row.at, cells })
    };
    let table = TextTable::of(table.rows.iter().map(halved).collect::<Option<_>>()?);
    let grid = table.grid()?;
    if grid.width().min(grid.height()) < MIN_SIDE {
        openings(&grid, |ch| legend.is_wall(ch))?;
    }
    notes.push("halved its width, as every tile is drawn with two characters".into());
    Some(table)
}

/// The character that stands for both characters of the pair, if they can be one tile.
fn merge_pair(pair: &[CharAndOffset], legend: &Legend) -> Option<CharAndOffset> {
    let &[left, right] = pair else { return None };
    let is_blank = |ch: char| ch.is_whitespace() || ch == '.';
    match (legend.is_wall(left.0), legend.is_wall(right.0)) {
        (true, true) => Some(left),
        (false, false) if left.0 == right.0 || is_blank(right.0) => Some(left),
        (false, false) if is_blank(left.0) => Some(right),
        _ => None,
    }
}

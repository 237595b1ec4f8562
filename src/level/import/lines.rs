//! Grids that are written one row a line, with their tiles side by side or separated.

use std::ops::Range;

use super::{
    cells::{self, strip_wrapping},
    legend::Legend,
    numbers::{TextLine, take_ends, take_size_line},
    prose::grid_lines,
    stated::StatedEnd,
    table::{TextRow, TextTable, cell_char, offset_in},
};
use crate::{
    level::error::{ParseFault, line_of},
    maze::{MAX_SIDE, Tile},
};

/// A single line with more numbers than this could be a grid of 3 × 3 or more.
const MOST_IN_ONE_LINE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum LineLayout {
    /// Each character is a tile, and the rows have no spaces inside them.
    Adjacent,
    /// Each character is a tile, and spaces are floor.
    Drawn,
    Separated(char),
}

pub fn read(
    text: &str,
    body: Range<usize>,
    legend: &Legend,
    stated: &mut Vec<StatedEnd>,
    notes: &mut Vec<String>,
) -> Result<TextTable, ParseFault> {
    let mut lines = grid_lines(text, &text[body], legend, notes)?;
    stated.extend(take_ends(text, &mut lines, notes));
    let size_line = take_size_line(&mut lines, legend);
    let layout = layout(text, &lines, legend)?;
    let rows = rows_without_gaps(text, &lines, layout, notes)?;
    let table = match layout {
        LineLayout::Adjacent => table_of(text, rows.into_iter().map(strip_wrapping))?,
        LineLayout::Drawn => read_drawn(text, &rows)?,
        LineLayout::Separated(separator) => cells::read(text, &rows, separator, legend, notes)?,
    };
    if let [row] = &table.rows[..]
        && row.cells.len() > MOST_IN_ONE_LINE
        && table.is_separated
        && table.chars().all(|ch| table.symbol(ch).parse::<i64>().is_ok())
    {
        let message =
            "all numbers are on one line, as a Tiled map's layer has them; give each row a line of its own";
        return Err(ParseFault::at(row.at, message));
    }
    if let Some((line, size)) = size_line {
        let (rows, columns, at) =
            (table.rows.len(), table.rows[0].cells.len(), offset_in(text, line.trim_start()));
        if ![(rows, Some(columns)), (columns, Some(rows)), (rows, None)].contains(&size) {
            let size = format!("{rows} rows and {columns} columns");
            let fault = ParseFault::at(at, format!("this size line does not fit the grid, which has {size}"));
            return Err(fault.with_fix("if it is the start, remove it and pass --start-at"));
        }
        notes.push(format!("took line {} as the size", line_of(text, at)));
    }
    Ok(table)
}

fn layout(text: &str, lines: &[TextLine], legend: &Legend) -> Result<LineLayout, ParseFault> {
    let are_most = |test: &dyn Fn(&str) -> bool| {
        2 * lines.iter().filter(|line| test(strip_wrapping(line.text))).count() > lines.len()
    };
    for separator in ['\t', ',', ';'] {
        let separates_empty_cells = legend.tiles.contains_key("") && lines[0].text.contains(separator);
        if !legend.defines(separator)
            && (separates_empty_cells
                || are_most(&|line| line.trim_start_matches(separator).contains(separator)))
        {
            return Ok(LineLayout::Separated(separator));
        }
    }
    let has = |ch: char| lines.iter().any(|line| line.text.contains(ch));
    let is_spaced = |line: &str| {
        // The first word may be the number of the row.
        let is_cell = |(index, word): (usize, &str)| {
            cell_char(word).is_some() || (index == 0 && word.parse::<u16>().is_ok())
        };
        line.contains(char::is_whitespace) && line.split_whitespace().enumerate().all(is_cell)
    };
    let has_digits = has('0') || has('1');
    let has_drawn_start = !has('@') && !has_digits && (has('S') || legend.names(Tile::Start));
    let are_all = |test: &dyn Fn(&str) -> bool| lines.iter().all(|line| test(strip_wrapping(line.text)));
    let is_number =
        |word: &str| word.parse::<i64>().is_ok() || cell_char(word).is_some_and(|ch| ch.is_ascii_digit());
    if are_most(&|line| line.split_whitespace().all(is_number) && line.contains(char::is_whitespace)) {
        return Ok(LineLayout::Separated(' '));
    }
    if !has_drawn_start {
        let has_floor = has('.') || has_digits;
        if are_most(&is_spaced) && (has_floor || (has('@') && are_all(&is_spaced))) {
            return Ok(LineLayout::Separated(' '));
        }
        let is_even = are_all(&|line| line.chars().count() == strip_wrapping(lines[0].text).chars().count());
        if are_all(&|line| !line.contains(char::is_whitespace)) && (has_floor || is_even) {
            return Ok(LineLayout::Adjacent);
        }
    }
    let every_other = |line: &TextLine| {
        is_spaced(line.text.trim()) && line.text.trim().chars().skip(1).step_by(2).all(char::is_whitespace)
    };
    match lines.iter().all(every_other) {
        true if has('.') => Ok(LineLayout::Separated(' ')),
        true if lines.len() > 1 => Err(ParseFault::at(
            offset_in(text, lines[0].text.trim_start()),
            "every other column is blank, so the spaces could be floor or only separate the tiles; write '.' for floor",
        )),
        _ => Ok(LineLayout::Drawn),
    }
}

/// The rows of the grid. Fails on a blank line, unless that is double spacing or a row of floor.
fn rows_without_gaps<'t>(
    text: &str,
    lines: &[TextLine<'t>],
    layout: LineLayout,
    notes: &mut Vec<String>,
) -> Result<Vec<&'t str>, ParseFault> {
    let double_spaced = lines.len() > 2 && lines[1..].iter().all(|line| line.gap == "\n");
    if double_spaced {
        notes.push("skipped the blank line after every row".into());
    }
    let mut rows = vec![lines[0].text];
    for line in &lines[1..] {
        for blank in line.gap.split_terminator('\n').filter(|_| !double_spaced) {
            let is_floor =
                layout == LineLayout::Drawn && blank.chars().count() >= line.text.trim_end().chars().count();
            if !is_floor || rows.len() > MAX_SIDE {
                let message =
                    "a blank line parts the rows; remove it if they are one grid, or else keep only one grid";
                return Err(ParseFault::at(offset_in(text, blank), message));
            }
            rows.push(blank);
        }
        rows.push(line.text);
    }
    Ok(rows)
}

/// A table with a cell for each character of `rows`, which are slices of `text`.
fn table_of<'t>(text: &str, rows: impl Iterator<Item = &'t str>) -> Result<TextTable, ParseFault> {
    let mut table = TextTable::default();
    for row in rows {
        table.push(TextRow::of_chars(row, offset_in(text, row)))?;
    }
    Ok(table)
}

/// Spaces are floor here, so this drops only the indentation that all rows share, and spaces beyond the widest row.
fn read_drawn(text: &str, rows: &[&str]) -> Result<TextTable, ParseFault> {
    let non_blank = || rows.iter().filter(|row| !row.trim().is_empty());
    let indent =
        non_blank().map(|row| row.chars().take_while(|ch| ch.is_whitespace()).count()).min().unwrap_or(0);
    let width = non_blank().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    let cropped = rows.iter().map(|row| {
        let byte = |chars: usize| row.char_indices().nth(chars).map_or(row.len(), |(at, _)| at);
        &row[byte(indent)..byte(width)]
    });
    table_of(text, cropped)
}

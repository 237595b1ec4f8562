//! A grid written a row a line, its tiles side by side or separated.

use std::ops::Range;

use super::{
    Legend, Row, Table, offset_in,
    prose::{Line, grid_lines},
};
use crate::{
    level::error::{Fault, line_of},
    maze::MAX_SIDE,
};

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// A character a tile, and no space is a tile.
    Packed,
    /// A character a tile, and spaces are floor.
    Drawn,
    Separated(char),
}

pub fn read(
    text: &str,
    body: Range<usize>,
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<Table, Fault> {
    let mut lines = grid_lines(text, &text[body], legend, notes)?;
    let size_line = take_size_line(&mut lines, legend);
    let layout = layout(text, &lines, legend)?;
    let rows = close_gaps(text, &lines, layout, notes)?;

    let mut table = Table::default();
    if layout == Layout::Drawn {
        drawn(text, &rows, &mut table)?;
    } else {
        // A spreadsheet's empty first columns are indentation.
        let margin = |separator: char| {
            rows.iter().map(|row| row.len() - row.trim_start_matches(separator).len()).min()
        };
        for &row in &rows {
            table.push(match layout {
                Layout::Separated(separator) => {
                    separated(text, &row[margin(separator).unwrap_or(0)..], separator)?
                }
                _ => Row::of_chars(bare(row), offset_in(text, bare(row))),
            })?;
        }
    }
    if let Some((line, size)) = size_line {
        let (rows, columns, at) =
            (table.rows.len(), table.rows[0].cells.len(), offset_in(text, line.trim_start()));
        if ![(rows, Some(columns)), (columns, Some(rows)), (rows, None)].contains(&size) {
            return Err(Fault::at(
                at,
                format!("this size line does not fit the grid, which has {rows} rows and {columns} columns"),
            ));
        }
        notes.push(format!("took line {} as the size", line_of(text, at)));
    }
    Ok(table)
}

type Size = (usize, Option<usize>);

/// "5 7", "5,7", "5x7" or "5".
pub fn size(line: &str) -> Option<Size> {
    let mut numbers =
        line.split(|ch: char| ch.is_whitespace() || ",;x×".contains(ch)).filter(|word| !word.is_empty());
    let number =
        |word: &str| word.parse::<usize>().ok().filter(|_| word.len() <= 4 && !word.starts_with(['0', '+']));
    let first = number(numbers.next()?)?;
    let second = match numbers.next() {
        Some(word) => Some(number(word)?),
        None => None,
    };
    numbers.next().is_none().then_some((first, second))
}

/// A first line of one or two numbers is the size, unless it is as good a row as the next.
fn take_size_line<'t>(lines: &mut Vec<Line<'t>>, legend: &Legend) -> Option<(&'t str, Size)> {
    let [first, second, ..] = lines[..] else { return None };
    let size = size(first.text)?;
    let shape = |line: &str| line.trim().chars().map(|ch| ch.is_ascii_digit()).take(16).collect::<Vec<_>>();
    let is_binary =
        first.text.chars().all(|ch| !ch.is_ascii_digit() || ch == '0' || ch == '1' || legend.names(ch));
    let fits = size.0 == lines.len() - 1 || size.1 == Some(lines.len() - 1);
    let is_size = if shape(first.text) == shape(second.text) {
        fits && !is_binary
    } else {
        fits || (size.1.is_some() && !is_binary)
    };
    is_size.then(|| (lines.remove(0).text, size))
}

/// A row without the white space, trailing comma, and quotes or brackets around it.
fn bare(line: &str) -> &str {
    let line = line.trim().trim_end_matches([',', ';']).trim_end();
    let unwrapped = line
        .strip_prefix(['"', '\'', '“', '‘', '['])
        .and_then(|rest| rest.strip_suffix(['"', '\'', '”', '’', ']']));
    unwrapped
        .filter(|inside| line.starts_with('[') || !inside.contains(['"', '\'', '”', '’']))
        .unwrap_or(line)
}

fn layout(text: &str, lines: &[Line], legend: &Legend) -> Result<Layout, Fault> {
    let most = |test: &dyn Fn(&str) -> bool| {
        2 * lines.iter().filter(|line| test(bare(line.text))).count() > lines.len()
    };
    for separator in ['\t', ',', ';'] {
        if !legend.names(separator) && most(&|line| line.trim_start_matches(separator).contains(separator)) {
            return Ok(Layout::Separated(separator));
        }
    }
    let has = |ch: char| lines.iter().any(|line| line.text.contains(ch));
    let spaces_are_floor = !has('@') && !has('0') && !has('1') && (has('S') || legend.start.is_some());
    let is_spaced = |line: &str| {
        line.contains(char::is_whitespace) && line.split_whitespace().all(|word| word.chars().count() == 1)
    };
    if !spaces_are_floor {
        return Ok(if most(&is_spaced) { Layout::Separated(' ') } else { Layout::Packed });
    }
    let every_other = |line: &Line| {
        is_spaced(line.text.trim()) && line.text.trim().chars().skip(1).step_by(2).all(char::is_whitespace)
    };
    match lines.iter().all(every_other) {
        true if has('.') => Ok(Layout::Separated(' ')),
        true if lines.len() > 1 => Err(Fault::at(
            offset_in(text, lines[0].text.trim_start()),
            "every other column is blank, so the spaces could be floor or only separate the tiles; write '.' for floor",
        )),
        _ => Ok(Layout::Drawn),
    }
}

/// The rows, if the blank lines among them can mean only one thing.
fn close_gaps<'t>(
    text: &str,
    lines: &[Line<'t>],
    layout: Layout,
    notes: &mut Vec<String>,
) -> Result<Vec<&'t str>, Fault> {
    let double_spaced = lines.len() > 2 && lines[1..].iter().all(|line| line.gap == "\n");
    if double_spaced {
        notes.push("skipped the blank line after every row".into());
    }
    let mut rows = vec![lines[0].text];
    for line in &lines[1..] {
        for blank in line.gap.split_terminator('\n').filter(|_| !double_spaced) {
            let is_floor =
                layout == Layout::Drawn && blank.chars().count() >= line.text.trim_end().chars().count();
            if !is_floor || rows.len() > MAX_SIDE {
                let message =
                    "a blank line parts the rows; remove it if they are one grid, or else keep only one grid";
                return Err(Fault::at(offset_in(text, blank), message));
            }
            rows.push(blank);
        }
        rows.push(line.text);
    }
    Ok(rows)
}

fn separated(text: &str, line: &str, separator: char) -> Result<Row, Fault> {
    // Trimming white space would hide a tab's empty cell.
    let line = if separator == '\t' { line.trim_start_matches(' ').trim_end() } else { bare(line) };
    let mut row = Row { at: offset_in(text, line), cells: Vec::new() };
    let cells = line.split(|ch: char| ch == separator || (separator == ' ' && ch.is_whitespace()));
    for cell in cells.filter(|cell| separator != ' ' || !cell.is_empty()).map(bare) {
        row.push(cell, offset_in(text, cell))?;
    }
    Ok(row)
}

/// Drops only the indentation that all rows share, and spaces beyond the widest.
fn drawn(text: &str, rows: &[&str], table: &mut Table) -> Result<(), Fault> {
    let inked = || rows.iter().filter(|row| !row.trim().is_empty());
    let indent =
        inked().map(|row| row.chars().take_while(|ch| ch.is_whitespace()).count()).min().unwrap_or(0);
    let width = inked().map(|row| row.trim_end().chars().count()).max().unwrap_or(0);
    for row in rows {
        let byte = |chars: usize| row.char_indices().nth(chars).map_or(row.len(), |(at, _)| at);
        let row = &row[byte(indent)..byte(width)];
        table.push(Row::of_chars(row, offset_in(text, row)))?;
    }
    Ok(())
}

//! Rows whose cells are separated, as spreadsheets, pandas and NumPy write them.

use super::{
    legend::Legend,
    table::{TextRow, TextTable, offset_in},
};
use crate::level::error::ParseFault;

pub fn read(
    text: &str,
    rows: &[&str],
    separator: char,
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<TextTable, ParseFault> {
    let (has_header, has_index) = find_labels(rows, separator, legend);
    notes.extend(has_header.then(|| "skipped the header row".into()));
    notes.extend(has_index.then(|| "skipped the index column".into()));
    // A spreadsheet's empty first and last columns are no part of the maze, unless the legend says what empty is.
    let keeps_empty = legend.tiles.contains_key("");
    let empty = |row: &&str| cells(row, separator).take_while(|cell| cell.is_empty()).count();
    let margin = usize::from(has_index) + rows.iter().filter(|_| !keeps_empty).map(empty).min().unwrap_or(0);
    let length = |row: &&str| match keeps_empty {
        true if separator != ' ' => row.split(separator).count(),
        _ => cells(row, separator)
            .zip(1..)
            .filter(|(cell, _)| !cell.is_empty())
            .last()
            .map_or(0, |(_, length)| length),
    };
    let width = rows.iter().map(length).max().unwrap_or(0);
    let mut table = TextTable::default();
    for line in &rows[usize::from(has_header)..] {
        let mut row = TextRow { at: offset_in(text, line.trim_start()), cells: Vec::new() };
        // A row's last cells may be empty, but a row that lacks their separators is short.
        let length =
            length(line).max(width.min(line.split(separator).count() * usize::from(separator != ' ')));
        for cell in
            cells(line, separator).chain(std::iter::repeat(&line[line.len()..])).take(length).skip(margin)
        {
            table.push_cell(&mut row, cell, offset_in(text, cell))?;
        }
        table.push(row)?;
    }
    Ok(table)
}

fn cells(line: &str, separator: char) -> impl Iterator<Item = &str> + Clone {
    // Leading tabs are kept, since each stands after an empty cell.
    let line = if separator == '\t' { line.trim_start_matches(' ').trim_end() } else { strip_wrapping(line) };
    let cells = line.split(move |ch: char| ch == separator || (separator == ' ' && ch.is_whitespace()));
    cells.filter(move |cell| separator != ' ' || !cell.is_empty()).map(strip_wrapping)
}

/// Returns whether the first row is a header, and whether the first column is an index, as pandas writes them.
fn find_labels(rows: &[&str], separator: char, legend: &Legend) -> (bool, bool) {
    let header = cells(rows[0], separator);
    let index = |from: usize| rows[from..].iter().filter_map(|row| cells(row, separator).next());
    if header.clone().next().is_some_and(|corner| matches!(corner, "" | "Unnamed: 0")) {
        let names = header.skip(1);
        let is_header =
            sequence_length(names.clone()) > 1 || names.clone().all(|name| !matches!(name, "" | "0" | "1"));
        let has_both = is_header && sequence_length(index(1)) > 0;
        return (has_both, has_both);
    }
    // Labels must count up to at least 2, since "0, 1" could be cells of a 0/1 matrix.
    let is_label = |count: usize| count > 2 && !legend.defines('2');
    let has_header = rows.len() > 1 && is_label(sequence_length(header));
    let numbered = sequence_length(index(usize::from(has_header)));
    // A table that pandas prints has no cell above its index, so its header is one cell short.
    let lacks_corner =
        has_header && cells(rows[1], separator).count() == cells(rows[0], separator).count() + 1;
    (has_header, is_label(numbered) || (lacks_corner && numbered > 0))
}

/// The number of cells if they count up from 0 or 1, and otherwise 0.
fn sequence_length<'t>(cells: impl Iterator<Item = &'t str> + Clone) -> usize {
    let counts_from =
        |first: u32| cells.clone().zip(first..).all(|(cell, number)| cell.parse() == Ok(f64::from(number)));
    if counts_from(0) || counts_from(1) { cells.count() } else { 0 }
}

/// A row or cell without the white space, trailing commas or semicolons, and quotes or brackets around it.
pub fn strip_wrapping(line: &str) -> &str {
    let line = line.trim().trim_end_matches([',', ';']).trim_end();
    let unwrapped = line
        .strip_prefix(['"', '\'', '“', '‘', '['])
        .and_then(|rest| rest.strip_suffix(['"', '\'', '”', '’', ']']));
    unwrapped
        .filter(|inside| line.starts_with('[') || !inside.contains(['"', '\'', '”', '’']))
        .unwrap_or(line)
}

//! Valid JSON: a list of rows, alone or as a field of an object.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::table::{BoundedList, TextRow, TextTable, offset_in};
use crate::level::error::{ParseFault, line_of};

/// An object with a grid under a usual name. The module `list` finds a grid under any other name, if there is only
/// one grid.
#[derive(Deserialize)]
struct JsonObject<'t> {
    #[serde(borrow, alias = "maze", alias = "map", alias = "rows", alias = "layout", alias = "tiles")]
    #[serde(alias = "board", alias = "matrix", alias = "cells", alias = "data")]
    grid: &'t RawValue,
}

/// Returns `None` unless `body` is a JSON list of rows, or an object with such a list. The module `list` then reads the
/// text more leniently, or says where it is wrong.
pub fn read(
    text: &str,
    body: Range<usize>,
    notes: &mut Vec<String>,
) -> Option<Result<TextTable, ParseFault>> {
    let json = text[body].trim();
    let list =
        if json.starts_with('{') { serde_json::from_str::<JsonObject>(json).ok()?.grid.get() } else { json };
    let rows = items(list).filter(|rows| !rows.is_empty())?;
    let mut table = TextTable::default();
    for row in rows {
        if let Err(fault) = read_row(text, row.get())?.and_then(|row| table.push(row)) {
            return Some(Err(fault));
        }
    }
    if list.len() < json.len() {
        notes.push(format!(
            "took the list on line {} and skipped the other fields",
            line_of(text, offset_in(text, list))
        ));
    }
    Some(Ok(table))
}

fn items(list: &str) -> Option<Vec<&RawValue>> {
    serde_json::from_str(list).ok().map(|BoundedList(items)| items)
}

fn read_row(text: &str, json: &str) -> Option<Result<TextRow, ParseFault>> {
    let at = offset_in(text, json);
    if let Ok(row) = serde_json::from_str::<String>(json) {
        let verbatim_at = (!json.contains('\\')).then_some(at + 1);
        return Some(Ok(TextRow::of_quoted(&row, at, verbatim_at)));
    }
    let cells = items(json).filter(|cells| cells.iter().all(|cell| !cell.get().starts_with(['[', '{'])))?;
    let mut row = TextRow { at, cells: Vec::new() };
    let pushed = cells.into_iter().map(RawValue::get).try_for_each(|cell| {
        match serde_json::from_str::<String>(cell) {
            Ok(string) => row.push(&string, offset_in(text, cell) + 1),
            Err(_) => row.push(cell, offset_in(text, cell)),
        }
    });
    Some(pushed.map(|()| row))
}

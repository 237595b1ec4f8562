//! Finding the grid in a JSON object that has other lists too.

use std::ops::Range;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::table::offset_in;
use crate::level::error::line_of;

/// An object with a grid under a usual name. The module `list` finds a grid under any other name, if there is only
/// one grid.
#[derive(Deserialize)]
struct JsonObject<'t> {
    #[serde(borrow, alias = "maze", alias = "map", alias = "rows", alias = "layout", alias = "tiles")]
    #[serde(alias = "board", alias = "matrix", alias = "cells", alias = "data")]
    grid: &'t RawValue,
}

/// If `body` is such an object, and its grid is a list, narrows `body` to that list.
pub fn take_grid(text: &str, body: &mut Range<usize>, notes: &mut Vec<String>) {
    let json = text[body.clone()].trim();
    let object = serde_json::from_str::<JsonObject>(json).ok().filter(|_| json.starts_with('{'));
    if let Some(list) = object.map(|object| object.grid.get()).filter(|list| list.starts_with('[')) {
        let at = offset_in(text, list);
        *body = at..at + list.len();
        notes.push(format!("took the list on line {} and skipped the other fields", line_of(text, at)));
    }
}

//! Mazes as people already have them: lists, rows, spreadsheets, 0/1 matrices and drawings.
//!
//! Reading has two steps. `list` or `lines` finds the shape, and gives a table of characters that each
//! know their place in the file. `legend` then says what the characters mean.

mod legend;
mod lines;
mod list;
mod prose;
mod table;

use std::ops::Range;

pub use legend::Legend;
pub(super) use table::{Row, Table};

use super::error::Fault;
use crate::maze::Grid;

/// How a file was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Ron,
    /// Under a title or in a code block: writing the level back would lose the rest.
    RonInText,
    /// Of one level.
    Link,
    Pack,
    Tiles,
    Matrix,
    Drawing,
}

impl Form {
    /// Whether it holds a level's name, author, note and goal, and not only its grid.
    pub fn has_details(self) -> bool {
        matches!(self, Self::Ron | Self::RonInText | Self::Link)
    }
}

pub(super) enum Imported {
    /// With the place of the first tile.
    Tiles(Grid, usize),
    /// Walls and floor, to be walked from the top left to the bottom right.
    Corners(Grid),
}

pub(super) fn read(
    text: &str,
    body: Range<usize>,
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<(Imported, Form), Fault> {
    let table = match list::find(text, body.clone()) {
        Some(start) => list::read(text, body, start, notes)?,
        None => lines::read(text, body, legend, notes)?,
    };
    legend.apply(&table, notes)
}

/// Where `part`, a slice of `text`, begins.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

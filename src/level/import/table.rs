//! Rows of characters that remember their places in the file.

use std::{fmt, marker::PhantomData, ops::Range};

use serde::{Deserialize, Deserializer, de};

use crate::{
    level::error::ParseFault,
    maze::{Cell, Grid, MAX_SIDE, MazeError, Tile},
    words::count,
};

/// It may follow an emoji, and is no character of its own.
pub const VARIATION_SELECTOR: char = '\u{fe0f}';

/// Where `part`, a slice of `text`, begins.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The character for a cell that was written on its own. Digits may be spelled `1.0`, `1e+00` or `true`.
pub fn spelled(cell: &str) -> Option<char> {
    let mut chars = cell.trim_end_matches(VARIATION_SELECTOR).chars();
    match (chars.next()?, chars.next()) {
        (ch, None) => Some(ch),
        _ if cell.eq_ignore_ascii_case("true") => Some('1'),
        _ if cell.eq_ignore_ascii_case("false") => Some('0'),
        ('0'..='9', _) if cell.contains(['.', '+']) => {
            let number = cell.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
            char::from_digit(number as u32, 10)
        }
        _ => None,
    }
}

pub struct TextRow {
    pub at: usize,
    /// At most one more than the limit, which is enough to refuse it.
    pub cells: Vec<(char, usize)>,
}

impl TextRow {
    pub fn of_chars(text: &str, at: usize) -> Self {
        let chars = text.char_indices().filter(|&(_, ch)| ch != VARIATION_SELECTOR);
        Self { at, cells: chars.take(MAX_SIDE + 1).map(|(offset, ch)| (ch, at + offset)).collect() }
    }

    pub fn at_one_place(text: &str, at: usize) -> Self {
        Self { at, cells: Self::of_chars(text, 0).cells.into_iter().map(|(ch, _)| (ch, at)).collect() }
    }

    /// Adds a cell that was written on its own.
    pub fn push(&mut self, cell: &str, at: usize) -> Result<(), ParseFault> {
        match spelled(cell) {
            _ if self.cells.len() == MAX_SIDE => return Err(too_wide(at)),
            Some(ch) => self.cells.push((ch, at)),
            None if cell.is_empty() => {
                return Err(ParseFault::at(at, "this cell is empty; write '.' for floor"));
            }
            None => {
                let cell = crate::words::brief(cell, 20);
                return Err(ParseFault::at(at, format!("unknown tile '{cell}': a tile is one character")));
            }
        }
        Ok(())
    }
}

fn too_wide(at: usize) -> ParseFault {
    ParseFault::at(at, format!("the row is wider than the limit of {MAX_SIDE} tiles"))
}

pub fn too_tall(at: usize) -> ParseFault {
    ParseFault::at(at, format!("there are more rows than the limit of {MAX_SIDE}"))
}

#[derive(Default)]
pub struct TextTable {
    pub rows: Vec<TextRow>,
}

impl TextTable {
    pub fn push(&mut self, row: TextRow) -> Result<(), ParseFault> {
        if let Some(&(_, at)) = row.cells.get(MAX_SIDE) {
            return Err(too_wide(at));
        }
        if self.rows.len() == MAX_SIDE {
            return Err(too_tall(row.at));
        }
        self.rows.push(row);
        Ok(())
    }

    pub fn chars(&self) -> impl Iterator<Item = char> + '_ {
        self.rows.iter().flat_map(|row| &row.cells).map(|&(ch, _)| ch)
    }

    /// From the first row to the last character.
    pub fn span(&self) -> Range<usize> {
        let last = self.rows.last().map_or(0, |row| row.cells.last().map_or(row.at, |&(_, at)| at));
        self.rows.first().map_or(0, |row| row.at)..last
    }

    /// `None` if it is empty or its rows differ in length.
    pub fn grid(&self) -> Option<Grid<char>> {
        let width = self.rows.first()?.cells.len();
        let character = |cell: Cell| self.rows[cell.row as usize].cells[cell.col as usize].0;
        (width > 0 && self.rows.iter().all(|row| row.cells.len() == width))
            .then(|| Grid::from_fn(width, self.rows.len(), character))
    }

    /// `at` is where the grid should be, `known` tells the user which characters are tiles, and `cure` how to name others.
    pub fn tiles(
        &self,
        at: usize,
        meaning: impl Fn(char) -> Option<Tile>,
        known: &str,
        cure: Option<&'static str>,
    ) -> Result<Grid, ParseFault> {
        if self.chars().next().is_none() {
            return Err(ParseFault::at(at, "the grid is empty"));
        }
        let width = self.rows[0].cells.len();
        let (mut grid, mut start) = (Grid::filled(width, self.rows.len(), Tile::Wall), None);
        for (index, row) in self.rows.iter().enumerate() {
            for (col, &(ch, at)) in row.cells.iter().enumerate() {
                let cell = Cell::new(index as i32, col as i32);
                let fault = |message: String| ParseFault { cure, ..ParseFault::at(at, message) };
                let tile =
                    meaning(ch).ok_or_else(|| fault(format!("unknown tile {ch:?} at {cell}; {known}")))?;
                if tile == Tile::Start
                    && let Some(first) = start.replace(cell)
                {
                    return Err(fault(
                        MazeError::SecondStart(first, cell).to_string().replace('@', &ch.to_string()),
                    ));
                }
                grid.set(cell, tile);
            }
            if row.cells.len() != width {
                return Err(self.uneven(index));
            }
        }
        Ok(grid)
    }

    fn uneven(&self, index: usize) -> ParseFault {
        let length = |index: usize| self.rows.get(index).map(|row| row.cells.len());
        let (index, others, width) = match index {
            1 if length(2) == length(1) => (0, "the rows below have", length(1)),
            1 => (1, "the row above has", length(0)),
            _ => (index, "the rows above have", length(0)),
        };
        let (row, width) = (&self.rows[index], width.unwrap_or_default());
        let at = row.cells.get(width).or(row.cells.last()).map_or(row.at, |&(_, at)| at);
        ParseFault::at(
            at,
            format!("row {} has {}, but {others} {width}", index + 1, count(row.cells.len(), "tile")),
        )
    }
}

/// A list of rows, cells or levels. Reading it stops at the limit, before a huge one has taken its memory.
pub struct BoundedList<T>(pub Vec<T>);

impl<'t, T: Deserialize<'t>> Deserialize<'t> for BoundedList<T> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Items(PhantomData))
    }
}

struct Items<T>(PhantomData<T>);

impl<'t, T: Deserialize<'t>> de::Visitor<'t> for Items<T> {
    type Value = BoundedList<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: de::SeqAccess<'t>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == MAX_SIDE {
                return Err(de::Error::custom(format!("the list is longer than the limit of {MAX_SIDE}")));
            }
            list.push(item);
        }
        Ok(BoundedList(list))
    }
}

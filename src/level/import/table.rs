//! Rows of characters, each with its byte offset in the file so that an error can point to it, and turning them into
//! tiles. No row, and no table, may grow beyond the limit on a grid's side.

use std::ops::Range;

use crate::{
    level::error::ParseFault,
    maze::{Cell, Grid, MAX_SIDE, Tile},
    words::{brief, count},
};

/// An invisible character that may follow an emoji. It is never a tile.
pub const VARIATION_SELECTOR: char = '\u{fe0f}';

/// The first character of a private range of Unicode, which no maze is drawn with.
const FIRST_WORD: char = '\u{100000}';
const MOST_WORDS: usize = 256;

/// The byte offset of `part`, which must be a slice of `text`.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The character that a separated cell stands for. Digits may be spelled `1.0`, `1e+00` or `true`.
pub fn cell_char(cell: &str) -> Option<char> {
    let mut chars = cell.trim_end_matches(VARIATION_SELECTOR).chars();
    match (chars.next()?, chars.next()) {
        (ch, None) => Some(ch),
        _ if cell.eq_ignore_ascii_case("true") => Some('1'),
        _ if cell.eq_ignore_ascii_case("false") => Some('0'),
        _ => char::from_digit(spelled_number(cell)?, 10),
    }
}

/// A whole number that is written with a point or an exponent.
fn spelled_number(cell: &str) -> Option<u32> {
    let number = cell.parse::<f64>().ok().filter(|&number| number == f64::from(number as u32))?;
    (cell.starts_with(|ch: char| ch.is_ascii_digit()) && cell.contains(['.', '+'])).then_some(number as u32)
}

pub type CharAndOffset = (char, usize);

pub struct TextRow {
    pub at: usize,
    /// There are at most `MAX_SIDE + 1` cells, which is enough to refuse the row as too wide.
    pub cells: Vec<CharAndOffset>,
}

impl TextRow {
    /// A row that stands in the file exactly as `text`, from the offset `at` on.
    pub fn of_chars(text: &str, at: usize) -> Self {
        let chars = text.char_indices().filter(|&(_, ch)| ch != VARIATION_SELECTOR);
        Self { at, cells: chars.take(MAX_SIDE + 1).map(|(offset, ch)| (ch, at + offset)).collect() }
    }

    /// A row that is a quoted string at the offset `at`, whose value `text` stands in the file at `verbatim_at`. A
    /// string with escapes has no such place, so all its characters get the offset `at`.
    pub fn of_quoted(text: &str, at: usize, verbatim_at: Option<usize>) -> Self {
        if let Some(verbatim_at) = verbatim_at {
            return Self::of_chars(text, verbatim_at);
        }
        Self { at, cells: Self::of_chars(text, 0).cells.into_iter().map(|(ch, _)| (ch, at)).collect() }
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
    /// The cells were separated in the file, as a spreadsheet's are.
    pub is_separated: bool,
    /// The cells that are not one character. In the rows, a character from `FIRST_WORD` on stands for each.
    words: Vec<String>,
}

impl TextTable {
    pub fn of(rows: Vec<TextRow>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// Adds a separated cell, such as a spreadsheet's, to `row`.
    pub fn push_cell(&mut self, row: &mut TextRow, cell: &str, at: usize) -> Result<(), ParseFault> {
        if row.cells.len() == MAX_SIDE {
            return Err(too_wide(at));
        }
        let ch = cell_char(cell).or_else(|| self.stand_in(cell)).ok_or_else(|| {
            ParseFault::at(at, format!("there are more different tiles than the limit of {MOST_WORDS}"))
        })?;
        row.cells.push((ch, at));
        self.is_separated = true;
        Ok(())
    }

    fn stand_in(&mut self, word: &str) -> Option<char> {
        let word = spelled_number(word).map_or(word.into(), |number| number.to_string());
        let index = self.words.iter().take_while(|known| **known != word).count();
        self.words.extend((index == self.words.len()).then_some(word));
        (FIRST_WORD..).take(MOST_WORDS).nth(index)
    }

    /// What a character of the rows is in the file.
    pub fn symbol(&self, ch: char) -> String {
        let index = (ch as usize).checked_sub(FIRST_WORD as usize);
        index.and_then(|index| self.words.get(index)).cloned().unwrap_or_else(|| ch.into())
    }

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

    /// The byte range from the first row to the last character.
    pub fn span(&self) -> Range<usize> {
        let last = self.rows.last().map_or(0, |row| row.cells.last().map_or(row.at, |&(_, at)| at));
        self.rows.first().map_or(0, |row| row.at)..last
    }

    /// `None` if the table is empty or its rows differ in length.
    pub fn grid(&self) -> Option<Grid<char>> {
        let width = self.rows.first()?.cells.len();
        let character = |cell: Cell| self.rows[cell.row as usize].cells[cell.col as usize].0;
        (width > 0 && self.rows.iter().all(|row| row.cells.len() == width))
            .then(|| Grid::from_fn(width, self.rows.len(), character))
    }

    /// Turns the characters into tiles. The other arguments are for errors: `at` is the grid's offset, `known_tiles`
    /// tells the user which characters are tiles, and `fix` says how to name other characters.
    pub fn tiles(
        &self,
        at: usize,
        meaning: impl Fn(char) -> Option<Tile>,
        known_tiles: &str,
        fix: Option<&'static str>,
    ) -> Result<Grid, ParseFault> {
        if self.chars().next().is_none() {
            return Err(ParseFault::at(at, "the grid is empty"));
        }
        let width = self.rows[0].cells.len();
        let mut grid = Grid::filled(width, self.rows.len(), Tile::Wall);
        let mut has_start = false;
        for (index, row) in self.rows.iter().enumerate() {
            for (col, &(ch, at)) in row.cells.iter().enumerate() {
                let cell = Cell::new(index as i32, col as i32);
                let fault = |message: String| ParseFault { fix, ..ParseFault::at(at, message).on(cell) };
                let symbol = || format!("'{}'", brief(&self.symbol(ch), 20).escape_debug());
                let tile = meaning(ch).ok_or_else(|| match self.symbol(ch).is_empty() {
                    true => fault(format!("this cell is empty; {known_tiles}")),
                    false => fault(format!("unknown tile {}; {known_tiles}", symbol())),
                })?;
                if tile == Tile::Start && std::mem::replace(&mut has_start, true) {
                    let message = format!("there is a second start {}; a level has exactly one", symbol());
                    return Err(fault(message));
                }
                grid.set(cell, tile);
            }
            if row.cells.len() != width {
                return Err(self.uneven_row(index));
            }
        }
        Ok(grid)
    }

    fn uneven_row(&self, index: usize) -> ParseFault {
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

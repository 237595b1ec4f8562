//! Rows of characters that remember their places in the file.

use crate::{
    level::error::Fault,
    maze::{Cell, Grid, MAX_SIDE, MazeError, Tile},
    words::count,
};

pub struct Row {
    pub at: usize,
    /// At most one more than the limit, which is enough to refuse it.
    pub cells: Vec<(char, usize)>,
}

impl Row {
    pub fn of_chars(text: &str, at: usize) -> Self {
        Self {
            at,
            cells: text.char_indices().take(MAX_SIDE + 1).map(|(offset, ch)| (ch, at + offset)).collect(),
        }
    }

    pub fn at_one_place(text: &str, at: usize) -> Self {
        Self { at, cells: text.chars().take(MAX_SIDE + 1).map(|ch| (ch, at)).collect() }
    }

    /// Adds a cell that was written on its own, and so has to be one character.
    pub fn push(&mut self, cell: &str, at: usize) -> Result<(), Fault> {
        let mut chars = cell.chars();
        match (chars.next(), chars.next()) {
            _ if self.cells.len() == MAX_SIDE => return Err(too_wide(at)),
            (Some(ch), None) => self.cells.push((ch, at)),
            (None, _) => return Err(Fault::at(at, "this cell is empty; write '.' for floor")),
            _ => {
                let cell = crate::words::brief(cell, 20);
                return Err(Fault::at(at, format!("unknown tile '{cell}': a tile is one character")));
            }
        }
        Ok(())
    }
}

fn too_wide(at: usize) -> Fault {
    Fault::at(at, format!("the row is wider than the limit of {MAX_SIDE} tiles"))
}

pub fn too_tall(at: usize) -> Fault {
    Fault::at(at, format!("there are more rows than the limit of {MAX_SIDE}"))
}

#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
}

impl Table {
    pub fn push(&mut self, row: Row) -> Result<(), Fault> {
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

    /// `at` is where the grid should be, and `known` tells the user which characters are tiles.
    pub fn tiles(
        &self,
        at: usize,
        meaning: impl Fn(char) -> Option<Tile>,
        known: &str,
    ) -> Result<Grid, Fault> {
        if self.chars().next().is_none() {
            return Err(Fault::at(at, "the grid is empty"));
        }
        let width = self.rows[0].cells.len();
        let (mut grid, mut start) = (Grid::filled(width, self.rows.len(), Tile::Wall), None);
        for (index, row) in self.rows.iter().enumerate() {
            for (col, &(ch, at)) in row.cells.iter().enumerate() {
                let cell = Cell::new(index as i32, col as i32);
                let tile = meaning(ch)
                    .ok_or_else(|| Fault::at(at, format!("unknown tile {ch:?} at {cell}; {known}")))?;
                if tile == Tile::Start
                    && let Some(first) = start.replace(cell)
                {
                    return Err(Fault::at(
                        at,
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

    fn uneven(&self, index: usize) -> Fault {
        let length = |index: usize| self.rows.get(index).map(|row| row.cells.len());
        let (index, others, width) = match index {
            1 if length(2) == length(1) => (0, "the rows below have", length(1)),
            1 => (1, "the row above has", length(0)),
            _ => (index, "the rows above have", length(0)),
        };
        let (row, width) = (&self.rows[index], width.unwrap_or_default());
        let at = row.cells.get(width).or(row.cells.last()).map_or(row.at, |&(_, at)| at);
        Fault::at(
            at,
            format!("row {} has {}, but {others} {width}", index + 1, count(row.cells.len(), "tile")),
        )
    }
}

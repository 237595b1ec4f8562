//! A piece that has been pasted or lifted. It floats over the draft, and can be moved and turned without
//! harming what lies under it, until it is put down as one step.

use super::{Area, Draft, Edit, TooLarge, Turn};
use crate::{
    level::RawLevel,
    maze::{Cell, Grid, Tile},
};

#[derive(Clone, Debug)]
pub(super) struct FloatingSelection {
    piece: Grid,
    at: Cell,
    /// Where it was cut from. A paste leaves no hole.
    lifted_from: Option<Area>,
}

impl FloatingSelection {
    fn area(&self) -> Area {
        Area::of(&self.piece, self.at)
    }
}

impl Draft {
    pub fn floating(&self) -> Option<Area> {
        self.floating.as_ref().map(FloatingSelection::area)
    }

    pub fn has_floating_paste(&self) -> bool {
        self.floating.as_ref().is_some_and(|floating| floating.lifted_from.is_none())
    }

    /// The grid grows to hold the piece, so that none of it is lost.
    pub fn paste(&mut self, piece: Grid, at: Cell) -> Result<Area, TooLarge> {
        self.end_stroke();
        self.float(FloatingSelection { piece, at, lifted_from: None })
    }

    /// Moves what floats, or else lifts `area` and moves that. It stops at the edge.
    pub fn carry(&mut self, area: Area, to: Cell) -> Area {
        let floating = self.floating_or_lifted(area);
        let room = self.tiles().last_cell();
        let size = floating.piece.last_cell();
        let at = Cell::new(to.row.clamp(0, room.row - size.row), to.col.clamp(0, room.col - size.col));
        self.lay(FloatingSelection { at, ..floating })
    }

    /// Turns what floats, or else lifts `area` and turns that. Turning the whole grid turns its shape too.
    pub fn turn(&mut self, area: Area, turn: Turn) -> Result<Area, TooLarge> {
        if self.floating.is_none() && area == self.whole() {
            self.replace_tiles(turn.apply(self.tiles()));
            return Ok(self.whole());
        }
        let floating = self.floating_or_lifted(area);
        self.float(FloatingSelection { piece: turn.apply(&floating.piece), ..floating })
    }

    /// Throws away what floats, or else clears `area`.
    pub fn delete(&mut self, area: Area) {
        let hole = self.floating_or_lifted(area).lifted_from;
        self.cancel_stroke();
        for cell in hole.into_iter().flat_map(Area::cells) {
            self.paint(cell, Tile::Floor);
        }
        self.end_stroke();
    }

    /// Lays the piece on the draft as it was before, so that the grid keeps only the growth that it needs.
    pub(super) fn put_down(&mut self) {
        let Some(floating) = self.floating.clone() else { return };
        self.cancel_stroke();
        let fitted = self.float(floating);
        debug_assert!(fitted.is_ok(), "it has floated in a grid at least this large");
        self.floating = None;
        if let Some(back) = self.ungrown.take() {
            self.stroke.clear();
            self.record(back);
        }
    }

    fn floating_or_lifted(&mut self, area: Area) -> FloatingSelection {
        self.floating.clone().unwrap_or_else(|| {
            self.end_stroke();
            FloatingSelection { piece: self.copy(area), at: area.first, lifted_from: Some(area) }
        })
    }

    fn float(&mut self, floating: FloatingSelection) -> Result<Area, TooLarge> {
        let needed = self.whole().including(floating.area().last);
        if needed != self.whole() {
            TooLarge::check(needed)?;
            self.take_stroke_back();
            let grown = RawLevel { details: self.sheet.details.clone(), tiles: self.copy(needed) };
            let back = self.apply(Edit::Whole(Box::new(grown)));
            self.ungrown.get_or_insert(back);
        }
        Ok(self.lay(floating))
    }

    fn lay(&mut self, floating: FloatingSelection) -> Area {
        self.take_stroke_back();
        let area = floating.area();
        let hole = floating.lifted_from.into_iter().flat_map(Area::cells);
        for cell in hole.filter(|&cell| !area.contains(cell)) {
            self.add_to_stroke(cell, Tile::Floor);
        }
        for (cell, tile) in floating.piece.iter() {
            self.add_to_stroke(cell.shifted(area.first.row, area.first.col), tile);
        }
        self.floating = Some(floating);
        area
    }
}

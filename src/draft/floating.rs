//! A block of tiles that has been pasted or lifted. The block floats over the draft, and can be moved and turned
//! without harming the tiles under it, until it is put down as one undo step.

use super::{Area, Draft, GridTransform, TooLarge, history::Edit};
use crate::{
    level::RawLevel,
    maze::{Cell, Grid, Tile},
};

#[derive(Clone, Debug)]
pub(super) struct FloatingSelection {
    block: Grid,
    at: Cell,
    /// The area that the block was cut from, or `None` for a paste.
    lifted_from: Option<Area>,
}

impl FloatingSelection {
    fn area(&self) -> Area {
        Area::of(&self.block, self.at)
    }
}

impl Draft {
    /// The area of the floating block, if there is one.
    pub fn floating(&self) -> Option<Area> {
        self.floating.as_ref().map(FloatingSelection::area)
    }

    pub fn has_floating_paste(&self) -> bool {
        self.floating.as_ref().is_some_and(|floating| floating.lifted_from.is_none())
    }

    /// Makes `block` float at `at`. The grid grows if that is needed to hold the whole block.
    pub fn paste(&mut self, block: Grid, at: Cell) -> Result<Area, TooLarge> {
        self.end_stroke();
        self.grow_and_paint_block(FloatingSelection { block, at, lifted_from: None })
    }

    /// Moves the floating block's top left corner to `to`, as far as the grid allows. With no block, `area` is lifted
    /// first.
    pub fn move_block(&mut self, area: Area, to: Cell) -> Area {
        let floating = self.floating_or_lifted(area);
        let last_cell = self.tiles().last_cell();
        let size = floating.block.last_cell();
        let at =
            Cell::new(to.row.clamp(0, last_cell.row - size.row), to.col.clamp(0, last_cell.col - size.col));
        self.paint_block(FloatingSelection { at, ..floating })
    }

    /// Transforms the floating block, or else lifts `area` and transforms that. Rotating the whole grid swaps its width
    /// and height.
    pub fn transform(&mut self, area: Area, transform: GridTransform) -> Result<Area, TooLarge> {
        if self.floating.is_none() && area == self.bounds() {
            self.replace_tiles(transform.apply(self.tiles()));
            return Ok(self.bounds());
        }
        let floating = self.floating_or_lifted(area);
        self.grow_and_paint_block(FloatingSelection { block: transform.apply(&floating.block), ..floating })
    }

    /// Throws away the floating block, or else clears `area`.
    pub fn delete(&mut self, area: Area) {
        let hole = self.floating_or_lifted(area).lifted_from;
        self.cancel_stroke();
        for cell in hole.into_iter().flat_map(Area::cells) {
            self.paint(cell, Tile::Floor);
        }
        self.end_stroke();
    }

    /// Stops the block floating. It is painted afresh on the grid from before it floated, so that the grid keeps only
    /// the growth that the block's final position needs.
    pub(super) fn put_down(&mut self) {
        let Some(floating) = self.floating.clone() else { return };
        self.cancel_stroke();
        let fitted = self.grow_and_paint_block(floating);
        debug_assert!(fitted.is_ok(), "it has floated in a grid at least this large");
        self.floating = None;
        if let Some(inverse) = self.undo_growth.take() {
            self.stroke.clear();
            self.record(inverse);
        }
    }

    fn floating_or_lifted(&mut self, area: Area) -> FloatingSelection {
        self.floating.clone().unwrap_or_else(|| {
            self.end_stroke();
            FloatingSelection { block: self.copy(area), at: area.first, lifted_from: Some(area) }
        })
    }

    /// Like [`Self::paint_block`], but first grows the grid to hold the block.
    fn grow_and_paint_block(&mut self, floating: FloatingSelection) -> Result<Area, TooLarge> {
        let needed = self.bounds().including(floating.area().last);
        if needed != self.bounds() {
            TooLarge::check(needed)?;
            self.revert_stroke();
            let grown = RawLevel { details: self.level.details.clone(), tiles: self.copy(needed) };
            let inverse = self.apply(Edit::Whole(Box::new(grown)));
            self.undo_growth.get_or_insert(inverse);
        }
        Ok(self.paint_block(floating))
    }

    /// Paints the block as the stroke under way (the painting that is not yet an undo step), and unpaints its last
    /// position.
    fn paint_block(&mut self, floating: FloatingSelection) -> Area {
        self.revert_stroke();
        let area = floating.area();
        let hole = floating.lifted_from.into_iter().flat_map(Area::cells);
        for cell in hole.filter(|&cell| !area.contains(cell)) {
            self.add_to_stroke(cell, Tile::Floor);
        }
        for (cell, tile) in floating.block.iter() {
            self.add_to_stroke(cell.shifted(area.first.row, area.first.col), tile);
        }
        self.floating = Some(floating);
        area
    }
}

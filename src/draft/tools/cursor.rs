//! Commands that act at the cursor or on the selection.

use super::{Tool, Tools};
use crate::{
    draft::{Area, Draft, GridTransform, TooLarge},
    maze::{Cell, Direction, Grid, Tile},
};

impl Tools {
    /// The selection, or else the cursor's cell.
    pub fn target(&self) -> Area {
        self.selection.unwrap_or(Area::between(self.cursor, self.cursor))
    }

    /// Moves the cursor into a grid that may have shrunk, and drops a selection that no longer fits.
    pub fn clamp_to(&mut self, tiles: &Grid) {
        self.cursor = tiles.clamp(self.cursor);
        self.selection = self.selection.filter(|area| tiles.contains(area.last));
    }

    /// Moves the cursor and drops the selection. During a drag it extends the drag, and after a paste it moves the
    /// block.
    pub fn move_cursor(&mut self, direction: Direction, draft: &mut Draft) {
        if self.drag.is_some() {
            self.drag_to(draft.tiles().clamp(self.cursor.step(direction)), draft);
        } else if draft.has_floating_paste() {
            self.move_selection(direction, draft);
        } else {
            draft.end_stroke();
            self.cursor = draft.tiles().clamp(self.cursor.step(direction));
            self.selection = None;
        }
    }

    pub fn move_selection(&mut self, direction: Direction, draft: &mut Draft) {
        self.drag = None;
        self.select(draft.move_block(self.target(), self.target().first.step(direction)));
    }

    /// Moves the cursor's corner of the selection. The opposite corner stays where it is.
    pub fn extend_selection(&mut self, direction: Direction, tiles: &Grid) {
        let Area { first, last } = self.target();
        let far = |first: i32, last: i32, at: i32| if at == first { last } else { first };
        let anchor =
            Cell::new(far(first.row, last.row, self.cursor.row), far(first.col, last.col, self.cursor.col));
        self.cursor = tiles.clamp(self.cursor.step(direction));
        self.selection = Some(Area::between(anchor, self.cursor));
    }

    pub fn select(&mut self, area: Area) {
        self.cursor = area.first;
        self.selection = Some(area);
    }

    /// What Enter does: uses the tool at the cursor, finishes a drag, or puts down a pasted or lifted block.
    pub fn apply(&mut self, draft: &mut Draft) {
        if self.drag.is_some() {
            self.release(draft);
        } else if draft.floating().is_some() {
            self.commit(draft);
        } else {
            self.press(self.cursor, false, draft);
            if !matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Select) {
                self.release(draft);
            }
        }
    }

    /// Puts a tile at the cursor, or all over the selection. The start only ever goes at the cursor.
    pub fn type_tile(&mut self, tile: Tile, draft: &mut Draft) {
        self.tile = tile;
        self.letter_offered = false;
        let area = if tile == Tile::Start { Area::between(self.cursor, self.cursor) } else { self.target() };
        self.paint(area.cells(), tile, draft);
        draft.end_stroke();
    }

    pub fn erase(&mut self, draft: &mut Draft) {
        self.drag = None;
        if draft.floating().is_some() {
            draft.delete(self.target());
            self.selection = None;
            return;
        }
        draft.end_stroke();
        self.paint(self.target().cells(), Tile::Floor, draft);
        draft.end_stroke();
    }

    /// Transforms the selection, or else the whole grid.
    pub fn transform(&mut self, transform: GridTransform, draft: &mut Draft) -> Result<(), TooLarge> {
        self.drag = None;
        let turned = draft.transform(self.selection.unwrap_or(draft.bounds()), transform)?;
        self.selection = self.selection.and(Some(turned));
        Ok(())
    }

    pub fn paste(&mut self, block: Grid, draft: &mut Draft) -> Result<(), TooLarge> {
        self.drag = None;
        self.select(draft.paste(block, self.target().first)?);
        self.tool = Tool::Select;
        Ok(())
    }
}

//! What a press, a drag and a release do to a draft.

use std::collections::BTreeSet;

use super::{Tool, Tools};
use crate::{
    draft::{Area, Draft, HeldPiece, is_piece, shapes::line},
    maze::{Cell, Tile},
};

/// A drag under way, from the press to the release.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    from: Cell,
    last: Cell,
    /// The tile that the drag paints.
    tile: Tile,
    /// The drag erases tiles. With the pin tool it removes pins, which mark the cells that automatic edits must keep.
    erases: bool,
    /// The selection that the drag moves, as it was at the press.
    moved_area: Option<Area>,
    /// The drag began on a piece, and moves that piece. If it never leaves its cell it is a click, and paints.
    lifts: bool,
    /// The drag has been on another cell than `from`.
    has_left: bool,
}

/// The parts of [`Tools`] that a drag may change, as they were at the press.
pub(super) struct BeforeDrag {
    tile: Tile,
    letter_offered: bool,
    cursor: Cell,
    selection: Option<Area>,
    pins: BTreeSet<Cell>,
}

impl Tools {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// The piece that a click would put down, or that a drag is moving.
    pub fn held_piece(&self) -> Option<HeldPiece> {
        match self.drag {
            Some(drag) if drag.lifts => Some(HeldPiece::Lifted(drag.from)),
            _ => (self.tool == Tool::Brush).then_some(HeldPiece::New(self.tile)),
        }
    }

    /// Paints `tile` on `cells` and on their mirror images.
    pub(super) fn paint(&self, cells: impl IntoIterator<Item = Cell>, tile: Tile, draft: &mut Draft) {
        for cell in cells {
            draft.paint_all(self.mirror.paint(draft.tiles(), cell, tile));
        }
    }

    /// Ends any drag, keeping what it has drawn, and puts down any floating block (pasted or lifted, and still
    /// movable).
    pub fn commit(&mut self, draft: &mut Draft) {
        self.drag = None;
        draft.end_stroke();
    }

    /// Discards the drag or the floating block, and clears the selection.
    pub fn cancel(&mut self, draft: &mut Draft) {
        draft.cancel_stroke();
        self.drag = None;
        self.selection = None;
    }

    /// Undoes a drag that turned out to be another gesture. A block that it moved goes back, and still floats.
    pub fn abort_drag(&mut self, draft: &mut Draft) {
        let Some((drag, before)) = self.drag.zip(self.before_drag.take()) else { return };
        if drag.moved_area.is_some() {
            self.drag_to(drag.from, draft);
        } else {
            draft.cancel_stroke();
        }
        self.drag = None;
        self.tile = before.tile;
        self.letter_offered = before.letter_offered;
        self.cursor = before.cursor;
        self.selection = before.selection;
        self.pins = before.pins;
    }

    pub fn press(&mut self, cell: Cell, erases: bool, draft: &mut Draft) {
        self.before_drag = Some(BeforeDrag {
            tile: self.tile,
            letter_offered: self.letter_offered,
            cursor: self.cursor,
            selection: self.selection,
            pins: self.pins.clone(),
        });
        let moved_area =
            self.selection.filter(|area| self.tool == Tool::Select && !erases && area.contains(cell));
        if moved_area.is_none() {
            self.commit(draft);
        }
        self.selection = moved_area;
        let tile = if erases { Tile::Floor } else { self.tile };
        let lifts = self.tool.draws() && !erases && is_piece(draft.tiles().tile(cell));
        let erases = erases || (self.tool == Tool::Pin && self.pins.contains(&cell));
        self.drag = Some(Drag { from: cell, last: cell, tile, erases, moved_area, lifts, has_left: false });
        self.drag_to(cell, draft);
    }

    /// Continues the drag to `cell`. A line or a rectangle is erased and drawn again, so the draft always shows the
    /// result.
    pub fn drag_to(&mut self, cell: Cell, draft: &mut Draft) {
        let Some(drag) = &mut self.drag else { return };
        let Drag { from, last, tile, erases, moved_area, lifts, .. } = *drag;
        drag.last = cell;
        drag.has_left |= cell != from;
        self.cursor = draft.tiles().clamp(cell);
        let area = Area::between(draft.tiles().clamp(from), self.cursor);
        let cells = match self.tool {
            _ if lifts => {
                draft.cancel_stroke();
                return draft.paint_all(HeldPiece::Lifted(from).changes(
                    draft.tiles(),
                    self.cursor,
                    self.mirror,
                ));
            }
            Tool::Pin => {
                for cell in line(last, cell).into_iter().filter(|&cell| draft.tiles().contains(cell)) {
                    if erases {
                        self.pins.remove(&cell)
                    } else {
                        self.pins.insert(cell)
                    };
                }
                return;
            }
            Tool::Picker if !erases => {
                self.tile = draft.tiles().tile(self.cursor);
                self.letter_offered = false;
                return;
            }
            Tool::Select if !erases => {
                self.selection = Some(moved_area.map_or(area, |moved_area| {
                    let to = moved_area.first.shifted(cell.row - from.row, cell.col - from.col);
                    draft.move_block(moved_area, to)
                }));
                return;
            }
            // A level has one start, so every tool only moves it.
            _ if tile == Tile::Start => {
                draft.cancel_stroke();
                vec![cell]
            }
            Tool::Brush | Tool::Picker | Tool::Select => line(last, cell),
            Tool::Fill if cell == last => draft.tiles().region(cell),
            Tool::Fill => return,
            Tool::Line => {
                draft.cancel_stroke();
                line(from, cell)
            }
            Tool::Rectangle if from == cell && !draft.tiles().contains(cell) => return draft.cancel_stroke(),
            Tool::Rectangle => {
                draft.cancel_stroke();
                if self.solid || erases { area.cells().collect() } else { area.outline().collect() }
            }
        };
        self.paint(cells, tile, draft);
    }

    pub fn release(&mut self, draft: &mut Draft) {
        // A moved block keeps floating, so that it can be moved again.
        let Some(drag) = self.drag.take().filter(|drag| drag.moved_area.is_none()) else { return };
        if drag.lifts && !drag.has_left {
            self.paint([drag.from], drag.tile, draft);
        }
        draft.end_stroke();
        match self.tool {
            Tool::Picker if !drag.erases => self.tool = Tool::Brush,
            Tool::Select | Tool::Pin => {}
            _ => self.refresh_letter(draft),
        }
    }
}

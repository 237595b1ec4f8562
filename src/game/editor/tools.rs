//! The tools: what a press, a drag and a release do, whether by mouse or by Enter.

use bevy::prelude::*;

use super::{Editor, is_editing};
use crate::{
    draft::{Area, line, region},
    game::input::{PointerOnBoard, Touch},
    maze::{Cell, Tile},
};

pub fn plugin(app: &mut App) {
    app.add_observer(touch.run_if(is_editing));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Line,
    Rectangle,
    Fill,
    Picker,
    Select,
}

impl Tool {
    pub const ALL: [Self; 6] =
        [Self::Brush, Self::Line, Self::Rectangle, Self::Fill, Self::Picker, Self::Select];

    pub fn name(self) -> &'static str {
        ["Brush", "Line", "Rectangle", "Fill", "Picker", "Select"][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Drag {
    from: Cell,
    last: Cell,
    /// What it paints.
    tile: Tile,
    erases: bool,
    /// The selection that it carries.
    carried: Option<Area>,
}

fn touch(pointer: On<PointerOnBoard>, mut editor: ResMut<Editor>) {
    match pointer.touch {
        Touch::Press => editor.press(pointer.cell, pointer.button == MouseButton::Right),
        Touch::Drag => editor.drag_to(pointer.cell),
        Touch::Release => editor.release(),
    }
}

impl Editor {
    pub(super) fn press(&mut self, cell: Cell, erases: bool) {
        let carried =
            self.selection.filter(|area| self.tool == Tool::Select && !erases && area.contains(cell));
        if carried.is_none() {
            self.settle();
        }
        self.selection = carried;
        let tile = if erases { Tile::Floor } else { self.tile };
        self.drag = Some(Drag { from: cell, last: cell, tile, erases, carried });
        self.drag_to(cell);
    }

    /// A shape is taken back and drawn again at each step, so the solver follows it while it is dragged.
    pub(super) fn drag_to(&mut self, cell: Cell) {
        let Some(drag) = &mut self.drag else { return };
        let (Drag { from, last, tile, erases, carried }, draft) = (*drag, &mut self.draft);
        drag.last = cell;
        self.cursor = draft.tiles().clamp(cell);
        let area = Area::between(draft.tiles().clamp(from), self.cursor);
        let cells = match self.tool {
            Tool::Picker if !erases => {
                (self.tile, self.letter_offered) = (draft.tiles().tile(self.cursor), false);
                return;
            }
            Tool::Select if !erases => {
                self.selection = Some(carried.map_or(area, |carried| {
                    draft.carry(carried, carried.first.shifted(cell.row - from.row, cell.col - from.col))
                }));
                return;
            }
            // There is one start, so any tool just carries it.
            _ if tile == Tile::Start => {
                draft.cancel_stroke();
                vec![cell]
            }
            Tool::Brush | Tool::Picker | Tool::Select => line(last, cell),
            Tool::Fill if cell == last => region(draft.tiles(), cell),
            Tool::Fill => return,
            Tool::Line => {
                draft.cancel_stroke();
                line(from, cell)
            }
            Tool::Rectangle => {
                draft.cancel_stroke();
                let touches = draft.tiles().contains(from) || from != cell;
                if self.solid || erases {
                    area.cells().filter(|_| touches).collect()
                } else {
                    area.outline().filter(|_| touches).collect()
                }
            }
        };
        cells.into_iter().for_each(|cell| draft.paint(cell, tile));
    }

    pub(super) fn release(&mut self) {
        // What was carried floats on, so that it can be moved again.
        let Some(drag) = self.drag.take().filter(|drag| drag.carried.is_none()) else { return };
        self.settle();
        match self.tool {
            Tool::Picker if !drag.erases => self.tool = Tool::Brush,
            Tool::Select => {}
            _ if self.letter_offered => self.offer_letter(),
            _ => {}
        }
    }

    pub(super) fn offer_letter(&mut self) {
        self.letter_offered = true;
        self.tile = match self.tile {
            Tile::Key(_) => Tile::Key(self.draft.next_letter(Tile::Key)),
            Tile::Lock(_) => Tile::Lock(self.draft.next_letter(Tile::Lock)),
            other => other,
        };
    }
}

//! The editor's commands on the draft: typing, the cursor, the palette, reshaping and undo.

use bevy::prelude::*;

use super::{EditAction, Editor, Tool, is_editing};
use crate::{
    draft::{Area, TooLarge},
    game::{
        board::{View, position},
        screens::{Dialog, Navigator},
        ui::Toast,
    },
    maze::{Cell, Direction, Key, Tile},
    words::sentence,
};

pub fn plugin(app: &mut App) {
    app.add_observer(act.run_if(is_editing));
}

fn act(
    action: On<EditAction>,
    mut editor: ResMut<Editor>,
    mut view: ResMut<View>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let cursor = editor.cursor;
    match *action {
        EditAction::Copy | EditAction::Cut | EditAction::ToggleRoute | EditAction::ToggleCritique => {}
        EditAction::Cursor(direction) if editor.draft.has_floating_paste() && editor.drag.is_none() => {
            editor.shift(direction)
        }
        // These carry on a shape that Enter began, or go on with what floats.
        EditAction::Cursor(direction) => editor.step(direction),
        EditAction::Shift(direction) if editor.drag.is_none() => editor.shift(direction),
        EditAction::Apply if editor.drag.is_some() => editor.release(),
        EditAction::Apply if editor.draft.floating().is_some() => editor.settle(),
        EditAction::Erase => editor.erase(),
        EditAction::Turn(turn) => {
            editor.drag = None;
            let area = editor.selection.unwrap_or(editor.draft.whole());
            match editor.draft.turn(area, turn) {
                Ok(turned) => editor.selection = editor.selection.and(Some(turned)),
                Err(error) => commands.trigger(Toast::warning(sentence(&error.to_string()))),
            }
        }
        EditAction::Escape if editor.drag.is_some() || editor.draft.has_floating_paste() => {
            editor.draft.cancel_stroke();
            editor.drag = None;
            editor.selection = None;
        }
        EditAction::Escape if editor.selection.is_none() => navigator.open(Dialog::EditorMenu),
        action => {
            editor.settle();
            if let Err(error) = editor.command(action) {
                commands.trigger(Toast::warning(sentence(&error.to_string())));
            }
        }
    }
    editor.confine();
    if editor.cursor != cursor || matches!(*action, EditAction::Show(_)) {
        view.follow(position(editor.cursor));
    }
}

impl Editor {
    fn step(&mut self, direction: Direction) {
        if self.drag.is_none() {
            self.settle();
        }
        self.cursor = self.draft.tiles().clamp(self.cursor.step(direction));
        if self.drag.is_some() { self.drag_to(self.cursor) } else { self.selection = None }
    }

    fn shift(&mut self, direction: Direction) {
        let area = self.draft.carry(self.target(), self.target().first.step(direction));
        self.cursor = area.first;
        self.selection = Some(area);
    }

    pub(super) fn erase(&mut self) {
        let was_floating = self.draft.floating().is_some();
        self.drag = None;
        self.draft.delete(self.target());
        if was_floating {
            self.selection = None;
        }
    }

    /// The selection, or else the cursor's cell.
    pub(super) fn target(&self) -> Area {
        self.selection.unwrap_or(Area::between(self.cursor, self.cursor))
    }

    fn command(&mut self, action: EditAction) -> Result<(), TooLarge> {
        match action {
            EditAction::Tool(tool) => {
                self.solid ^= tool == Tool::Rectangle && self.tool == tool;
                self.tool = tool;
            }
            EditAction::Choose(tile) => {
                self.take_up(tile);
                self.offer_letter();
            }
            EditAction::Letter(key) => self.take_up(if matches!(self.tile, Tile::Lock(_)) {
                Tile::Lock(key)
            } else {
                Tile::Key(key)
            }),
            EditAction::StepLetter(by) => {
                let index = if let Tile::Key(key) | Tile::Lock(key) = self.tile {
                    key.index() as i32 + by
                } else {
                    0
                };
                self.command(EditAction::Letter(Key::nth(index.rem_euclid(Key::COUNT as i32) as usize)))?;
            }
            EditAction::Type(tile) => {
                (self.tile, self.letter_offered) = (tile, false);
                self.fill_target(tile);
            }

            EditAction::Apply => {
                self.press(self.cursor, false);
                if !matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Select) {
                    self.release();
                }
            }
            EditAction::Extend(direction) => {
                // The corner across from the cursor stays where it is.
                let (Area { first, last }, cursor) = (self.target(), self.cursor);
                let far = |first: i32, last: i32, at: i32| if at == first { last } else { first };
                let anchor =
                    Cell::new(far(first.row, last.row, cursor.row), far(first.col, last.col, cursor.col));
                self.cursor = self.draft.tiles().clamp(cursor.step(direction));
                self.selection = Some(Area::between(anchor, self.cursor));
            }

            EditAction::SelectAll => self.selection = Some(self.draft.whole()),
            EditAction::Resize(side, by) => self.draft.resize(side, by)?,
            EditAction::Crop => self.draft.crop(),
            EditAction::Undo | EditAction::Redo => {
                if action == EditAction::Undo {
                    self.draft.undo()
                } else {
                    self.draft.redo()
                };
                self.selection = None;
                if self.letter_offered {
                    self.offer_letter();
                }
            }
            EditAction::Show(cell) => (self.cursor, self.selection) = (cell, Some(Area::between(cell, cell))),
            EditAction::Escape => self.selection = None,
            _ => {}
        }
        Ok(())
    }

    fn take_up(&mut self, tile: Tile) {
        (self.tile, self.letter_offered) = (tile, false);
        if matches!(self.tool, Tool::Picker | Tool::Select) {
            self.tool = Tool::Brush;
        }
    }

    pub(super) fn fill_target(&mut self, tile: Tile) {
        let area = if tile == Tile::Start { Area::between(self.cursor, self.cursor) } else { self.target() };
        area.cells().for_each(|cell| self.draft.paint(cell, tile));
        self.draft.end_stroke();
    }
}

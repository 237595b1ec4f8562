//! Drawing and selecting: what the pointer, the keys and the buttons do to the draft's tiles.

use bevy::{input_focus::InputFocus, prelude::*};

use super::{Editor, is_editing};
use crate::{
    draft::{Area, GridTransform, Mirror, TooLarge, Tool, Tools},
    game::{
        messages::{Dialog, Navigator, Toast},
        stage::{
            board::{BoardView, Gesture, PointerOnBoard, position},
            input::TileTyped,
        },
    },
    maze::{Cell, Direction, Key, Tile},
    words::sentence,
};

pub fn plugin(app: &mut App) {
    app.add_observer(use_tool_at_pointer.run_if(is_editing)).add_observer(type_tile.run_if(is_editing));
}

pub(super) fn warn_if_too_large(result: Result<(), TooLarge>, commands: &mut Commands) {
    if let Err(error) = result {
        commands.trigger(Toast::warning(sentence(&error.to_string())));
    }
}

fn use_tool_at_pointer(pointer: On<PointerOnBoard>, mut editor: Editor) {
    editor.continue_edit(|tools, draft| match pointer.gesture {
        Gesture::Press => tools.press(pointer.cell, pointer.button == PointerButton::Secondary, draft),
        Gesture::Drag => tools.drag_to(pointer.cell, draft),
        Gesture::Release => tools.release(draft),
        Gesture::Cancel => tools.abort_drag(draft),
    });
}

fn type_tile(typed: On<TileTyped>, mut editor: Editor, mut focus: ResMut<InputFocus>) {
    focus.clear();
    editor.edit(|tools, draft| tools.type_tile(typed.0, draft));
}

pub(super) fn choose_tool(In(tool): In<Tool>, mut editor: Editor) {
    editor.edit(|tools, _| tools.choose_tool(tool));
}

pub(super) fn next_mirror(mut editor: Editor) {
    let next = Mirror::ALL.into_iter().skip_while(|&mirror| mirror != editor.tools.mirror).nth(1);
    editor.edit(|tools, _| tools.mirror = next.unwrap_or_default());
}

pub(super) fn choose_tile(In(tile): In<Tile>, mut editor: Editor) {
    editor.edit(|tools, draft| tools.choose_tile(tile, draft));
}

pub(super) fn choose_letter(In(key): In<Key>, mut editor: Editor) {
    editor.edit(|tools, _| tools.choose_letter(key));
}

pub(super) fn step_letter(In(by): In<i32>, mut editor: Editor) {
    editor.edit(|tools, _| tools.step_letter(by));
}

pub(super) fn move_cursor(In(direction): In<Direction>, mut editor: Editor, mut view: ResMut<BoardView>) {
    editor.continue_edit(|tools, draft| tools.move_cursor(direction, draft));
    view.follow(position(editor.tools.cursor));
}

pub(super) fn move_selection(In(direction): In<Direction>, mut editor: Editor, mut view: ResMut<BoardView>) {
    editor.continue_edit(|tools, draft| tools.move_selection(direction, draft));
    view.follow(position(editor.tools.cursor));
}

pub(super) fn extend_selection(
    In(direction): In<Direction>,
    mut editor: Editor,
    mut view: ResMut<BoardView>,
) {
    editor.edit(|tools, draft| tools.extend_selection(direction, draft.tiles()));
    view.follow(position(editor.tools.cursor));
}

pub(super) fn select_all(mut editor: Editor) {
    editor.edit(|tools, draft| tools.selection = Some(draft.bounds()));
}

/// Selects a cell that the report names, and scrolls to it.
pub(super) fn show_cell(In(cell): In<Cell>, mut editor: Editor, mut view: ResMut<BoardView>) {
    editor.edit(|tools, _| tools.select(Area::between(cell, cell)));
    view.follow(position(cell));
}

pub(super) fn apply(mut editor: Editor) {
    editor.continue_edit(Tools::apply);
}

pub(super) fn erase(mut editor: Editor) {
    editor.continue_edit(Tools::erase);
}

pub(super) fn turn(In(turn): In<GridTransform>, mut editor: Editor, mut commands: Commands) {
    warn_if_too_large(editor.continue_edit(|tools, draft| tools.transform(turn, draft)), &mut commands);
}

pub(super) fn undo(mut editor: Editor) {
    editor.edit(|tools, draft| {
        draft.undo();
        tools.selection = None;
        tools.refresh_letter(draft);
    });
}

pub(super) fn redo(mut editor: Editor) {
    editor.edit(|tools, draft| {
        draft.redo();
        tools.selection = None;
        tools.refresh_letter(draft);
    });
}

pub(super) fn escape(mut editor: Editor, mut navigator: Navigator) {
    if editor.tools.is_dragging() || editor.draft.has_floating_paste() {
        editor.continue_edit(Tools::cancel);
    } else if editor.tools.selection.is_some() {
        editor.edit(|tools, _| tools.selection = None);
    } else {
        navigator.open(Dialog::EditorMenu);
    }
}

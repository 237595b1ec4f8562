//! What the pointer, the keys and the buttons do to the draft.

use bevy::{input_focus::InputFocus, prelude::*};

use super::{Editor, is_editing};
use crate::{
    draft::{Area, Mirror, TooLarge, Tool, Tools, Turn},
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
    app.add_observer(draw.run_if(is_editing)).add_observer(type_tile.run_if(is_editing));
}

pub(super) fn refuse_if_too_large(result: Result<(), TooLarge>, commands: &mut Commands) {
    if let Err(error) = result {
        commands.trigger(Toast::warning(sentence(&error.to_string())));
    }
}

fn draw(pointer: On<PointerOnBoard>, mut desk: Editor) {
    desk.work(|tools, draft| match pointer.gesture {
        Gesture::Press => tools.press(pointer.cell, pointer.button == PointerButton::Secondary, draft),
        Gesture::Drag => tools.drag_to(pointer.cell, draft),
        Gesture::Release => tools.release(draft),
        Gesture::Cancel => tools.take_back_drag(draft),
    });
}

fn type_tile(typed: On<TileTyped>, mut desk: Editor, mut focus: ResMut<InputFocus>) {
    focus.clear();
    desk.command(|tools, draft| tools.type_tile(typed.0, draft));
}

pub(super) fn choose_tool(In(tool): In<Tool>, mut desk: Editor) {
    desk.command(|tools, _| tools.choose_tool(tool));
}

pub(super) fn next_mirror(mut desk: Editor) {
    let next = Mirror::ALL.into_iter().skip_while(|&mirror| mirror != desk.tools.mirror).nth(1);
    desk.command(|tools, _| tools.mirror = next.unwrap_or_default());
}

pub(super) fn choose_tile(In(tile): In<Tile>, mut desk: Editor) {
    desk.command(|tools, draft| tools.choose_tile(tile, draft));
}

/// The palette shows the page of the tile in hand.
pub(super) fn turn_page(In(tile): In<Tile>, desk: Editor, mut commands: Commands) {
    if tile != desk.tools.tile {
        commands.run_system_cached_with(choose_tile, tile);
    }
}

pub(super) fn choose_letter(In(key): In<Key>, mut desk: Editor) {
    desk.command(|tools, _| tools.choose_letter(key));
}

pub(super) fn step_letter(In(by): In<i32>, mut desk: Editor) {
    desk.command(|tools, _| tools.step_letter(by));
}

pub(super) fn move_cursor(In(direction): In<Direction>, mut desk: Editor, mut view: ResMut<BoardView>) {
    desk.work(|tools, draft| tools.move_cursor(direction, draft));
    view.follow(position(desk.tools.cursor));
}

pub(super) fn move_selection(In(direction): In<Direction>, mut desk: Editor, mut view: ResMut<BoardView>) {
    desk.work(|tools, draft| tools.move_selection(direction, draft));
    view.follow(position(desk.tools.cursor));
}

pub(super) fn extend_selection(In(direction): In<Direction>, mut desk: Editor, mut view: ResMut<BoardView>) {
    desk.command(|tools, draft| tools.extend_selection(direction, draft.tiles()));
    view.follow(position(desk.tools.cursor));
}

pub(super) fn select_all(mut desk: Editor) {
    desk.command(|tools, draft| tools.selection = Some(draft.whole()));
}

/// Brings a problem's place into view.
pub(super) fn show_cell(In(cell): In<Cell>, mut desk: Editor, mut view: ResMut<BoardView>) {
    desk.command(|tools, _| tools.select(Area::between(cell, cell)));
    view.follow(position(cell));
}

pub(super) fn apply(mut desk: Editor) {
    desk.work(Tools::apply);
}

pub(super) fn erase(mut desk: Editor) {
    desk.work(Tools::erase);
}

pub(super) fn turn(In(turn): In<Turn>, mut desk: Editor, mut commands: Commands) {
    refuse_if_too_large(desk.work(|tools, draft| tools.turn(turn, draft)), &mut commands);
}

pub(super) fn resize(In((side, by)): In<(Direction, i32)>, mut desk: Editor, mut commands: Commands) {
    refuse_if_too_large(desk.command(|_, draft| draft.resize(side, by)), &mut commands);
}

pub(super) fn crop(mut desk: Editor) {
    desk.command(|_, draft| draft.crop());
}

pub(super) fn undo(mut desk: Editor) {
    desk.command(|tools, draft| {
        draft.undo();
        tools.selection = None;
        tools.renew_offer(draft);
    });
}

pub(super) fn redo(mut desk: Editor) {
    desk.command(|tools, draft| {
        draft.redo();
        tools.selection = None;
        tools.renew_offer(draft);
    });
}

pub(super) fn escape(mut desk: Editor, mut navigator: Navigator) {
    if desk.tools.is_dragging() || desk.draft.has_floating_paste() {
        desk.work(Tools::cancel);
    } else if desk.tools.selection.is_some() {
        desk.command(|tools, _| tools.selection = None);
    } else {
        navigator.open(Dialog::EditorMenu);
    }
}

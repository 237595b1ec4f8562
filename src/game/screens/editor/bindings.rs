//! The editor's key bindings. Plain letters and the tiles' symbols are left unbound, since typing them paints a tile.

use bevy::prelude::*;

use super::{analysis, clipboard, drawing, playtest, saving, what_if};
use crate::{
    draft::{GridTransform, Tool},
    game::{
        messages::{AskToOpen, Dialog, KeyContext, NewDraft, act, act_with, open, send},
        services::clipboard::paste,
        stage::keymap::BindingTable,
    },
    maze::Direction,
};

pub fn plugin(app: &mut App) {
    let mut table = BindingTable::of(app, KeyContext::Editor);
    table.mouse("Type a tile's character to put it at the cursor, or Alt with a letter for its shutter. Left draws and right erases. Drag a piece to move it. The wheel zooms; the middle button, or Space and a drag, pans.");
    let tools = [
        ("brush", "Brush", "1", Tool::Brush),
        ("line", "Line", "2", Tool::Line),
        ("rectangle", "Rectangle", "3", Tool::Rectangle),
        ("fill", "Fill", "4", Tool::Fill),
        ("picker", "Picker", "5", Tool::Picker),
        ("select", "Select", "6", Tool::Select),
        ("pin", "Pin tiles against Suggest and Furnish", "7", Tool::Pin),
    ];
    for (id, label, key, tool) in tools {
        table.bind(id, label, key, act_with(drawing::choose_tool, tool));
    }
    table.bind("mirror", "Mirror: the next kind", "8", act(drawing::next_mirror));
    for direction in Direction::ALL {
        table.arrow("cursor", "Cursor", "", direction, act_with(drawing::move_cursor, direction));
    }
    table.bind("apply", "Use the tool at the cursor", "Enter", act(drawing::apply));
    table.bind("erase", "Erase", "Delete Backspace", act(drawing::erase));
    table.bind("letter-back", "Previous letter", "PageUp [", act_with(drawing::step_letter, -1)).repeating();
    table.bind("letter-on", "Next letter", "PageDown ]", act_with(drawing::step_letter, 1)).repeating();
    for direction in Direction::ALL {
        table.arrow("select", "Select", "Shift+", direction, act_with(drawing::extend_selection, direction));
    }
    for direction in Direction::ALL {
        let action = act_with(drawing::move_selection, direction);
        table.arrow("shift", "Move the selection", "Alt+", direction, action);
    }
    table.bind("all", "Select all", "Ctrl+A", act(drawing::select_all));
    table.bind("cut", "Cut", "Ctrl+X", act(clipboard::cut));
    table.bind("copy", "Copy", "Ctrl+C", act(clipboard::copy));
    table.bind("copy-level", "Copy the level as text", "Ctrl+Shift+C", act(clipboard::copy_level));
    table.bind("share", "Share as a link", "Ctrl+K", act(clipboard::share));
    table.bind("paste", "Paste", "Ctrl+V", paste());
    let turns = [
        ("flip", "Flip left to right", "Ctrl+F", GridTransform::FlipHorizontal),
        ("flip-over", "Flip top to bottom", "Ctrl+Shift+F", GridTransform::FlipVertical),
        ("rotate", "Rotate", "Ctrl+R", GridTransform::RotateClockwise),
    ];
    for (id, label, key, turn) in turns {
        table.bind(id, label, key, act_with(drawing::turn, turn));
    }
    table.bind("undo", "Undo", "Ctrl+Z", act(drawing::undo)).repeating();
    table.bind("redo", "Redo", "Ctrl+Y Ctrl+Shift+Z", act(drawing::redo)).repeating();
    table.bind("details", "Name, author, note and goal", "F2", open(Dialog::Details));
    table.bind("route", "Show or hide the route", "F3", act(analysis::toggle_route));
    table.bind("size", "Resize and crop", "F4", open(Dialog::Size));
    table.bind("try", "Try the level", "F5", act(playtest::play));
    table.bind("lab", "Open in the lab", "F6", act(playtest::open_in_lab));
    table.bind("critique", "Mark weak spots on the board", "F7", act(analysis::toggle_critique));
    table.bind("what-if", "What if: the next map, or none", "F8", act(what_if::next_mode));
    table.bind("suggest", "Suggest changes", "F9", open(Dialog::Suggest));
    table.bind("furnish", "Furnish the walls", "F10", open(Dialog::Furnish));
    table.bind("generate", "Generate", "Ctrl+G", open(Dialog::Recipe));
    table.bind("new", "New", "Ctrl+N", send(NewDraft).guarded());
    table.bind("open", "Open", "Ctrl+O", send(AskToOpen));
    table.bind("save", "Save", "Ctrl+S", act(saving::save));
    table.bind("save-as", "Save As", "Ctrl+Shift+S", act(saving::save_as));
    table
        .bind("menu", "Drop the selection, or open the menu", "Esc", act(drawing::escape))
        .on_pad(GamepadButton::Start);
}

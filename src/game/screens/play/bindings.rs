//! The controls of play, and of the panel after a win.

use bevy::prelude::{GamepadButton as Pad, *};

use super::{hints, moves, pause, playback, race, sharing, spoken, stuck, walk_plan, win};
use crate::game::{
    messages::{KeyContext, act, act_with},
    services::clipboard::paste,
    stage::keymap::BindingTable,
};

pub fn plugin(app: &mut App) {
    let mut table = BindingTable::of(app, KeyContext::Play);
    table.mouse("Hover to see the way to a tile, and click to walk it. The wheel zooms, and the right or middle button pans.");
    table.arrows_and_wasd("move", "Move", |direction| act_with(moves::step, direction));
    table.bind("undo", "Undo", "Z Backspace Ctrl+Z", act(moves::undo)).repeating().on_pad(Pad::East);
    table.bind("redo", "Redo", "Y Ctrl+Y", act(moves::redo)).repeating().on_pad(Pad::South);
    table.bind("pickup", "Back to the last pickup", "Shift+Z", act(moves::undo_to_pickup)).on_pad(Pad::West);
    table
        .bind("unstick", "When stuck, undo far enough", "U", act(stuck::undo_fatal_move))
        .on_pad(Pad::LeftThumb);
    table.bind("restart", "Restart", "R", act(moves::restart)).on_pad(Pad::LeftTrigger);
    table.bind("plan", "Try a plan without moving", "T", act(walk_plan::plan));
    table.bind("hint", "Hint, a step further each time", "H", act(hints::go_further)).on_pad(Pad::North);
    table.bind("look", "Screen reader: look around", "L", act(spoken::look_around));
    table.bind("solution", "Play the solution back", "P", act(playback::toggle));
    table.bind("review", "Review this attempt", "V", act(pause::review)).on_pad(Pad::RightTrigger);
    table.bind("copy", "Copy your route", "Ctrl+C", act(pause::copy_route));
    table.bind("paste", "Paste a route or a maze", "Ctrl+V", paste());
    table.bind("share", "Share as a link", "Ctrl+K", act(sharing::share));
    table.bind("pause", "Pause menu", "Esc", act(pause::pause)).on_pad(Pad::Start);

    let mut table = BindingTable::of(app, KeyContext::Won);
    table.bind("next", "Next level", "N", act(win::next));
    table.bind("retry", "Retry", "R", act(moves::retry)).on_pad(Pad::LeftTrigger);
    table.bind("review", "Review", "V", act(pause::review)).on_pad(Pad::RightTrigger);
    table.bind("undo", "Undo", "Z Backspace Ctrl+Z", act(moves::undo));
    table.bind("copy", "Copy your route", "Ctrl+C", act(pause::copy_route));
    table.bind("share", "Share as a link", "Ctrl+K", act(sharing::share));
    table.bind("history", "Past attempts", "H", act(race::show_history)).on_pad(Pad::North);
    table.bind("leave", "Leave", "Esc", act(pause::leave)).on_pad(Pad::East);
}

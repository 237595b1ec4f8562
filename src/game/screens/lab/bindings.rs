//! The lab's key bindings.

use bevy::prelude::{GamepadButton as Pad, *};

use super::{opening, playback, search};
use crate::game::{
    messages::{Dialog, KeyContext, act, act_with, open},
    services::clipboard::paste,
    stage::keymap::BindingTable,
};

pub fn plugin(app: &mut App) {
    let mut table = BindingTable::of(app, KeyContext::Lab);
    table.mouse("Click a cell to block or free it, and drag the start or the exit.");
    table.bind("play", "Play or pause", "Space", act(playback::play_or_pause)).on_pad(Pad::South);
    table.bind("back", "A step back", "Left", act_with(playback::step, -1)).repeating().on_pad(Pad::DPadLeft);
    table.bind("on", "A step on", "Right", act_with(playback::step, 1)).repeating().on_pad(Pad::DPadRight);
    table
        .bind("layer-back", "A whole distance back", "Up", act_with(playback::step_distance, -1))
        .repeating()
        .on_pad(Pad::DPadUp);
    table
        .bind("layer-on", "A whole distance on", "Down", act_with(playback::step_distance, 1))
        .repeating()
        .on_pad(Pad::DPadDown);
    table.bind("start", "To the start", "Home", act_with(playback::scrub, 0.0));
    table.bind("end", "To the end", "End", act_with(playback::scrub, 1.0));
    table.bind("slower", "Slower", ",", act_with(playback::step_speed, -1));
    table.bind("faster", "Faster", ".", act_with(playback::step_speed, 1));
    table.bind("count", "Count moves or cells", "C", act(search::toggle_count_cells));
    table.bind("forget", "Mistake: forget the keys", "K", act(search::toggle_forget_keys));
    table.bind("depth", "Mistake: depth first", "D", act(search::toggle_depth_first));
    table.bind("examples", "Examples", "X", open(Dialog::Examples)).on_pad(Pad::North);
    table.bind("edit", "Open in editor", "E", act(opening::edit));
    table.bind("paste", "Paste a maze", "Ctrl+V", paste());
    table.bind("leave", "Back", "Esc", act(opening::leave)).on_pad(Pad::East);
}

//! The review's key bindings.

use bevy::prelude::{GamepadButton as Pad, *};

use super::{details, navigation, opening, playback, selection};
use crate::game::{
    messages::{KeyContext, act, act_with},
    services::clipboard::paste,
    stage::keymap::BindingTable,
};

pub fn plugin(app: &mut App) {
    let mut table = BindingTable::of(app, KeyContext::Review);
    table.mouse("Under Details, drag along the chart to go through your moves.");
    table.bind("back", "A move back", "Left", act_with(playback::step, -1)).repeating().on_pad(Pad::DPadLeft);
    table.bind("on", "A move on", "Right", act_with(playback::step, 1)).repeating().on_pad(Pad::DPadRight);
    table
        .bind("previous", "Previous mistake", "Up", act_with(navigation::step_mistake, -1))
        .on_pad(Pad::DPadUp);
    table.bind("next", "Next mistake", "Down", act_with(navigation::step_mistake, 1)).on_pad(Pad::DPadDown);
    table
        .bind(
            "previous-leg",
            "The way to the previous pickup",
            "PageUp [",
            act_with(navigation::step_leg, -1),
        )
        .on_pad(Pad::LeftTrigger);
    table
        .bind("next-leg", "The way to the next pickup", "PageDown ]", act_with(navigation::step_leg, 1))
        .on_pad(Pad::RightTrigger);
    table
        .bind("whole", "The whole route, or the chosen part", "W", act(selection::toggle_whole_routes))
        .on_pad(Pad::Start);
    table.bind("details", "Show or hide the details", "D", act(details::toggle_details));
    table.bind("start", "To the start", "Home", act_with(playback::scrub, 0.0));
    table.bind("end", "To the end", "End", act_with(playback::scrub, 1.0));
    table.bind("play", "Play or pause", "Space", act(playback::play_or_pause)).on_pad(Pad::South);
    table.bind("reveal", "Show more", "H", act(navigation::reveal_more)).on_pad(Pad::North);
    table.bind("retry", "Retry from here", "R Enter", act(opening::retry)).on_pad(Pad::West);
    table.bind("copy", "Copy your route", "Ctrl+C", act(opening::copy_route));
    table.bind("paste", "Review a pasted route", "Ctrl+V", paste());
    table.bind("leave", "Back", "Esc", act(opening::leave)).on_pad(Pad::East);
}

//! Buttons that move the player, for those who can't swipe or use keys.

use bevy::prelude::*;

use super::{moves, spoken};
use crate::{
    game::{
        messages::{act, act_with},
        stage::widgets::{Widget, theme::*},
    },
    maze::Direction,
};

/// A row of four arrows. Unless they `are_shown`, only a screen reader finds them.
pub fn move_buttons(are_shown: bool) -> Widget {
    let button = |direction: Direction| {
        let label = format!("Move {}", direction.word());
        let action = act_with(moves::step, direction);
        if !are_shown {
            return reader_button(label, action);
        }
        let arrow = text(direction.arrow()).bold();
        let face = pressable(action).labelled(label).centred().square(size::LARGE_BUTTON);
        face.with(arrow).node(|node| node.flex_grow = 1.0)
    };
    let buttons = row()
        .gap(0.75)
        .with_all([Direction::Left, Direction::Up, Direction::Down, Direction::Right].map(button))
        .with(reader_button("Look around", act(spoken::look_around)));
    if are_shown { buttons.own_line() } else { buttons.at(Val::ZERO, Val::ZERO) }
}

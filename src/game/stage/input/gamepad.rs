//! Gamepad buttons, and the left stick as a second direction pad.

use bevy::{
    input::gamepad::{GamepadButtonStateChangedEvent, GamepadConnectionEvent},
    prelude::*,
};

use super::{
    InputEvent, InputQueue,
    repeat::{self, RepeatSource},
};
use crate::{
    game::stage::keymap::{Keymap, Rebinding, d_pad},
    maze::Direction,
};

#[derive(Clone, Copy, PartialEq)]
pub struct PadButton {
    pub pad: Entity,
    button: GamepadButton,
}

/// The sticks of all gamepads count as one.
fn of_stick(direction: Direction) -> PadButton {
    PadButton { pad: Entity::PLACEHOLDER, button: d_pad(direction) }
}

pub(super) fn gather(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    gamepads: Query<&Gamepad>,
    mut leaning: Local<Option<Direction>>,
    mut queue: ResMut<InputQueue>,
) {
    for change in buttons.read() {
        let button = PadButton { pad: change.entity, button: change.button };
        queue.inputs.push_back(InputEvent::Gamepad(button, change.state.is_pressed()));
    }
    // A gamepad that is unplugged sends no releases.
    for connection in connections.read().filter(|connection| connection.disconnected()) {
        queue.inputs.push_back(InputEvent::Unplugged(connection.gamepad));
    }

    let stick: Vec2 = gamepads.iter().map(Gamepad::left_stick).sum();
    let lean = |direction: Direction| {
        let (rows, cols) = direction.offset();
        stick.dot(Vec2::new(cols as f32, -rows as f32))
    };
    // The present direction is kept down to a lower threshold, so a trembling thumb makes no extra moves.
    let kept = leaning.filter(|&direction| lean(direction) > 0.4);
    let strongest = Direction::ALL.into_iter().max_by(|&a, &b| lean(a).total_cmp(&lean(b)));
    let now = kept.or(strongest.filter(|&direction| lean(direction) > 0.6));
    if now != *leaning {
        queue.inputs.extend(leaning.map(|old| InputEvent::Gamepad(of_stick(old), false)));
        queue.inputs.extend(now.map(|new| InputEvent::Gamepad(of_stick(new), true)));
        *leaning = now;
    }
}

pub fn press(
    In(pressed): In<PadButton>,
    windows: Query<&Window>,
    keymap: Keymap,
    mut rebinding: ResMut<Rebinding>,
    mut commands: Commands,
) {
    // Every program hears a gamepad, so only the one that has the focus may act on it.
    if windows.iter().any(|window| window.focused)
        && rebinding.0.take().is_none()
        && let Some(binding) = keymap.for_pad(pressed.button)
    {
        commands.run_system_cached_with(repeat::press, (RepeatSource::Pad(pressed), binding));
    }
}

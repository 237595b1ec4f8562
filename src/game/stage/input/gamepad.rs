//! Gamepad buttons, and the left stick as a second direction pad.

use bevy::{
    input::gamepad::{GamepadButtonStateChangedEvent, GamepadConnectionEvent},
    prelude::*,
};

use super::{
    InputEvent, InputQueue, PadButton,
    repeat::{self, RepeatSource},
};
use crate::{
    game::stage::keymap::{Keymap, Rebinding, d_pad},
    maze::Direction,
};

/// The sticks of all gamepads count as one.
fn stick_button(direction: Direction) -> PadButton {
    PadButton { pad: Entity::PLACEHOLDER, button: d_pad(direction) }
}

pub(super) fn queue_gamepad_events(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    gamepads: Query<&Gamepad>,
    mut stick_direction: Local<Option<Direction>>,
    mut queue: ResMut<InputQueue>,
) {
    for change in buttons.read() {
        let button = PadButton { pad: change.entity, button: change.button };
        let event = if change.state.is_pressed() { InputEvent::PadPressed } else { InputEvent::PadReleased };
        queue.inputs.push_back(event(button));
    }
    // A gamepad that is unplugged sends no releases.
    for connection in connections.read().filter(|connection| connection.disconnected()) {
        queue.inputs.push_back(InputEvent::Unplugged(connection.gamepad));
    }

    let stick: Vec2 = gamepads.iter().map(Gamepad::left_stick).sum();
    let tilt = |direction: Direction| {
        let (rows, cols) = direction.offset();
        stick.dot(Vec2::new(cols as f32, -rows as f32))
    };
    // A direction begins at a tilt of 0.6 and holds down to 0.4, so a trembling thumb makes no extra moves.
    let kept = stick_direction.filter(|&direction| tilt(direction) > 0.4);
    let strongest = Direction::ALL.into_iter().max_by(|&a, &b| tilt(a).total_cmp(&tilt(b)));
    let now = kept.or(strongest.filter(|&direction| tilt(direction) > 0.6));
    if now != *stick_direction {
        queue.inputs.extend(stick_direction.map(|old| InputEvent::PadReleased(stick_button(old))));
        queue.inputs.extend(now.map(|new| InputEvent::PadPressed(stick_button(new))));
        *stick_direction = now;
    }
}

pub fn handle_press(
    In(pressed): In<PadButton>,
    windows: Query<&Window>,
    keymap: Keymap,
    mut rebinding: ResMut<Rebinding>,
    mut commands: Commands,
) {
    // Every program receives a gamepad's events, so only the focused window may act on them.
    if windows.iter().any(|window| window.focused)
        && rebinding.0.take().is_none()
        && let Some(binding) = keymap.for_pad(pressed.button)
    {
        commands.run_system_cached_with(repeat::press_binding, (RepeatSource::Pad(pressed), binding));
    }
}

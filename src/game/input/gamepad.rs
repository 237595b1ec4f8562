//! Gamepad buttons, and the left stick as a second direction pad.

use bevy::{
    input::gamepad::{GamepadButtonStateChangedEvent, GamepadConnectionEvent},
    prelude::*,
};

use super::{
    Input, Keymap, Queue, Rebinding,
    repeat::{Held, Source},
};

#[cfg(not(feature = "gamepad"))]
pub fn plugin(_: &mut App) {}

/// Bevy polls gamepads once a frame, and a resting game has no frames. So a thread listens too, and
/// only wakes the game.
#[cfg(feature = "gamepad")]
pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<crate::game::pace::Waker>().clone();
    std::thread::spawn(move || {
        let Ok(mut gamepads) = gilrs::Gilrs::new() else { return };
        loop {
            if gamepads.next_event_blocking(None).is_some() {
                waker.wake();
            } else {
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
pub struct PadButton {
    pub pad: Entity,
    button: GamepadButton,
}

/// The sticks of all gamepads count as one.
fn of_stick(button: GamepadButton) -> PadButton {
    PadButton { pad: Entity::PLACEHOLDER, button }
}

pub fn gather(
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    gamepads: Query<&Gamepad>,
    mut leaning: Local<Option<GamepadButton>>,
    mut queue: ResMut<Queue>,
) {
    for change in buttons.read() {
        let button = PadButton { pad: change.entity, button: change.button };
        queue.0.push_back(Input::Gamepad(button, change.state.is_pressed()));
    }
    // A gamepad that is unplugged sends no releases.
    for connection in connections.read().filter(|connection| connection.disconnected()) {
        queue.0.push_back(Input::Unplugged(connection.gamepad));
    }

    let stick: Vec2 = gamepads.iter().map(Gamepad::left_stick).sum();
    let directions = [
        (GamepadButton::DPadUp, stick.y),
        (GamepadButton::DPadDown, -stick.y),
        (GamepadButton::DPadLeft, -stick.x),
        (GamepadButton::DPadRight, stick.x),
    ];
    // The present direction is kept down to a lower threshold, so a trembling thumb makes no extra moves.
    let kept = directions.into_iter().find(|&(button, lean)| Some(button) == *leaning && lean > 0.4);
    let now = kept
        .or(directions.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|best| best.1 > 0.6))
        .map(|(button, _)| button);
    if now != *leaning {
        queue.0.extend(
            leaning
                .map(|button| Input::Gamepad(of_stick(button), false))
                .into_iter()
                .chain(now.map(|button| Input::Gamepad(of_stick(button), true))),
        );
        *leaning = now;
    }
}

/// Every program hears a gamepad, so only the one that has the focus may act on it.
pub fn handle(world: &mut World, button: PadButton, pressed: bool) {
    let has_focus = world.query::<&Window>().iter(world).any(|window| window.focused);
    if !pressed {
        world.resource_mut::<Held>().release(Source::Pad(button));
    } else if has_focus
        && world.resource_mut::<Rebinding>().0.take().is_none()
        && let Some(binding) = Keymap::now(world).for_pad(button.button)
    {
        Held::press(world, Source::Pad(button), binding);
    }
}

//! Keys, clicks and gamepad buttons, turned into actions in the order in which they happened.
//!
//! Everything goes through one queue. When an action changes the screen, the rest of the queue waits
//! a frame, so fast typing loses nothing and no press reaches a screen that it was not meant for.

mod action;
mod bindings;
mod gamepad;
mod keyboard;
mod keymap;
mod pointer;
mod repeat;
mod typing;

use std::collections::VecDeque;

pub use action::Action;
use bevy::{
    input::{InputSystems, keyboard::KeyboardInput},
    prelude::*,
    window::WindowEvent,
};
pub use bindings::{BINDINGS, Binding, Context};
pub use keyboard::Modifiers;
pub use keymap::{Keymap, Rebinding};
pub use pointer::{Pointer, PointerOnBoard, Touch};

use super::{clipboard::Clipboard, pace::Pace, screens};

pub fn plugin(app: &mut App) {
    app.init_resource::<Queue>()
        .init_resource::<keyboard::Keyboard>()
        .add_message::<Modifiers>()
        .add_observer(typing::paste_into_field)
        .init_resource::<repeat::Held>()
        .init_resource::<Pointer>()
        .add_plugins((action::plugin, keymap::plugin, gamepad::plugin))
        .add_systems(
            PreUpdate,
            (typing::report_text, gather, gamepad::gather, dispatch, repeat::repeat)
                .chain()
                .after(InputSystems),
        );
}

#[derive(Clone)]
enum Input {
    Window(WindowEvent),
    Key(KeyboardInput, Modifiers),
    Gamepad(gamepad::PadButton, bool),
    Unplugged(Entity),
}

#[derive(Resource, Default)]
struct Queue(VecDeque<Input>);

/// `ButtonInput` would lose the order and the count of the presses within a frame.
fn gather(
    mut events: MessageReader<WindowEvent>,
    mut modifiers: MessageReader<Modifiers>,
    mut queue: ResMut<Queue>,
) {
    let mut at_each_press = modifiers.read().copied();
    for event in events.read() {
        queue.0.push_back(match event {
            WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_) => continue,
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() => {
                Input::Key(key.clone(), at_each_press.next().unwrap_or_default())
            }
            WindowEvent::KeyboardInput(key) => Input::Key(key.clone(), Modifiers::default()),
            other => Input::Window(other.clone()),
        });
    }
}

fn dispatch(world: &mut World) {
    while let Some(input) = world.resource::<Queue>().0.front().cloned() {
        world.resource_mut::<Pace>().stay_awake();
        let is_pasting = world.resource::<Clipboard>().holds_input_up(world.resource());
        if is_pasting || screens::is_changing(world) || typing::must_wait(world, &input) {
            break;
        }
        world.resource_mut::<Queue>().0.pop_front();
        match input {
            Input::Gamepad(button, pressed) => gamepad::handle(world, button, pressed),
            Input::Unplugged(pad) => world.resource_mut::<repeat::Held>().release_pad(pad),
            Input::Key(key, modifiers) => keyboard::handle(world, &key, modifiers),
            Input::Window(WindowEvent::KeyboardFocusLost(_)) => {
                world.resource_mut::<keyboard::Keyboard>().space_is_down = false;
                world.insert_resource(repeat::Held::default());
            }
            Input::Window(WindowEvent::WindowCloseRequested(_)) => Action::Quit.guarded().fire(world),
            Input::Window(WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile {
                path_buf, ..
            })) => {
                Action::OpenPath(path_buf).fire(world);
            }
            Input::Window(event) => pointer::handle(world, &event),
        }
        world.flush();
    }
}

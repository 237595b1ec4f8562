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
use bevy::{input::InputSystems, prelude::*, window::WindowEvent};
pub use bindings::{BINDINGS, Binding, Context};
pub use keymap::{Keymap, Rebinding};
pub use pointer::{Pointer, PointerOnBoard, Touch};

use super::{pace::Pace, screens};

pub fn plugin(app: &mut App) {
    app.init_resource::<Queue>()
        .init_resource::<keyboard::Modifiers>()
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
    Gamepad(GamepadButton, bool),
}

#[derive(Resource, Default)]
struct Queue(VecDeque<Input>);

/// `ButtonInput` would lose the order and the count of the presses within a frame.
fn gather(mut events: MessageReader<WindowEvent>, mut queue: ResMut<Queue>) {
    let matters =
        |event: &&WindowEvent| !matches!(event, WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_));
    queue.0.extend(events.read().filter(matters).cloned().map(Input::Window));
}

fn dispatch(world: &mut World) {
    while let Some(input) = world.resource::<Queue>().0.front().cloned() {
        world.resource_mut::<Pace>().stay_awake();
        if screens::is_changing(world) || typing::must_wait(world, &input) {
            break;
        }
        world.resource_mut::<Queue>().0.pop_front();
        match input {
            Input::Gamepad(button, pressed) => gamepad::handle(world, button, pressed),
            Input::Window(WindowEvent::KeyboardInput(key)) => keyboard::handle(world, &key),
            Input::Window(WindowEvent::KeyboardFocusLost(_)) => {
                world.insert_resource(keyboard::Modifiers::default());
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

//! Keys, pointers and gamepad buttons, acted on in the order in which they happened.
//!
//! Everything goes through one queue. When an action changes the screen, the rest of the queue waits
//! a frame, so fast typing loses nothing and no press reaches a screen that it was not meant for.

mod double_click;
mod gamepad;
mod keyboard;
mod pointer;
mod repeat;
mod typing;

use std::{collections::VecDeque, time::Duration};

use bevy::{
    ecs::message::{MessageCursor, MessageUpdateSystems},
    input::{InputSystems, keyboard::KeyboardInput},
    picking::PickingSystems,
    prelude::*,
    window::WindowEvent,
};
pub use double_click::DoubleClickGuard;
pub use keyboard::{Keyboard, TileTyped};
pub use pointer::TAP_SLACK;
pub use repeat::{KeyRepeat, RepeatSource, press};

use crate::{
    game::{
        messages::{is_changing, quit},
        platform::{Modifiers, Platform, window::Reporting},
        services::{
            errands::{self, Inbox},
            pace::{self, Pace},
        },
    },
    store::FileId,
};

pub fn plugin(app: &mut App) {
    let before_picking = (gather, pointer::pass_on.run_if(is_ready))
        .chain()
        .after(MessageUpdateSystems)
        .after(Reporting)
        .after(errands::deliver)
        .after(pace::measure_frame)
        .before(PickingSystems::Input);
    let after_picking = (gamepad::gather, dispatch, repeat::repeat.run_if(is_ready))
        .chain()
        .after(InputSystems)
        .after(PickingSystems::Last);
    app.init_resource::<InputQueue>()
        .add_message::<Modifiers>()
        .add_plugins((
            double_click::plugin,
            keyboard::plugin,
            pointer::plugin,
            repeat::plugin,
            typing::plugin,
        ))
        .add_systems(First, before_picking)
        .add_systems(PreUpdate, after_picking);
}

#[derive(Event)]
pub struct FileDropped(pub FileId);

#[derive(Clone)]
enum InputEvent {
    Key(KeyboardInput, Modifiers),
    Gamepad(gamepad::PadButton, bool),
    Unplugged(Entity),
    FocusLost,
    CloseRequested,
    Dropped(FileId),
    /// Bevy's picking takes these, a few at a time. Each has the earliest time at which it can have been made.
    Pointer(WindowEvent, Duration),
}

#[derive(Resource, Default)]
struct InputQueue {
    inputs: VecDeque<InputEvent>,
    /// How far the window's events have been read.
    cursor: MessageCursor<WindowEvent>,
}

/// Takes every event away from the window. `ButtonInput` would lose the order and the count of the presses
/// within a frame, and picking would judge them all by where the pointer ended up.
fn gather(
    mut events: ResMut<Messages<WindowEvent>>,
    mut modifiers: MessageReader<Modifiers>,
    platform: Res<Platform>,
    mut queue: ResMut<InputQueue>,
    mut pace: ResMut<Pace>,
) {
    let InputQueue { inputs, cursor } = &mut *queue;
    let mut at_each_press = modifiers.read().copied();
    for event in cursor.read(&events) {
        inputs.push_back(match event {
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() => {
                InputEvent::Key(key.clone(), at_each_press.next().unwrap_or_default())
            }
            WindowEvent::KeyboardInput(key) => InputEvent::Key(key.clone(), Modifiers::default()),
            WindowEvent::KeyboardFocusLost(_) => InputEvent::FocusLost,
            WindowEvent::WindowCloseRequested(_) => InputEvent::CloseRequested,
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                InputEvent::Dropped(platform.id_of(path_buf))
            }
            WindowEvent::CursorMoved(_)
            | WindowEvent::CursorLeft(_)
            | WindowEvent::MouseButtonInput(_)
            | WindowEvent::MouseWheel(_)
            | WindowEvent::TouchInput(_) => InputEvent::Pointer(event.clone(), pace.input_time),
            WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_) => continue,
            // A resize, say, has to be laid out.
            _ => {
                pace.stay_awake();
                continue;
            }
        });
    }
    events.clear();
    if !inputs.is_empty() {
        pace.stay_awake();
    }
}

/// Whether what the last input began has taken effect.
fn is_ready(world: &World) -> bool {
    let is_next_held_up =
        world.resource::<InputQueue>().inputs.front().is_some_and(|next| typing::must_wait(world, next));
    !(is_changing(world) || world.resource::<Inbox>().holds_input_up(world.resource()) || is_next_held_up)
}

/// Each action has run, commands and all, before the next input is looked at.
fn dispatch(world: &mut World) -> Result {
    while is_ready(world) {
        let is_ours = |input: &mut InputEvent| !matches!(input, InputEvent::Pointer(..));
        let Some(input) = world.resource_mut::<InputQueue>().inputs.pop_front_if(is_ours) else { break };
        world.resource_mut::<Pace>().stay_awake();
        match input {
            InputEvent::Key(key, modifiers) => {
                world.run_system_cached_with(keyboard::handle, (key, modifiers))?
            }
            InputEvent::Gamepad(button, true) => world.run_system_cached_with(gamepad::press, button)?,
            InputEvent::Gamepad(button, false) => {
                world.resource_mut::<repeat::KeyRepeat>().release(repeat::RepeatSource::Pad(button))
            }
            InputEvent::Unplugged(pad) => world.resource_mut::<repeat::KeyRepeat>().release_pad(pad),
            InputEvent::FocusLost => {
                world.resource_mut::<Keyboard>().space_is_down = false;
                world.insert_resource(repeat::KeyRepeat::default());
                world.resource_mut::<pointer::Mouse>().forget_fingers();
            }
            InputEvent::CloseRequested => quit().apply(world),
            InputEvent::Dropped(id) => world.trigger(FileDropped(id)),
            InputEvent::Pointer(..) => {}
        }
        world.flush();
    }
    Ok(())
}

//! Keys, pointers, gamepad buttons, a screen reader's requests, dropped files and closing the window, handled in the
//! order in which they happened.
//!
//! Everything goes through one queue. When an action changes the screen or the dialog, the rest of the queue waits a
//! frame, so fast typing loses nothing and no press reaches a screen that it was not meant for.

mod double_click;
mod gamepad;
mod keyboard;
mod pointer;
mod repeat;
mod text_fields;

use std::{collections::VecDeque, time::Duration};

use bevy::{
    a11y::ActionRequest,
    ecs::message::{MessageCursor, MessageUpdateSystems},
    input::{InputSystems, keyboard::KeyboardInput},
    picking::PickingSystems,
    prelude::*,
    window::WindowEvent,
};
pub use double_click::DoubleClickGuard;
pub use keyboard::TileTyped;
pub use pointer::TAP_SLACK;
pub use repeat::{KeyRepeat, RepeatSource, press_binding};

use crate::{
    game::{
        messages::{is_changing, quit},
        platform::{Modifiers, Platform, window::Reporting},
        services::{
            callbacks::{self, AwaitedCallbacks},
            frame_pacing::{self, FramePacing},
        },
        stage::widgets::handle_request,
    },
    store::FileId,
};

pub fn plugin(app: &mut App) {
    let before_picking = (queue_window_events, pointer::forward_to_picking.run_if(is_ready))
        .chain()
        .after(MessageUpdateSystems)
        .after(Reporting)
        .after(callbacks::apply_sent_commands)
        .after(frame_pacing::measure_frame)
        .before(PickingSystems::Input);
    let after_picking = (
        gamepad::queue_gamepad_events,
        queue_reader_requests,
        dispatch,
        repeat::repeat_held_action.run_if(is_ready),
    )
        .chain()
        .after(InputSystems)
        .after(PickingSystems::Last);
    app.init_resource::<InputQueue>()
        .init_resource::<Keyboard>()
        .add_message::<Modifiers>()
        .add_message::<ActionRequest>()
        .add_plugins((double_click::plugin, pointer::plugin, repeat::plugin, text_fields::plugin))
        .add_systems(First, before_picking)
        .add_systems(PreUpdate, after_picking);
}

/// The files that were dropped on the window together.
#[derive(Event)]
pub struct FilesDropped(pub Vec<FileId>);

/// What earlier key presses have shown about the keyboard.
#[derive(Resource, Default)]
pub struct Keyboard {
    /// With Space down, a drag pans the editor's view.
    pub space_is_down: bool,
    is_non_latin_layout: bool,
}

/// A button of one particular gamepad.
#[derive(Clone, Copy, PartialEq)]
pub struct PadButton {
    pad: Entity,
    button: GamepadButton,
}

#[derive(Clone)]
enum InputEvent {
    Key(KeyboardInput, Modifiers),
    PadPressed(PadButton),
    PadReleased(PadButton),
    Unplugged(Entity),
    ReaderRequest(accesskit::ActionRequest),
    FocusLost,
    CloseRequested,
    Dropped(Vec<FileId>),
    /// An event for Bevy's picking, with the earliest time at which the event can have been made.
    Pointer(WindowEvent, Duration),
}

#[derive(Resource, Default)]
struct InputQueue {
    inputs: VecDeque<InputEvent>,
    /// How far the window's events have been read.
    cursor: MessageCursor<WindowEvent>,
}

/// Moves the window's events into the queue, so that Bevy doesn't see them yet. `ButtonInput` would lose the order and
/// the count of the presses within a frame, and picking would judge all clicks by where the pointer ended up.
fn queue_window_events(
    mut events: ResMut<Messages<WindowEvent>>,
    mut modifiers: MessageReader<Modifiers>,
    platform: Res<Platform>,
    mut queue: ResMut<InputQueue>,
    mut pace: ResMut<FramePacing>,
) {
    let InputQueue { inputs, cursor } = &mut *queue;
    let mut at_each_press = modifiers.read().copied();
    for event in cursor.read(&events) {
        let input = match event {
            WindowEvent::KeyboardInput(key) if key.state.is_pressed() => {
                InputEvent::Key(key.clone(), at_each_press.next().unwrap_or_default())
            }
            WindowEvent::KeyboardInput(key) => InputEvent::Key(key.clone(), Modifiers::default()),
            WindowEvent::KeyboardFocusLost(_) => InputEvent::FocusLost,
            WindowEvent::WindowCloseRequested(_) => InputEvent::CloseRequested,
            WindowEvent::FileDragAndDrop(FileDragAndDrop::DroppedFile { path_buf, .. }) => {
                // Each file of one drop comes as an event of its own.
                if let Some(InputEvent::Dropped(files)) = inputs.back_mut() {
                    files.push(platform.id_of(path_buf));
                    continue;
                }
                InputEvent::Dropped(vec![platform.id_of(path_buf)])
            }
            WindowEvent::CursorMoved(_)
            | WindowEvent::CursorLeft(_)
            | WindowEvent::MouseButtonInput(_)
            | WindowEvent::MouseWheel(_)
            | WindowEvent::TouchInput(_) => InputEvent::Pointer(event.clone(), pace.input_time),
            WindowEvent::MouseMotion(_) | WindowEvent::RequestRedraw(_) => continue,
            // Other events, such as a resize, need frames for the layout to follow.
            _ => {
                pace.stay_awake();
                continue;
            }
        };
        inputs.push_back(input);
    }
    events.clear();
    if !inputs.is_empty() {
        pace.stay_awake();
    }
}

fn queue_reader_requests(mut requests: MessageReader<ActionRequest>, mut queue: ResMut<InputQueue>) {
    queue.inputs.extend(requests.read().map(|request| InputEvent::ReaderRequest(request.0.clone())));
}

/// Whether the previous input has taken effect, so that the next input may be handled.
fn is_ready(world: &World) -> bool {
    let is_next_held_up =
        world.resource::<InputQueue>().inputs.front().is_some_and(|next| text_fields::must_wait(world, next));
    !(is_changing(world)
        || world.resource::<AwaitedCallbacks>().holds_input_up(world.resource())
        || is_next_held_up)
}

/// Handles the queued keys and buttons. Each action has run, with its commands, before the next input is looked at.
fn dispatch(world: &mut World) -> Result {
    while is_ready(world) {
        let is_not_pointer = |input: &mut InputEvent| !matches!(input, InputEvent::Pointer(..));
        let Some(input) = world.resource_mut::<InputQueue>().inputs.pop_front_if(is_not_pointer) else {
            break;
        };
        world.resource_mut::<FramePacing>().stay_awake();
        match input {
            InputEvent::Key(key, modifiers) => {
                world.run_system_cached_with(keyboard::handle_key, (key, modifiers))?
            }
            InputEvent::PadPressed(button) => world.run_system_cached_with(gamepad::handle_press, button)?,
            InputEvent::PadReleased(button) => {
                world.resource_mut::<KeyRepeat>().release(RepeatSource::Pad(button))
            }
            InputEvent::Unplugged(pad) => world.resource_mut::<KeyRepeat>().release_pad(pad),
            InputEvent::ReaderRequest(request) => world.run_system_cached_with(handle_request, request)?,
            InputEvent::FocusLost => {
                world.resource_mut::<Keyboard>().space_is_down = false;
                world.insert_resource(KeyRepeat::default());
                world.resource_mut::<pointer::PointerState>().forget_fingers();
            }
            InputEvent::CloseRequested => quit().apply(world),
            InputEvent::Dropped(files) => world.trigger(FilesDropped(files)),
            InputEvent::Pointer(..) => {}
        }
        world.flush();
    }
    Ok(())
}

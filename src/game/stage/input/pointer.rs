//! Handing mouse and touch events to Bevy's picking no faster than it can tell them apart, and running clicked buttons.
//!
//! Picking looks once a frame at what lies under the pointer, and gives a release to what lay there the
//! frame before. So a press or a release waits until the pointer has been in its place for a frame.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    input::{
        mouse::{MouseButtonInput, MouseScrollUnit},
        touch::TouchPhase,
    },
    prelude::*,
    ui_widgets::Activate,
    window::WindowEvent,
};

use super::{
    InputEvent, InputQueue,
    double_click::{DoubleClickGuard, Release},
};
use crate::game::{
    services::clock::Clock,
    stage::{
        keymap::Rebinding,
        widgets::{WidgetRole, size::WHEEL_NOTCH},
    },
};

/// Where the pointer is put when it leaves the window, since picking does not notice that it has left.
const NOWHERE: Vec2 = Vec2::splat(-1e5);

/// How far a finger may slip, in logical pixels, for its touch to be a tap.
pub const TAP_SLACK: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<PointerState>().add_observer(run_button_action);
}

/// The mouse and the fingers, as far as picking has been told of them.
#[derive(Resource, Default)]
pub(super) struct PointerState {
    position: Vec2,
    /// Only the first button that goes down counts, until it comes up.
    down: Option<MouseButton>,
    /// The ids of the fingers that are down, except a finger that was ignored as the second half of a double tap.
    fingers: Vec<u64>,
    /// The last press was not of the left button, or was a touch that went on to drag or to pinch.
    is_no_click: bool,
    /// Where the latest touch began.
    touch_start: Vec2,
}

impl PointerState {
    /// A window that loses the focus may never be told that the fingers have lifted.
    pub(super) fn forget_fingers(&mut self) {
        self.is_no_click |= !self.fingers.is_empty();
        self.fingers.clear();
    }

    /// Returns whether the press or the release counts.
    fn accept_button(&mut self, input: &MouseButtonInput, time: Duration, guard: &DoubleClickGuard) -> bool {
        if !input.state.is_pressed() {
            return self.down.take_if(|down| *down == input.button).is_some();
        }
        let is_left = input.button == MouseButton::Left;
        if self.down.is_some() || (is_left && guard.refuses(self.position, time)) {
            return false;
        }
        self.down = Some(input.button);
        self.is_no_click = !is_left;
        true
    }

    /// Returns whether the event counts. A touch counts from its beginning to its end, or not at all.
    fn accept_touch(&mut self, touch: &TouchInput, time: Duration, guard: &DoubleClickGuard) -> bool {
        match touch.phase {
            TouchPhase::Started if self.fingers.is_empty() && guard.refuses(touch.position, time) => {
                return false;
            }
            TouchPhase::Started => {
                self.touch_start = touch.position;
                self.is_no_click = !self.fingers.is_empty();
                self.fingers.push(touch.id);
            }
            _ if !self.fingers.contains(&touch.id) => return false,
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Canceled => self.fingers.retain(|&id| id != touch.id),
        }
        self.position = touch.position;
        self.is_no_click |= touch.position.distance(self.touch_start) > TAP_SLACK;
        true
    }
}

/// Runs a clicked button's action. Bevy activates a button on any mouse button and after a drag, so those cases are
/// left out.
fn run_button_action(
    activate: On<Activate>,
    roles: Query<&WidgetRole>,
    pointers: Res<PointerState>,
    mut guard: ResMut<DoubleClickGuard>,
    mut commands: Commands,
) {
    if let (Ok(WidgetRole::Button { action, .. }), false) = (roles.get(activate.entity), pointers.is_no_click)
    {
        guard.note_button(activate.entity, action);
        commands.queue(action.clone());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum PointerKind {
    Move,
    Press,
    Release,
    /// A finger arrives and presses at once.
    TouchStart,
}

fn kind(event: &WindowEvent) -> PointerKind {
    match event {
        WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => PointerKind::Press,
        WindowEvent::MouseButtonInput(_) => PointerKind::Release,
        WindowEvent::MouseWheel(_) => PointerKind::Press,
        WindowEvent::TouchInput(touch) => match touch.phase {
            TouchPhase::Started => PointerKind::TouchStart,
            TouchPhase::Moved => PointerKind::Move,
            TouchPhase::Ended | TouchPhase::Canceled => PointerKind::Release,
        },
        _ => PointerKind::Move,
    }
}

/// Passes on as many of the queued pointer events as picking can tell apart within one frame.
pub(super) fn forward_to_picking(
    window: Single<&Window>,
    scale: Res<UiScale>,
    mut filter: PointerFilter,
    mut queue: ResMut<InputQueue>,
    mut events: ResMut<Messages<WindowEvent>>,
) {
    let mut last = None;
    while let Some(InputEvent::Pointer(mut event, time)) = queue.inputs.front().cloned() {
        let next = kind(&event);
        let fits_this_frame = matches!(
            (last, next),
            (None, _)
                | (Some(PointerKind::Move), PointerKind::Move)
                | (Some(PointerKind::Press), PointerKind::Press | PointerKind::Release)
        );
        if !fits_this_frame {
            break;
        }
        last = Some(next);
        queue.inputs.pop_front();
        if let WindowEvent::MouseWheel(wheel) = &mut event {
            wheel.y *= match wheel.unit {
                MouseScrollUnit::Line => WHEEL_NOTCH,
                // The event counts physical pixels, and scrolling goes by layout units.
                MouseScrollUnit::Pixel => 1.0 / (window.scale_factor() * scale.0),
            };
            wheel.unit = MouseScrollUnit::Pixel;
        }
        if let Some(event) = filter.apply(event, time) {
            events.write(event);
        }
    }
    queue.cursor.clear(&events);
}

#[derive(SystemParam)]
pub(super) struct PointerFilter<'w> {
    pointers: ResMut<'w, PointerState>,
    guard: ResMut<'w, DoubleClickGuard>,
    rebinding: ResMut<'w, Rebinding>,
    clock: Res<'w, Clock>,
}

impl PointerFilter<'_> {
    /// Records `event`, and returns what picking is to see of it, if anything.
    fn apply(&mut self, event: WindowEvent, time: Duration) -> Option<WindowEvent> {
        match &event {
            WindowEvent::CursorMoved(moved) => self.pointers.position = moved.position,
            WindowEvent::CursorLeft(left) if self.pointers.down.is_none() => {
                return Some(CursorMoved { window: left.window, position: NOWHERE, delta: None }.into());
            }
            WindowEvent::MouseButtonInput(input) => {
                if !self.pointers.accept_button(input, time, &self.guard) {
                    return None;
                }
                if input.state.is_pressed() {
                    self.rebinding.0 = None;
                }
            }
            WindowEvent::TouchInput(touch) if !self.pointers.accept_touch(touch, time, &self.guard) => {
                return None;
            }
            _ => {}
        }
        if kind(&event) == PointerKind::Release {
            let by_finger = matches!(event, WindowEvent::TouchInput(_));
            self.guard.release =
                Release { position: self.pointers.position, time: self.clock.now, by_finger };
        }
        Some(event)
    }
}

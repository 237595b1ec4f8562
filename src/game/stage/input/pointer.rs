//! Handing the mouse and fingers to Bevy's picking, no faster than it can tell them apart.
//!
//! Picking looks once a frame at what lies under the pointer, and gives a release to what lay there the
//! frame before. So a press or a release waits until the pointer has been in its place for a frame.

use std::time::Duration;

use bevy::{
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
        widgets::{WidgetRole, theme::size::WHEEL_NOTCH},
    },
};

/// Where the pointer is put when it leaves the window, which picking does not notice.
const NOWHERE: Vec2 = Vec2::splat(-1e5);

/// How far a finger may slip, in logical pixels, for its touch to be a tap.
pub const TAP_SLACK: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Mouse>().add_observer(press_button);
}

#[derive(Resource, Default)]
pub(super) struct Mouse {
    position: Vec2,
    /// Only the first button that goes down counts, until it comes up.
    down: Option<MouseButton>,
    /// The fingers that are down, but for any whose touch is ignored.
    fingers: Vec<u64>,
    /// The last press was not of the left button, or was a finger's that went on to drag or to pinch.
    is_no_click: bool,
    /// Where the last finger came down.
    landing: Vec2,
}

impl Mouse {
    /// A window that loses the focus may never hear that they have lifted.
    pub(super) fn forget_fingers(&mut self) {
        self.is_no_click |= !self.fingers.is_empty();
        self.fingers.clear();
    }

    /// Returns whether the press or the release counts.
    fn take_button(&mut self, input: &MouseButtonInput, time: Duration, guard: &DoubleClickGuard) -> bool {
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
    fn take_touch(&mut self, touch: &TouchInput, time: Duration, guard: &DoubleClickGuard) -> bool {
        match touch.phase {
            TouchPhase::Started if self.fingers.is_empty() && guard.refuses(touch.position, time) => {
                return false;
            }
            TouchPhase::Started => {
                self.landing = touch.position;
                self.is_no_click = !self.fingers.is_empty();
                self.fingers.push(touch.id);
            }
            _ if !self.fingers.contains(&touch.id) => return false,
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Canceled => self.fingers.retain(|&id| id != touch.id),
        }
        self.position = touch.position;
        self.is_no_click |= touch.position.distance(self.landing) > TAP_SLACK;
        true
    }
}

/// Bevy's button answers to any button of the mouse.
fn press_button(
    activate: On<Activate>,
    roles: Query<&WidgetRole>,
    mouse: Res<Mouse>,
    mut guard: ResMut<DoubleClickGuard>,
    mut commands: Commands,
) {
    if let (Ok(WidgetRole::Button { action, .. }), false) = (roles.get(activate.entity), mouse.is_no_click) {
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
    Landing,
}

fn kind(event: &WindowEvent) -> PointerKind {
    match event {
        WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => PointerKind::Press,
        WindowEvent::MouseButtonInput(_) => PointerKind::Release,
        WindowEvent::MouseWheel(_) => PointerKind::Press,
        WindowEvent::TouchInput(touch) => match touch.phase {
            TouchPhase::Started => PointerKind::Landing,
            TouchPhase::Moved => PointerKind::Move,
            TouchPhase::Ended | TouchPhase::Canceled => PointerKind::Release,
        },
        _ => PointerKind::Move,
    }
}

pub(super) fn pass_on(
    (clock, scale): (Res<Clock>, Res<UiScale>),
    mut guard: ResMut<DoubleClickGuard>,
    window: Single<&Window>,
    (mut mouse, mut rebinding): (ResMut<Mouse>, ResMut<Rebinding>),
    mut queue: ResMut<InputQueue>,
    mut events: ResMut<Messages<WindowEvent>>,
) {
    let mut last = None;
    while let Some(InputEvent::Pointer(event, time)) = queue.inputs.front().cloned() {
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
        let passed = match event {
            WindowEvent::CursorMoved(moved) => {
                mouse.position = moved.position;
                moved.into()
            }
            WindowEvent::CursorLeft(left) if mouse.down.is_none() => {
                CursorMoved { window: left.window, position: NOWHERE, delta: None }.into()
            }
            WindowEvent::MouseButtonInput(input) => {
                if !mouse.take_button(&input, time, &guard) {
                    continue;
                }
                if input.state.is_pressed() {
                    rebinding.0 = None;
                }
                event
            }
            WindowEvent::MouseWheel(mut wheel) => {
                wheel.y *= match wheel.unit {
                    MouseScrollUnit::Line => WHEEL_NOTCH,
                    // These are the screen's pixels, and scrolling goes by the layout's.
                    MouseScrollUnit::Pixel => 1.0 / (window.scale_factor() * scale.0),
                };
                wheel.unit = MouseScrollUnit::Pixel;
                wheel.into()
            }
            WindowEvent::TouchInput(touch) if !mouse.take_touch(&touch, time, &guard) => continue,
            other => other,
        };
        if next == PointerKind::Release {
            let by_finger = matches!(passed, WindowEvent::TouchInput(_));
            guard.note_release(Release { position: mouse.position, time: clock.now, by_finger });
        }
        events.write(passed);
    }
    queue.cursor.clear(&events);
}

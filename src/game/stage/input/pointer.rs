//! Handing the mouse and fingers to Bevy's picking, no faster than it can tell them apart.
//!
//! Picking looks once a frame at what lies under the pointer, and gives a release to what lay there the
//! frame before. So a press or a release waits until the pointer has been in its place for a frame.

use std::time::Duration;

use bevy::{
    input::{mouse::MouseScrollUnit, touch::TouchPhase},
    prelude::*,
    ui_widgets::Activate,
    window::WindowEvent,
};

use super::{Input, Queue};
use crate::game::{
    messages::{Dialog, Screen},
    services::clock::Clock,
    stage::{
        keymap::Rebinding,
        widgets::{Role, theme::size::WHEEL_NOTCH},
    },
};

const DOUBLE_CLICK: Duration = Duration::from_millis(450);
/// Where the pointer is put when it leaves the window, which picking does not notice.
const NOWHERE: Vec2 = Vec2::splat(-1e5);

/// How far a finger may slip, in logical pixels, for its touch to be a tap.
pub const TAP_SLACK: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Echo>()
        .init_resource::<Mouse>()
        .add_observer(press_button)
        .add_systems(Update, note_echo.run_if(state_changed::<Screen>.or_eager(state_changed::<Dialog>)));
}

#[derive(Resource, Default)]
pub(super) struct Mouse {
    position: Vec2,
    /// Only the first button that goes down counts, until it comes up.
    down: Option<MouseButton>,
    /// The last press was not of the left button, or was a finger's that went on to drag.
    is_no_click: bool,
    /// Where the last finger came down.
    landing: Vec2,
}

/// The second half of a double click was not aimed at whatever the first has made appear under it.
#[derive(Resource, Default)]
pub struct Echo {
    /// Where and when a button was last clicked.
    click: Option<(Vec2, Duration)>,
    has_turned: bool,
}

impl Echo {
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    fn is_at(&self, at: Vec2, clock: &Clock) -> bool {
        self.has_turned
            && self
                .click
                .is_some_and(|(there, then)| at.distance(there) < 4.0 && clock.now < then + DOUBLE_CLICK)
    }
}

fn note_echo(mut echo: ResMut<Echo>) {
    echo.has_turned = true;
}

/// Bevy's button answers to any button of the mouse.
fn press_button(
    activate: On<Activate>,
    roles: Query<&Role>,
    (mouse, clock): (Res<Mouse>, Res<Clock>),
    mut echo: ResMut<Echo>,
    mut commands: Commands,
) {
    if let (Ok(Role::Button { action, .. }), false) = (roles.get(activate.entity), mouse.is_no_click) {
        *echo = Echo { click: Some((mouse.position, clock.now)), has_turned: false };
        commands.queue(action.clone());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Move,
    Press,
    Release,
    /// A finger arrives and presses at once.
    Landing,
}

fn kind(event: &WindowEvent) -> Kind {
    match event {
        WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => Kind::Press,
        WindowEvent::MouseButtonInput(_) => Kind::Release,
        WindowEvent::MouseWheel(_) => Kind::Press,
        WindowEvent::TouchInput(touch) => match touch.phase {
            TouchPhase::Started => Kind::Landing,
            TouchPhase::Moved => Kind::Move,
            TouchPhase::Ended | TouchPhase::Canceled => Kind::Release,
        },
        _ => Kind::Move,
    }
}

pub(super) fn pass_on(
    (clock, echo, scale): (Res<Clock>, Res<Echo>, Res<UiScale>),
    window: Single<&Window>,
    (mut mouse, mut rebinding): (ResMut<Mouse>, ResMut<Rebinding>),
    mut queue: ResMut<Queue>,
    mut events: ResMut<Messages<WindowEvent>>,
) {
    let mut last = None;
    while let Some(Input::Pointer(event)) = queue.inputs.front().cloned() {
        let next = kind(&event);
        let fits_this_frame = matches!(
            (last, next),
            (None, _) | (Some(Kind::Move), Kind::Move) | (Some(Kind::Press), Kind::Press | Kind::Release)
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
                if input.state.is_pressed() && mouse.down.is_none() && !echo.is_at(mouse.position, &clock) {
                    mouse.down = Some(input.button);
                    mouse.is_no_click = input.button != MouseButton::Left;
                    rebinding.0 = None;
                } else if input.state.is_pressed()
                    || mouse.down.take_if(|down| *down == input.button).is_none()
                {
                    continue;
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
            WindowEvent::TouchInput(touch) => {
                mouse.position = touch.position;
                if touch.phase == TouchPhase::Started {
                    mouse.landing = touch.position;
                    mouse.is_no_click = false;
                }
                mouse.is_no_click |= touch.position.distance(mouse.landing) > TAP_SLACK;
                event
            }
            other => other,
        };
        events.write(passed);
    }
    queue.cursor.clear(&events);
}

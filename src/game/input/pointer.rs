//! The mouse. Whatever a press lands on keeps the pointer until the release, so a click on a panel
//! never reaches the board beneath.

use std::time::Duration;

use bevy::{
    input::mouse::MouseScrollUnit,
    input_focus::{FocusCause, InputFocus},
    prelude::*,
    window::WindowEvent,
};

use super::{
    Rebinding,
    keyboard::{self, Keyboard},
};
use crate::{
    game::{
        board::View,
        pace::Clock,
        screens::{self, Screen},
        ui::{self, Role},
    },
    maze::Cell,
};

const DOUBLE_CLICK: Duration = Duration::from_millis(450);

#[derive(Resource, Default)]
pub struct Pointer {
    /// In the window's logical pixels.
    pub position: Option<Vec2>,
    grip: Option<(MouseButton, Grip)>,
    /// Where and when a click last changed the screen.
    turned: Option<(Vec2, Duration)>,
}

#[derive(Clone, Copy)]
enum Grip {
    Widget(Entity),
    Board(Cell),
    View,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Press,
    Drag,
    Release,
}

/// The cell may lie outside the grid.
#[derive(Event, Clone, Copy, Debug)]
pub struct PointerOnBoard {
    pub touch: Touch,
    pub button: MouseButton,
    pub cell: Cell,
}

impl Pointer {
    pub(super) fn end_double_click(&mut self) {
        self.turned = None;
    }

    pub fn is_dragging_view(&self) -> bool {
        matches!(self.grip, Some((_, Grip::View)))
    }
}

pub fn handle(world: &mut World, event: &WindowEvent) {
    let Pointer { position, grip, turned } = *world.resource::<Pointer>();
    // The second half of a double click was not aimed at whatever has just appeared under it.
    let now = world.resource::<Clock>().now();
    let is_echo =
        |at: Vec2| turned.is_some_and(|(there, then)| at.distance(there) < 4.0 && now < then + DOUBLE_CLICK);
    match (event, position) {
        (WindowEvent::CursorMoved(moved), _) => {
            world.resource_mut::<Pointer>().position = Some(moved.position);
            drag(world, moved.position, moved.position - position.unwrap_or(moved.position));
        }
        (WindowEvent::CursorLeft(_), _) if grip.is_none() => world.resource_mut::<Pointer>().position = None,
        (WindowEvent::MouseButtonInput(input), Some(at)) => match grip {
            None if input.state.is_pressed() && !is_echo(at) => press(world, at, input.button),
            Some((button, grip)) if button == input.button && !input.state.is_pressed() => {
                release(world, at, button, grip)
            }
            _ => {}
        },
        (WindowEvent::MouseWheel(wheel), Some(at)) => {
            let lines = match wheel.unit {
                MouseScrollUnit::Line => wheel.y,
                // These pixels are the screen's, unlike the pointer's.
                MouseScrollUnit::Pixel => {
                    wheel.y / world.get::<Window>(wheel.window).map_or(1.0, Window::scale_factor) / 40.0
                }
            };
            match ui::widget_at(world, at) {
                Some((_, Role::Board)) => world.resource_mut::<View>().zoom_at(at, lines),
                Some((entity, _)) => ui::scroll_by(world, entity, -48.0 * lines),
                None => {}
            }
        }
        _ => {}
    }
}

fn press(world: &mut World, at: Vec2, button: MouseButton) {
    world.resource_mut::<Rebinding>().0 = None;
    let in_editor = *world.resource::<State<Screen>>() == Screen::Editor;
    let pans = button == MouseButton::Middle
        || (button == MouseButton::Right && !in_editor)
        || (keyboard::is_drawing(world) && world.resource::<Keyboard>().space_is_down);
    let grip = match ui::widget_at(world, at) {
        Some((_, Role::Board)) if pans => Grip::View,
        Some((_, Role::Board)) => Grip::Board(world.resource::<View>().cell_at(at)),
        Some((entity, _)) if button == MouseButton::Left => Grip::Widget(entity),
        _ => return,
    };
    world.resource_mut::<Pointer>().grip = Some((button, grip));
    match grip {
        Grip::Board(cell) => {
            world.resource_mut::<InputFocus>().clear();
            world.trigger(PointerOnBoard { touch: Touch::Press, button, cell });
        }
        Grip::Widget(entity) => {
            // In a menu the focus follows the click. Beside a board it stays away, so the arrows keep moving.
            if world.resource::<InputFocus>().get().is_some()
                && world.get::<Role>(entity).is_some_and(Role::takes_focus)
            {
                world.resource_mut::<InputFocus>().set(entity, FocusCause::Pressed);
            }
            drag(world, at, Vec2::ZERO);
        }
        Grip::View => {}
    }
}

fn drag(world: &mut World, at: Vec2, by: Vec2) {
    match world.resource::<Pointer>().grip {
        Some((_, Grip::View)) => world.resource_mut::<View>().pan(by),
        Some((button, Grip::Board(last))) => {
            let cell = world.resource::<View>().cell_at(at);
            if cell != last {
                world.resource_mut::<Pointer>().grip = Some((button, Grip::Board(cell)));
                world.trigger(PointerOnBoard { touch: Touch::Drag, button, cell });
            }
        }
        Some((_, Grip::Widget(entity))) => {
            let Some(rect) = ui::rect_of(world, entity) else { return };
            let along = ((at - rect.min) / rect.size().max(Vec2::ONE)).clamp(Vec2::ZERO, Vec2::ONE);
            match world.get::<Role>(entity) {
                Some(Role::Slider(slider)) => slider.action(along.x).fire(world),
                Some(Role::Scrollbar) => ui::scroll_to(world, entity, along.y),
                _ => {}
            }
        }
        None => {}
    }
}

fn release(world: &mut World, at: Vec2, button: MouseButton, grip: Grip) {
    world.resource_mut::<Pointer>().grip = None;
    match (grip, ui::widget_at(world, at)) {
        (Grip::Board(cell), _) => world.trigger(PointerOnBoard { touch: Touch::Release, button, cell }),
        (Grip::Widget(pressed), Some((entity, Role::Button { action, .. }))) if entity == pressed => {
            action.fire(world);
            let now = world.resource::<Clock>().now();
            world.resource_mut::<Pointer>().turned = screens::is_changing(world).then_some((at, now));
        }
        _ => {}
    }
}

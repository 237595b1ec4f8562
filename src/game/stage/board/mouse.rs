//! The mouse on the board: clicking, drawing, panning and zooming.

use bevy::{
    picking::{
        PickingSystems,
        pointer::{PointerAction, PointerId, PointerInput},
    },
    prelude::*,
};

use super::{BoardView, Gesture, PointerOnBoard, TileClicked};
use crate::{
    game::{
        messages::Screen,
        stage::{
            input::{DoubleClickGuard, Keyboard},
            widgets::{WidgetRole, size::WHEEL_NOTCH},
        },
    },
    maze::Cell,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PointerCapture>()
        .add_observer(capture_pointer)
        .add_observer(zoom_with_wheel)
        .add_observer(guard_against_double_click)
        .add_systems(PreUpdate, follow_captured_pointer.in_set(PickingSystems::Last));
}

/// The mouse drag in progress. A press on the board captures the pointer until the release, wherever the pointer goes.
#[derive(Resource, Default)]
pub(super) struct PointerCapture(Option<(PointerId, DragTarget)>);

impl PointerCapture {
    pub(super) fn is_panning(&self) -> bool {
        matches!(self.0, Some((_, DragTarget::View)))
    }
}

/// What a captured pointer drags over: the cells, or the view as a whole.
#[derive(Clone, Copy)]
enum DragTarget {
    Cell { button: PointerButton, first: Cell, last: Cell },
    View,
}

fn capture_pointer(
    press: On<Pointer<Press>>,
    roles: Query<&WidgetRole>,
    screen: Res<State<Screen>>,
    keyboard: Res<Keyboard>,
    view: Res<BoardView>,
    mut capture: ResMut<PointerCapture>,
    mut commands: Commands,
) {
    if roles.get(press.entity) != Ok(&WidgetRole::Board) || capture.0.is_some() || press.pointer_id.is_touch()
    {
        return;
    }
    let in_editor = *screen == Screen::Editor;
    let pans = match press.button {
        PointerButton::Middle => true,
        PointerButton::Secondary if !in_editor => true,
        PointerButton::Primary | PointerButton::Secondary => in_editor && keyboard.space_is_down,
    };
    let cell = view.cell_at(press.pointer_location.position);
    if pans {
        capture.0 = Some((press.pointer_id, DragTarget::View));
    } else {
        capture.0 =
            Some((press.pointer_id, DragTarget::Cell { button: press.button, first: cell, last: cell }));
        commands.trigger(PointerOnBoard { gesture: Gesture::Press, button: press.button, cell });
    }
}

fn follow_captured_pointer(
    mut inputs: MessageReader<PointerInput>,
    mut capture: ResMut<PointerCapture>,
    mut view: ResMut<BoardView>,
    mut commands: Commands,
) {
    for input in inputs.read() {
        let Some((pointer, target)) = capture.0.filter(|&(pointer, _)| pointer == input.pointer_id) else {
            continue;
        };
        match (input.action, target) {
            (PointerAction::Move { delta }, DragTarget::View) => view.pan(delta),
            (PointerAction::Move { .. }, DragTarget::Cell { button, first, last }) => {
                let cell = view.cell_at(input.location.position);
                if cell != last {
                    capture.0 = Some((pointer, DragTarget::Cell { button, first, last: cell }));
                    commands.trigger(PointerOnBoard { gesture: Gesture::Drag, button, cell });
                }
            }
            (PointerAction::Release(_) | PointerAction::Cancel, target) => {
                capture.0 = None;
                if let DragTarget::Cell { button, first, last: cell } = target {
                    commands.trigger(PointerOnBoard { gesture: Gesture::Release, button, cell });
                    if first == cell && !matches!(input.action, PointerAction::Cancel) {
                        commands.trigger(TileClicked(cell));
                    }
                }
            }
            (PointerAction::Press(_) | PointerAction::Scroll { .. }, _) => {}
        }
    }
}

fn guard_against_double_click(
    clicked: On<TileClicked>,
    view: Res<BoardView>,
    mut guard: ResMut<DoubleClickGuard>,
) {
    guard.note_tile(view.rect_of(clicked.0));
}

fn zoom_with_wheel(scroll: On<Pointer<Scroll>>, roles: Query<&WidgetRole>, mut view: ResMut<BoardView>) {
    if roles.get(scroll.entity) == Ok(&WidgetRole::Board) {
        view.zoom_at(scroll.pointer_location.position, scroll.y / WHEEL_NOTCH);
    }
}

//! The mouse on the board: which cell it is over, drawing with it, and panning and zooming.

use bevy::{
    picking::{
        PickingSystems,
        hover::HoverMap,
        pointer::{PointerAction, PointerId, PointerInput, PointerLocation},
    },
    prelude::*,
};

use super::{Board, BoardView, fingers::Fingers};
use crate::{
    game::{
        messages::Screen,
        stage::{
            input::{DoubleClickGuard, Keyboard},
            widgets::{WidgetRole, theme::size::WHEEL_NOTCH},
        },
    },
    maze::Cell,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PointerCapture>()
        .init_resource::<HoveredCell>()
        .add_observer(take_hold)
        .add_observer(zoom)
        .add_observer(guard_tile)
        .add_systems(PreUpdate, carry_on.in_set(PickingSystems::Last));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    Drag,
    Release,
    /// The press turned out to be the beginning of a pinch. Whatever it has done is to be taken back.
    Cancel,
}

/// The cell may lie outside the grid.
#[derive(Event, Clone, Copy, Debug)]
pub struct PointerOnBoard {
    pub gesture: Gesture,
    pub button: PointerButton,
    pub cell: Cell,
}

/// A press and its release, on one cell.
#[derive(Event)]
pub struct TileClicked(pub Cell);

/// The cell of the grid under the mouse, or under a finger that rests.
#[derive(Resource, Default, Deref, PartialEq)]
pub struct HoveredCell {
    #[deref]
    cell: Option<Cell>,
    /// In the window's logical pixels. A change of this alone is no change of the resource.
    pub position: Option<Vec2>,
}

/// A press on the board keeps its pointer until the release, wherever that goes.
#[derive(Resource, Default)]
pub(super) struct PointerCapture(Option<(PointerId, Holds)>);

#[derive(Clone, Copy)]
enum Holds {
    Cell { button: PointerButton, first: Cell, last: Cell },
    View,
}

fn take_hold(
    press: On<Pointer<Press>>,
    roles: Query<&WidgetRole>,
    (screen, keyboard, view): (Res<State<Screen>>, Res<Keyboard>, Res<BoardView>),
    mut grip: ResMut<PointerCapture>,
    mut commands: Commands,
) {
    if roles.get(press.entity) != Ok(&WidgetRole::Board) || grip.0.is_some() || press.pointer_id.is_touch() {
        return;
    }
    let in_editor = *screen == Screen::Editor;
    let pans = match press.button {
        PointerButton::Middle => true,
        PointerButton::Secondary if !in_editor => true,
        PointerButton::Primary | PointerButton::Secondary => in_editor && keyboard.space_is_down,
    };
    let cell = view.cell_at(press.pointer_location.position);
    grip.0 = Some((
        press.pointer_id,
        if pans { Holds::View } else { Holds::Cell { button: press.button, first: cell, last: cell } },
    ));
    if !pans {
        commands.trigger(PointerOnBoard { gesture: Gesture::Press, button: press.button, cell });
    }
}

fn carry_on(
    mut inputs: MessageReader<PointerInput>,
    mut grip: ResMut<PointerCapture>,
    mut view: ResMut<BoardView>,
    mut commands: Commands,
) {
    for input in inputs.read() {
        let Some((pointer, holds)) = grip.0.filter(|&(pointer, _)| pointer == input.pointer_id) else {
            continue;
        };
        match (input.action, holds) {
            (PointerAction::Move { delta }, Holds::View) => view.pan(delta),
            (PointerAction::Move { .. }, Holds::Cell { button, first, last }) => {
                let cell = view.cell_at(input.location.position);
                if cell != last {
                    grip.0 = Some((pointer, Holds::Cell { button, first, last: cell }));
                    commands.trigger(PointerOnBoard { gesture: Gesture::Drag, button, cell });
                }
            }
            (PointerAction::Release(_) | PointerAction::Cancel, holds) => {
                grip.0 = None;
                if let Holds::Cell { button, first, last: cell } = holds {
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

fn guard_tile(clicked: On<TileClicked>, view: Res<BoardView>, mut guard: ResMut<DoubleClickGuard>) {
    guard.note_tile(view.rect_of(clicked.0));
}

fn zoom(scroll: On<Pointer<Scroll>>, roles: Query<&WidgetRole>, mut view: ResMut<BoardView>) {
    if roles.get(scroll.entity) == Ok(&WidgetRole::Board) {
        view.zoom_at(scroll.pointer_location.position, scroll.y / WHEEL_NOTCH);
    }
}

pub(super) fn track_hover(
    (hovers, grip): (Res<HoverMap>, Res<PointerCapture>),
    (mut fingers, mut moves): (ResMut<Fingers>, MessageReader<PointerInput>),
    pointers: Query<(&PointerId, &PointerLocation)>,
    roles: Query<&WidgetRole>,
    (view, board): (Res<BoardView>, Res<Board>),
    mut hovered: ResMut<HoveredCell>,
) {
    let mouse = pointers.iter().find(|(id, _)| id.is_mouse());
    let position = mouse.and_then(|(_, place)| place.location()).map(|location| location.position);
    let mut under = hovers.get(&PointerId::Mouse).into_iter().flat_map(|hits| hits.keys());
    let on_board = under.any(|&entity| roles.get(entity) == Ok(&WidgetRole::Board))
        && !matches!(grip.0, Some((_, Holds::View)));
    if moves.read().any(|input| input.pointer_id.is_mouse()) {
        fingers.pointing_at = None;
    }
    let position = fingers.pointing_at.or(position);
    let cell = position
        .filter(|_| on_board || fingers.pointing_at.is_some())
        .map(|point| view.cell_at(point))
        .filter(|&cell| board.tiles.contains(cell));
    hovered.bypass_change_detection().position = position;
    hovered.set_if_neq(HoveredCell { cell, position });
}

//! Which cell the player is pointing at.

use bevy::{
    picking::pointer::{PointerId, PointerInput, PointerLocation},
    prelude::*,
};

use super::{Board, BoardHitTest, BoardView, mouse::PointerCapture, touch::Fingers};
use crate::maze::Cell;

/// The cell of the grid under the mouse, or under a resting finger.
#[derive(Resource, Default, Deref, PartialEq)]
pub struct HoveredCell {
    #[deref]
    cell: Option<Cell>,
    /// In the window's logical pixels. A move within one cell does not mark the resource as changed.
    pub position: Option<Vec2>,
}

/// Any use of the mouse takes the hover back from a finger.
pub(super) fn end_finger_hover(mut inputs: MessageReader<PointerInput>, mut fingers: ResMut<Fingers>) {
    if inputs.read().any(|input| input.pointer_id.is_mouse()) {
        fingers.hovering_at = None;
    }
}

pub(super) fn update_hovered_cell(
    hit_test: BoardHitTest,
    capture: Res<PointerCapture>,
    fingers: Res<Fingers>,
    pointers: Query<(&PointerId, &PointerLocation)>,
    view: Res<BoardView>,
    board: Res<Board>,
    mut hovered: ResMut<HoveredCell>,
) {
    let mouse = pointers.iter().find(|(id, _)| id.is_mouse()).and_then(|(_, pointer)| pointer.location());
    let is_mouse_on_board = hit_test.is_on_board(PointerId::Mouse) && !capture.is_panning();
    let position = fingers.hovering_at.or(mouse.map(|location| location.position));
    let cell = position
        .filter(|_| is_mouse_on_board || fingers.hovering_at.is_some())
        .map(|point| view.cell_at(point))
        .filter(|&cell| board.tiles.contains(cell));
    hovered.bypass_change_detection().position = position;
    hovered.set_if_neq(HoveredCell { cell, position });
}

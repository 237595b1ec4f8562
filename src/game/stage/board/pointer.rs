//! What the mouse and touch have in common: the events that they send to the screens, and hit testing.

use bevy::{
    ecs::system::SystemParam,
    picking::{hover::HoverMap, pointer::PointerId},
    prelude::*,
};

use crate::{game::stage::widgets::WidgetRole, maze::Cell};

/// The phase of a press on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    Drag,
    Release,
    /// The touch became a pinch, or the system took it over. The screen should undo whatever the press has done.
    Cancel,
}

/// The mouse or a finger has pressed, dragged or released on the board. The cell may lie outside the grid.
#[derive(Event, Clone, Copy, Debug)]
pub struct PointerOnBoard {
    pub gesture: Gesture,
    pub button: PointerButton,
    pub cell: Cell,
}

/// A press and its release were on the same cell.
#[derive(Event)]
pub struct TileClicked(pub Cell);

#[derive(SystemParam)]
pub(super) struct BoardHitTest<'w, 's> {
    hovers: Res<'w, HoverMap>,
    roles: Query<'w, 's, &'static WidgetRole>,
}

impl BoardHitTest<'_, '_> {
    pub(super) fn is_on_board(&self, pointer: PointerId) -> bool {
        let mut under = self.hovers.get(&pointer).into_iter().flat_map(|hits| hits.keys());
        under.any(|&entity| self.roles.get(entity) == Ok(&WidgetRole::Board))
    }
}

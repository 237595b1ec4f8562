//! The cursor, which picks cells with the keyboard or a gamepad.

use bevy::prelude::{GamepadButton as Pad, *};

use super::{PlanState, Planner};
use crate::{
    game::{
        messages::{KeyContext, Screen, act, act_with},
        stage::{
            board::{BoardView, TileClicked, position},
            keymap::BindingTable,
        },
    },
    maze::{Cell, Direction, Tile},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<PlanCursor>()
        .add_observer(|_: On<TileClicked>, mut cursor: ResMut<PlanCursor>| cursor.0 = None)
        .add_systems(OnEnter(Screen::Plan), |mut cursor: ResMut<PlanCursor>| cursor.0 = None);

    let mut table = BindingTable::of(app, KeyContext::Plan);
    table.arrows_and_wasd("cursor", "Cursor", |direction| act_with(move_cursor, direction));
    table
        .bind("next", "To the next piece", "N PageDown", act_with(jump_to_piece, true))
        .repeating()
        .on_pad(Pad::RightTrigger);
    table
        .bind("previous", "To the previous piece", "Shift+N PageUp", act_with(jump_to_piece, false))
        .repeating()
        .on_pad(Pad::LeftTrigger);
    table.bind("pick", "Pick the place at the cursor", "Enter Space", act(pick)).on_pad(Pad::South);
}

/// `None` until a key moves the cursor, and again after a click. The cursor then starts from the end of the plan.
#[derive(Resource, Default)]
pub struct PlanCursor(pub Option<Cell>);

fn move_cursor(
    In(direction): In<Direction>,
    state: Res<PlanState>,
    mut cursor: ResMut<PlanCursor>,
    mut view: ResMut<BoardView>,
) {
    let from = cursor.0.unwrap_or(state.plan.trail().end().cell);
    let to = state.request.level.maze.terrain().clamp(from.step(direction));
    cursor.0 = Some(to);
    view.follow(position(to));
}

/// Moves the cursor, in reading order, to the next or previous exit or tile that would change the inventory.
fn jump_to_piece(
    In(forward): In<bool>,
    state: Res<PlanState>,
    mut cursor: ResMut<PlanCursor>,
    mut view: ResMut<BoardView>,
) {
    let maze = &state.request.level.maze;
    let here = state.plan.trail().end();
    let is_piece = |&(cell, tile): &(Cell, Tile)| {
        maze.is_exit(cell) || tile.enter(here.held, maze.token_at(cell)).is_ok_and(|after| after != here.held)
    };
    let pieces: Vec<Cell> = maze.terrain().iter().filter(is_piece).map(|(cell, _)| cell).collect();
    let from = cursor.0.unwrap_or(here.cell);
    let next = match forward {
        true => pieces.iter().find(|&&cell| cell > from).or(pieces.first()),
        false => pieces.iter().rfind(|&&cell| cell < from).or(pieces.last()),
    };
    if let Some(&to) = next {
        cursor.0 = Some(to);
        view.follow(position(to));
    }
}

fn pick(cursor: Res<PlanCursor>, mut planner: Planner) {
    if let Some(place) = cursor.0 {
        planner.pick(place);
    }
}

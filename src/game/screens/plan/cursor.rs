//! Picking places without a mouse.

use bevy::prelude::{GamepadButton as Pad, *};

use super::{Planner, Planning};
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
    app.init_resource::<Cursor>()
        .add_observer(|_: On<TileClicked>, mut cursor: ResMut<Cursor>| cursor.0 = None)
        .add_systems(OnEnter(Screen::Plan), |mut cursor: ResMut<Cursor>| cursor.0 = None);

    let mut table = BindingTable::of(app, KeyContext::Plan);
    table.arrows_and_wasd("cursor", "Cursor", |direction| act_with(step, direction));
    table
        .bind("next", "To the next piece", "N PageDown", act_with(leap, true))
        .repeating()
        .on_pad(Pad::RightTrigger);
    table
        .bind("previous", "To the previous piece", "Shift+N PageUp", act_with(leap, false))
        .repeating()
        .on_pad(Pad::LeftTrigger);
    table.bind("pick", "Pick the place at the cursor", "Enter Space", act(pick)).on_pad(Pad::South);
}

/// `None` until a key moves it, which it does from where the ghost is.
#[derive(Resource, Default)]
pub struct Cursor(pub Option<Cell>);

fn step(
    In(direction): In<Direction>,
    planning: Res<Planning>,
    mut cursor: ResMut<Cursor>,
    mut view: ResMut<BoardView>,
) {
    let from = cursor.0.unwrap_or(planning.plan.trail().end().cell);
    let to = planning.subject.level.maze.terrain().clamp(from.step(direction));
    cursor.0 = Some(to);
    view.follow(position(to));
}

/// In reading order, among the exits and all that stepping on would change something.
fn leap(
    In(forward): In<bool>,
    planning: Res<Planning>,
    mut cursor: ResMut<Cursor>,
    mut view: ResMut<BoardView>,
) {
    let maze = &planning.subject.level.maze;
    let here = planning.plan.trail().end();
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

fn pick(cursor: Res<Cursor>, mut planner: Planner) {
    if let Some(place) = cursor.0 {
        planner.pick(place);
    }
}

//! Playing by pointer: hovering shows the way to a tile, and a click walks it or says what is in the way.

use bevy::prelude::*;

use super::{Play, moves::Mover, remarks::Remark};
use crate::{
    click_to_walk::{Obstacle, first_obstacle, way_to},
    game::{
        messages::{Phase, Screen},
        stage::board::{BoardView, Gesture, HoveredCell, MarkLayer, Marks, PointerOnBoard, TileClicked},
    },
    maze::{Attempt, Direction},
};

pub fn plugin(app: &mut App) {
    app.add_observer(walk.run_if(in_state(Screen::Play)))
        .add_observer(take_back_swipe.run_if(in_state(Screen::Play)))
        .add_systems(Update, preview.run_if(in_state(Screen::Play)).in_set(Phase::Describe));
}

fn walk(clicked: On<TileClicked>, mut mover: Mover) {
    let (maze, here, to) = (mover.play.level.maze.clone(), mover.play.attempt.state(), clicked.0);
    let neighbour = Direction::ALL.into_iter().find(|&direction| here.cell.step(direction) == to);
    match (way_to(&maze, here, to), neighbour) {
        (Some(way), _) => mover.walk(way.route().moves()),
        // The move is tried, so that the player bumps into the neighbour and a remark says why.
        (None, Some(direction)) => mover.walk(&[direction]),
        (None, None) => {
            mover.stop_playback();
            if maze.terrain().contains(to) && !mover.play.attempt.is_won() {
                let Obstacle { cell, words } = first_obstacle(&maze, here, to);
                mover.play.remark = Some(Remark { text: words, cells: vec![cell] });
            }
        }
    }
}

/// Takes back the move that the first finger of a pinch made by sliding, before the second finger landed.
fn take_back_swipe(pointer: On<PointerOnBoard>, mut mover: Mover, mut before_press: Local<Option<Attempt>>) {
    let attempt = &mover.play.attempt;
    let before =
        before_press.take().filter(|before| before.moves() + 1 == attempt.moves() && !attempt.is_won());
    match (pointer.gesture, before) {
        (Gesture::Press, _) => *before_press = Some(attempt.clone()),
        (Gesture::Cancel, Some(before)) => mover.change(|attempt| *attempt = before),
        _ => {}
    }
}

fn preview(
    play: Res<Play>,
    hovered: Res<HoveredCell>,
    view: Res<BoardView>,
    mut marks: ResMut<Marks>,
    mut left_at: Local<Option<Vec2>>,
) {
    if !(play.is_changed() || hovered.is_changed()) {
        return;
    }
    // Someone who plays by keyboard does not want a line to wherever the mouse was left.
    if play.is_changed() {
        *left_at = hovered.position;
    }
    let is_pointing = *left_at != hovered.position && !play.attempt.is_won();
    let (maze, here) = (&play.level.maze, play.attempt.state());
    let mut pen = marks.pen(MarkLayer::Pointer, &view);
    if let Some(to) = hovered.filter(|&to| is_pointing && to != here.cell && !maze.is_wall(to)) {
        pen.preview(way_to(maze, here, to).as_ref(), to);
    }
}

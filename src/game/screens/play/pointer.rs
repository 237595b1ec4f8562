//! Playing by mouse: hovering shows the way to a tile, a click walks it, and a drag measures.

use bevy::prelude::*;

use super::{Play, moves::Mover};
use crate::{
    art::Palette,
    game::{
        messages::{Phase, Screen},
        stage::board::{Gesture, HoveredCell, Layer, Marks, PointerOnBoard, Stroke, View},
    },
    maze::{Cell, Direction, State, Trail},
    solver::way_to,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Drag>()
        .add_observer(walk_or_measure.run_if(in_state(Screen::Play)))
        .add_systems(OnEnter(Screen::Play), |mut drag: ResMut<Drag>| *drag = Drag::default())
        .add_systems(Update, preview.run_if(in_state(Screen::Play)).in_set(Phase::Describe));
}

#[derive(Resource, Default)]
struct Drag {
    from: Option<Cell>,
    /// It has left the tile where it began, so it is no click.
    measuring: bool,
}

fn way(play: &Play, from: Cell, to: Cell) -> Option<Trail> {
    way_to(&play.level.maze, State { cell: from, ..play.attempt.state() }, to)
}

fn walk_or_measure(pointer: On<PointerOnBoard>, mut drag: ResMut<Drag>, mut mover: Mover) {
    match pointer.gesture {
        Gesture::Press => *drag = Drag { from: Some(pointer.cell), measuring: false },
        Gesture::Drag => drag.measuring = true,
        Gesture::Release => {
            let Drag { from: Some(to), measuring: false } = std::mem::take(&mut *drag) else { return };
            let here = mover.play.attempt.state().cell;
            // A click next to the player that can't be walked is a bump, which says why.
            let bump = Direction::ALL.into_iter().filter(|&direction| here.step(direction) == to).collect();
            let route = way(&mover.play, here, to).map_or(bump, |trail| trail.route());
            mover.walk(route.moves());
        }
    }
}

fn preview(
    play: Res<Play>,
    hovered: Res<HoveredCell>,
    (drag, view): (Res<Drag>, Res<View>),
    mut marks: ResMut<Marks>,
    mut left_at: Local<Option<Vec2>>,
) {
    if !(play.is_changed() || hovered.is_changed() || drag.is_changed()) {
        return;
    }
    // Someone who plays by keyboard does not want a line to wherever the mouse was left.
    if play.is_changed() {
        *left_at = hovered.position;
    }
    let is_left = *left_at == hovered.position;
    let mut pen = marks.pen(Layer::Pointer, &view);
    let from = drag.from.filter(|_| drag.measuring).unwrap_or(play.attempt.state().cell);
    let Some(to) = hovered.filter(|&to| !is_left && to != from && !play.level.maze.is_wall(to)) else {
        return;
    };
    if drag.measuring {
        pen.ring(from, Palette::OWN);
    }
    match way(&play, from, to) {
        Some(trail) => {
            pen.route(&trail, Stroke::Dotted, Palette::OWN, 0.0);
            pen.ring(to, Palette::OWN);
            pen.badge(to, Vec2::new(0.34, 0.36), &trail.len().to_string(), Palette::OWN);
        }
        None => pen.badge(to, Vec2::new(0.34, 0.36), "×", Palette::FAULT),
    }
}

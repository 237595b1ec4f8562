//! The plan on the board: its legs with their lengths, where it began, and the way to the next place.

use bevy::prelude::*;

use super::{Planning, cursor::Cursor};
use crate::{
    art::{Palette, Piece},
    draft::Area,
    game::{
        messages::{Phase, Screen},
        stage::board::{BoardView, HoveredCell, MarkLayer, Marks, Stroke},
    },
    maze::Direction,
    solver::way_to,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_legs, preview).run_if(in_state(Screen::Plan)).in_set(Phase::Describe));
}

fn draw_legs(planning: Res<Planning>, view: Res<BoardView>, mut marks: ResMut<Marks>) {
    if !(planning.is_changed() || view.is_changed()) {
        return;
    }
    let plan = &planning.plan;
    let mut pen = marks.pen(MarkLayer::Routes, &view);
    let last = plan.legs().last();
    let earlier =
        plan.trail().part(plan.made()..plan.trail().len() - last.as_ref().map_or(0, |leg| leg.len()));
    pen.route(&earlier, Stroke::Solid, Palette::EARLIER, 0.2);
    if let Some(last) = &last {
        pen.route(last, Stroke::Solid, Palette::OWN, 0.07);
        pen.piece(earlier.start.cell, Piece::Player(Direction::Down), 1.0, 1.0);
    }
    pen.faint_pickups(&planning.subject.level.maze, &plan.trail().steps[plan.made()..]);
    for leg in plan.legs() {
        pen.badge(leg.end().cell, Vec2::new(-0.3, 0.36), &leg.len().to_string(), Palette::OWN);
    }
    if let Some(refusal) = &planning.refusal {
        pen.ring(refusal.cell, Palette::FAULT);
    }
}

/// Whichever of the mouse and the cursor moved last leads.
fn preview(
    planning: Res<Planning>,
    (hovered, cursor): (Res<HoveredCell>, Res<Cursor>),
    view: Res<BoardView>,
    mut marks: ResMut<Marks>,
) {
    if !(planning.is_changed() || hovered.is_changed() || cursor.is_changed()) {
        return;
    }
    let maze = &planning.subject.level.maze;
    let here = planning.plan.trail().end();
    let mut pen = marks.pen(MarkLayer::Pointer, &view);
    if let Some(cell) = cursor.0 {
        pen.outline(Area::between(cell, cell), Palette::CURSOR);
    }
    let place = if hovered.is_changed() { hovered.or(cursor.0) } else { cursor.0.or(**hovered) };
    if let Some(to) = place.filter(|&to| to != here.cell && !maze.is_wall(to) && !maze.is_won(here)) {
        pen.preview(way_to(maze, here, to).as_ref(), to);
    }
}

//! The plan on the board: its legs (the walks between picked cells) with their lengths, its start, any obstacle, the
//! cursor, and the path to the cell being pointed at.

use bevy::prelude::*;

use super::{PlanState, cursor::PlanCursor};
use crate::{
    art::{Palette, Piece},
    click_to_walk::way_to,
    draft::Area,
    game::{
        messages::{Phase, Screen},
        stage::board::{BoardView, HoveredCell, MarkLayer, Marks, Stroke},
    },
    maze::Direction,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_legs, preview).run_if(in_state(Screen::Plan)).in_set(Phase::Describe));
}

fn draw_legs(state: Res<PlanState>, view: Res<BoardView>, mut marks: ResMut<Marks>) {
    if !(state.is_changed() || view.is_changed()) {
        return;
    }
    let plan = &state.plan;
    let mut pen = marks.pen(MarkLayer::Routes, &view);
    let last = plan.legs().last();
    let earlier =
        plan.trail().part(plan.made()..plan.trail().len() - last.as_ref().map_or(0, |leg| leg.len()));
    pen.route(&earlier, Stroke::Solid, Palette::EARLIER, 0.2);
    if let Some(last) = &last {
        pen.route(last, Stroke::Solid, Palette::OWN, 0.07);
        pen.piece(earlier.start.cell, Piece::Player(Direction::Down), 1.0, 1.0);
    }
    pen.faint_pickups(&state.request.level.maze, &plan.trail().steps[plan.made()..]);
    for leg in plan.legs() {
        pen.badge(leg.end().cell, Vec2::new(-0.3, 0.36), &leg.len().to_string(), Palette::OWN);
    }
    if let Some(obstacle) = &state.obstacle {
        pen.ring(obstacle.cell, Palette::FAULT);
    }
}

/// Previews the path to the mouse or to the cursor, whichever moved last.
fn preview(
    state: Res<PlanState>,
    hovered: Res<HoveredCell>,
    cursor: Res<PlanCursor>,
    view: Res<BoardView>,
    mut marks: ResMut<Marks>,
) {
    if !(state.is_changed() || hovered.is_changed() || cursor.is_changed()) {
        return;
    }
    let maze = &state.request.level.maze;
    let here = state.plan.trail().end();
    let mut pen = marks.pen(MarkLayer::Pointer, &view);
    if let Some(cell) = cursor.0 {
        pen.outline(Area::between(cell, cell), Palette::CURSOR);
    }
    let place = if hovered.is_changed() { hovered.or(cursor.0) } else { cursor.0.or(**hovered) };
    if let Some(to) = place.filter(|&to| to != here.cell && !maze.is_wall(to) && !maze.is_won(here)) {
        pen.preview(way_to(maze, here, to).as_ref(), to);
    }
}

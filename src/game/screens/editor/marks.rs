//! What the editor draws over the draft: the route, the faults, the critique, the cursor and the preview.

use bevy::prelude::*;

use super::{EditorOverlays, OpenDraft, Toolbox, is_editing, what_if::WhatIf};
use crate::{
    art::{Palette, Piece, Rgb},
    coach::{Critique, LockRole},
    draft::{Area, Mirror, is_piece},
    game::{
        messages::Phase,
        services::jobs::JobSlot,
        stage::board::{BoardView, CellTint, HoveredCell, MarkLayer, Marks, Pen, Stroke},
    },
    jobs::{Analyse, Analysis, Criticise},
    maze::{Direction, Grid, Maze, Tile},
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_findings, draw_tool).run_if(is_editing).in_set(Phase::Describe));
}

fn draw_findings(
    (showing, what_if, view): (Res<EditorOverlays>, Res<WhatIf>, Res<BoardView>),
    (analysis, critique): (Res<JobSlot<Analyse>>, Res<JobSlot<Criticise>>),
    (mut marks, mut wash): (ResMut<Marks>, ResMut<CellTint>),
    mut drawn_at: Local<f32>,
) {
    let has_zoomed = std::mem::replace(&mut *drawn_at, view.tile_size()) != view.tile_size();
    if !(has_zoomed
        || showing.is_changed()
        || what_if.is_changed()
        || analysis.is_changed()
        || critique.is_changed())
    {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Routes, &view);
    let mut tints = None;
    if let Some(Analysis { solved: Some((maze, outcome)), trail, reachable, .. }) = analysis.answer() {
        if let Outcome::Unsolvable(why) = outcome {
            for &cell in &why.culprits {
                pen.ring(cell, Palette::FAULT);
            }
        }
        let rival =
            critique.answer().zip(showing.rival).and_then(|(critique, index)| critique.rivals.get(index));
        let rival = rival.map(|rival| maze.follow(maze.start(), &rival.route));
        let tone = if rival.is_some() { Palette::OWN } else { Palette::OPTIMAL };
        if let Some(trail) = rival.as_ref().or(trail.as_ref()).filter(|_| showing.route) {
            // The map's numbers stand in the middle of the cells.
            pen.route(trail, Stroke::Solid, tone, if what_if.is_on() { 0.32 } else { 0.16 });
            pen.number_keys(trail, tone);
        }
        tints = match critique.answer().filter(|_| showing.critique) {
            Some(critique) => Some(draw_critique(critique, maze, &mut pen)),
            None => reachable.as_ref().map(|reachable| dim_out_of_reach(reachable, maze)),
        };
    }
    wash.set_if_neq(CellTint(if what_if.is_on() { what_if.tints() } else { tints }));
}

fn dim_out_of_reach(reachable: &Grid<bool>, maze: &Maze) -> Grid<[u8; 4]> {
    Grid::from_fn(reachable.width(), reachable.height(), |cell| {
        if maze.is_wall(cell) || reachable.get(cell) == Some(true) {
            CellTint::CLEAR
        } else {
            CellTint::tint(Rgb::INK, 165)
        }
    })
}

/// Returns the tints.
fn draw_critique(critique: &Critique, maze: &Maze, pen: &mut Pen) -> Grid<[u8; 4]> {
    if let Some(nearest) = critique.nearest_first.as_ref().filter(|_| critique.trap() != Some(0)) {
        let trail = maze.follow(maze.start(), &nearest.route);
        pen.route(&trail, Stroke::Dotted, Palette::TEMPTING, 0.0);
        if nearest.is_stuck {
            pen.badge(trail.end().cell, Vec2::new(0.0, -0.4), "stuck", Palette::FAULT);
        }
    }
    let idle = critique.locks_that(LockRole::Idle).unwrap_or_default();
    let locks = idle.iter().flat_map(|key| maze.terrain().find(Tile::Lock(key)));
    for cell in locks.chain(critique.idle_tiles.iter().flatten().copied()) {
        pen.badge(cell, Vec2::new(0.0, 0.4), "idle", Palette::TEMPTING);
    }
    let mut tints = maze.terrain().map(|_| CellTint::CLEAR);
    for &cell in critique.unused.iter().flatten() {
        tints.set(cell, CellTint::tint(Palette::UNUSED, 220));
    }
    tints
}

fn draw_tool(
    (draft, tools): (Res<OpenDraft>, Res<Toolbox>),
    (hovered, view): (Res<HoveredCell>, Res<BoardView>),
    mut marks: ResMut<Marks>,
) {
    if !(tools.is_changed() || hovered.is_changed() || view.is_changed()) {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Pointer, &view);
    let whole = draft.whole();
    match tools.mirror {
        Mirror::Off => {}
        Mirror::LeftRight => pen.axis(whole, Direction::Down, Palette::MIRROR),
        Mirror::TopBottom => pen.axis(whole, Direction::Right, Palette::MIRROR),
        Mirror::Both => {
            pen.axis(whole, Direction::Down, Palette::MIRROR);
            pen.axis(whole, Direction::Right, Palette::MIRROR);
        }
        Mirror::HalfTurn => pen.pivot(whole, Palette::MIRROR),
    }
    let in_sight = view.cells_in_sight(draft.tiles());
    for &pin in tools.pins.iter().filter(|&&pin| in_sight.is_some_and(|area| area.contains(pin))) {
        pen.pin(pin);
    }
    pen.ring(tools.cursor, Palette::CURSOR);
    if let Some(area) = tools.selection {
        pen.outline(area, Palette::OWN);
    }
    if let Some(cell) = hovered.filter(|_| !tools.is_dragging()) {
        // The preview would hide what has just been placed, or a piece that could be dragged.
        let under = draft.tiles().tile(cell);
        let is_fresh = cell == tools.cursor && under != Tile::Floor;
        if !is_fresh && !is_piece(under) && tools.tool.draws() {
            for (cell, tile) in tools.mirror.paint(draft.tiles(), cell, tools.tile) {
                pen.piece(cell, Piece::of(tile), 1.0, 0.7);
            }
        }
        pen.outline(Area::between(cell, cell), Palette::QUEUED);
    }
}

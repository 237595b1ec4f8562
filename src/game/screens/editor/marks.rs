//! What the editor draws over the draft: the route, the twists, the faults, the critique, the cursor and the preview.

use bevy::prelude::*;

use super::{OpenDraft, Toolbox, analysis::AnalysisResults, is_editing, what_if::WhatIf};
use crate::{
    art::{Palette, Piece, Rgb},
    coach::{Critique, LockRole},
    draft::{Area, Mirror, is_piece},
    game::{
        messages::Phase,
        stage::board::{BoardView, CellTint, HoveredCell, MarkLayer, Marks, Pen, Stroke},
    },
    jobs::Analysis,
    maze::{Direction, Grid, Maze, Tile},
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_analysis, draw_tool).run_if(is_editing).in_set(Phase::Describe));
}

fn draw_analysis(
    results: AnalysisResults,
    what_if: Res<WhatIf>,
    view: Res<BoardView>,
    mut marks: ResMut<Marks>,
    mut cell_tint: ResMut<CellTint>,
    mut drawn_tile_size: Local<f32>,
) {
    let AnalysisResults { analysis, critique, overlays, .. } = results;
    let has_zoomed = std::mem::replace(&mut *drawn_tile_size, view.tile_size()) != view.tile_size();
    if !(has_zoomed
        || overlays.is_changed()
        || what_if.is_changed()
        || analysis.is_changed()
        || critique.is_changed())
    {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Routes, &view);
    let problems =
        analysis.answer().into_iter().flat_map(|analysis| analysis.errors.iter().chain(&analysis.warnings));
    for cell in problems.filter_map(|problem| problem.cell) {
        pen.ring(cell, Palette::TEMPTING);
    }
    let mut tints = None;
    if let Some(Analysis { solved: Some((maze, outcome)), trail, reachable, .. }) = analysis.answer() {
        if let Outcome::Unsolvable(why) = outcome {
            for &cell in &why.culprits {
                pen.ring(cell, Palette::FAULT);
            }
        }
        let rival =
            critique.answer().zip(overlays.rival).and_then(|(critique, index)| critique.rivals.get(index));
        let rival = rival.map(|rival| maze.follow(maze.start(), &rival.route));
        let tone = if rival.is_some() { Palette::OWN } else { Palette::OPTIMAL };
        if let Some(trail) = rival.as_ref().or(trail.as_ref()).filter(|_| overlays.route) {
            // The last argument is the line's offset from the cells' centres, where the what-if map has its numbers.
            pen.route(trail, Stroke::Solid, tone, if what_if.is_on() { 0.32 } else { 0.16 });
            pen.number_keys(trail, tone);
            for twist in critique.answer().iter().flat_map(|critique| critique.twists.iter().flatten()) {
                pen.ring(twist.cell, Palette::TWIST);
                pen.badge(twist.cell, Vec2::new(0.0, 0.42), twist.kind.label(), Palette::TWIST);
            }
        }
        tints = match critique.answer().filter(|_| overlays.critique) {
            Some(critique) => Some(draw_critique(critique, maze, &mut pen)),
            None => reachable.as_ref().map(|reachable| dim_out_of_reach(reachable, maze)),
        };
    }
    cell_tint.set_if_neq(CellTint(if what_if.is_on() { what_if.tints() } else { tints }));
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

/// Draws the route that always takes the nearest key, coin, toll or win, and marks the pieces that par does not
/// depend on. Returns the tints for the floor that no good route uses.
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
    for cell in locks.chain(critique.idle_pieces.iter().flatten().map(|piece| piece[piece.len() / 2])) {
        pen.badge(cell, Vec2::new(0.0, 0.4), "needless", Palette::TEMPTING);
    }
    let mut tints = maze.terrain().map(|_| CellTint::CLEAR);
    for &cell in critique.unused.iter().flatten() {
        tints.set(cell, CellTint::tint(Palette::UNUSED, 220));
    }
    tints
}

fn draw_tool(
    draft: Res<OpenDraft>,
    tools: Res<Toolbox>,
    hovered: Res<HoveredCell>,
    view: Res<BoardView>,
    mut marks: ResMut<Marks>,
) {
    if !(tools.is_changed() || hovered.is_changed() || view.is_changed()) {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Pointer, &view);
    let whole = draft.bounds();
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
        let is_just_placed = cell == tools.cursor && under != Tile::Floor;
        if !is_just_placed && !is_piece(under) && tools.tool.draws() {
            for (cell, tile) in tools.mirror.paint(draft.tiles(), cell, tools.tile) {
                pen.piece(cell, Piece::of(tile), 1.0, 0.7);
            }
        }
        pen.outline(Area::between(cell, cell), Palette::QUEUED);
    }
}

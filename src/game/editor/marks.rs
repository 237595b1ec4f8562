//! What the editor draws over the draft: the route, the faults, the critique, the cursor and the preview.

use bevy::prelude::*;

use super::{Editor, Tool, is_editing, live::Analysis, palette::piece_for};
use crate::{
    art::Palette,
    coach::{Critique, LockRole},
    draft::Area,
    game::{
        Step,
        board::{HoveredCell, Layer, Marks, Stroke, View, Wash},
        solver::Solver,
    },
    maze::Tile,
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_findings, draw_tool).run_if(is_editing).in_set(Step::Describe));
}

fn draw_findings(
    (editor, view): (Res<Editor>, Res<View>),
    (analysis, critique): (Res<Solver<Analysis>>, Res<Solver<Critique>>),
    (mut marks, mut wash): (ResMut<Marks>, ResMut<Wash>),
    mut drawn_for: Local<(bool, bool, f32)>,
) {
    let switches = (editor.show_route, editor.show_critique, view.tile_size());
    if std::mem::replace(&mut *drawn_for, switches) == switches
        && !analysis.is_changed()
        && !critique.is_changed()
    {
        return;
    }
    let mut pen = marks.pen(Layer::Routes, &view);
    let mut tints = analysis.answer().and_then(|analysis| analysis.dimmed.clone());
    match analysis.answer().and_then(|analysis| analysis.solved.as_ref()) {
        Some((_, Outcome::Unsolvable(why))) => {
            why.culprits.iter().for_each(|&cell| pen.ring(cell, Palette::FAULT))
        }
        Some((maze, Outcome::Solved(route) | Outcome::Undecided { best_route: Some(route), .. })) => {
            if editor.show_route {
                pen.route(maze.start().cell, route, Stroke::Solid, Palette::OPTIMAL, 0.16);
                pen.number_keys(maze, maze.start(), route, Palette::OPTIMAL);
            }
            if let Some(critique) = critique.answer().filter(|_| editor.show_critique) {
                if let Some(nearest) =
                    critique.nearest_first.as_ref().filter(|nearest| nearest.len() > route.len())
                {
                    pen.route(maze.start().cell, nearest, Stroke::Dotted, Palette::TEMPTING, 0.0);
                }
                let idle = critique.locks_that(LockRole::Idle).unwrap_or_default();
                idle.iter()
                    .flat_map(|key| maze.terrain().find(Tile::Lock(key)))
                    .for_each(|cell| pen.badge(cell, Vec2::new(0.0, 0.4), "idle", Palette::TEMPTING));
                let unused = tints.insert(maze.terrain().map(|_| Wash::CLEAR));
                critique
                    .unused
                    .iter()
                    .flatten()
                    .for_each(|&cell| unused.set(cell, Wash::tint(Palette::UNUSED, 220)));
            }
        }
        _ => {}
    }
    wash.set_if_neq(Wash(tints));
}

fn draw_tool((editor, hovered, view): (Res<Editor>, Res<HoveredCell>, Res<View>), mut marks: ResMut<Marks>) {
    if !(editor.is_changed() || hovered.is_changed() || view.is_changed()) {
        return;
    }
    let mut pen = marks.pen(Layer::Pointer, &view);
    pen.ring(editor.cursor, Palette::CURSOR);
    editor.selection.into_iter().for_each(|area| pen.outline(area, Palette::OWN));
    if let Some(cell) = hovered.filter(|_| editor.drag.is_none()) {
        // The preview would hide what has just been placed.
        let is_fresh = cell == editor.cursor && editor.draft.tiles().tile(cell) != Tile::Floor;
        if !is_fresh && !matches!(editor.tool, Tool::Picker | Tool::Select) {
            pen.piece(cell, piece_for(editor.tile), 1.0, 0.7);
        }
        pen.outline(Area::between(cell, cell), Palette::QUEUED);
    }
}

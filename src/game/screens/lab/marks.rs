//! The search on the large board: a colour and a distance for each state, and the path at the end.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::Lab;
use crate::{
    art::{Palette, Piece, Rgb},
    game::{
        messages::{Phase, Screen},
        services::jobs::JobSlot,
        stage::board::{BoardView, CellTint, HoveredCell, MarkLayer, Marks, ShownInventory, Stroke},
    },
    jobs::RecordSearch,
    maze::{Cell, Tile, Trail},
    solver::recording::CellStatus,
};

/// Below this tile size, numbers can't be read.
const LEGIBLE: f32 = 13.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_layer, draw_hover).run_if(in_state(Screen::Lab)).in_set(Phase::Describe));
}

pub fn status_colour(status: CellStatus) -> Rgb {
    match status {
        CellStatus::Queued => Palette::QUEUED,
        CellStatus::Taken => Palette::TAKEN,
        CellStatus::Finished => Palette::FINISHED,
    }
}

fn draw_layer(
    (lab, recorder, view): (Res<Lab>, Res<JobSlot<RecordSearch>>, Res<BoardView>),
    (mut marks, mut wash, mut holding): (ResMut<Marks>, ResMut<CellTint>, ResMut<ShownInventory>),
) {
    if !(lab.is_changed() || recorder.is_changed() || view.is_changed()) {
        return;
    }
    let maze = &lab.level.maze;
    let mut pen = marks.pen(MarkLayer::Routes, &view);
    let Some(recording) = recorder.answer() else {
        wash.0 = None;
        return;
    };
    let layer = lab.layer(recording);
    let mut tints = maze.terrain().map(|_| CellTint::CLEAR);
    let held = if lab.mistakes.forget_keys { default() } else { layer };
    holding.set_if_neq(ShownInventory::of(maze, held));
    let in_sight = view.cells_in_sight(maze.terrain()).filter(|_| view.tile_size() >= LEGIBLE);
    let winner = recording.tree.winner.filter(|_| recording.is_end(lab.at));
    let path = winner.map(|winner| maze.follow(maze.start(), &recording.tree.route_to(winner)));
    // A held key or coin leaves the board, but is still shown where the search or the path has met it.
    let mut met: BTreeSet<Cell> = path.iter().flat_map(Trail::stops).map(|step| step.to.cell).collect();

    // A search that forgets keys can't tell layers apart, so it has one board.
    let layers = recording.layers(lab.at).filter(|&(other, _)| other == layer || lab.mistakes.forget_keys);
    for &index in layers.flat_map(|(_, nodes)| nodes) {
        let node = recording.tree.nodes[index];
        let status = recording.status(index, lab.at);
        let cell = node.state.cell;
        let distance = lab.distance(node.distance).to_string();
        tints.set(cell, CellTint::tint(status_colour(status), 235));
        if status == CellStatus::Taken && winner.is_none() {
            pen.ring(cell, Palette::TEMPTING);
        }
        let tile = maze.terrain().tile(cell);
        if matches!(tile, Tile::Key(_) | Tile::Coin) {
            met.insert(cell);
        }
        let has_piece = cell == maze.start().cell || maze.is_exit(cell) || tile != Tile::Floor;
        match in_sight.is_some_and(|area| area.contains(cell)) {
            true if has_piece => pen.badge(cell, Vec2::new(0.28, -0.28), &distance, Rgb::INK),
            true => pen.label(cell, &distance),
            false => {}
        }
    }
    for cell in met {
        let tile = maze.terrain().tile(cell);
        if matches!(tile, Tile::Key(_) | Tile::Coin) && tile.enter(held, maze.token_at(cell)) == Ok(held) {
            pen.piece(cell, Piece::of(tile), 1.0, 0.8);
        }
    }
    if let Some(step) = recording.step(lab.at).filter(|_| winner.is_none()) {
        // A pickup, a toll or a switch leaves this board for another.
        let state = recording.tree.nodes[step.node].state;
        for jump in maze.steps(state).filter(|step| step.effect.is_some() && state.held == layer) {
            pen.arrow(jump.from, jump.direction, Palette::QUEUED);
        }
    }
    if let Some(path) = &path {
        let tone = if lab.mistakes == default() { Palette::OPTIMAL } else { Palette::TEMPTING };
        pen.route(path, Stroke::Solid, tone, 0.32);
    }
    if let Some(truth) = recording
        .truth
        .as_ref()
        .and_then(|truth| truth.route())
        .filter(|_| recording.is_end(lab.at) && !recording.cut_short)
    {
        pen.route(&maze.follow(maze.start(), truth), Stroke::Dotted, Palette::OPTIMAL, -0.32);
    }
    wash.set_if_neq(CellTint(Some(tints)));
}

fn draw_hover(
    (lab, recorder): (Res<Lab>, Res<JobSlot<RecordSearch>>),
    (hovered, view): (Res<HoveredCell>, Res<BoardView>),
    mut marks: ResMut<Marks>,
) {
    if !(lab.is_changed() || recorder.is_changed() || hovered.is_changed()) {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Pointer, &view);
    let Some((cell, recording)) = hovered.zip(recorder.answer()) else { return };
    pen.ring(cell, Palette::OWN);
    let layer = lab.layer(recording);
    if let Some(node) =
        recording.nodes_at(cell, lab.at).min_by_key(|&node| recording.tree.nodes[node].state.held != layer)
    {
        pen.route(
            &lab.level.maze.follow(lab.level.maze.start(), &recording.tree.route_to(node)),
            Stroke::Dotted,
            Palette::OWN,
            0.2,
        );
    }
}

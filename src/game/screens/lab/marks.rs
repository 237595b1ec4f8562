//! The search on the large board, which shows the states of one inventory: a colour and a distance for each state, the
//! path at the end, and the path to the hovered cell.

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

const MIN_LABELLED_TILE_SIZE: f32 = 13.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (draw_search, draw_hover).run_if(in_state(Screen::Lab)).in_set(Phase::Describe));
}

pub fn status_colour(status: CellStatus) -> Rgb {
    match status {
        CellStatus::Queued => Palette::QUEUED,
        CellStatus::Taken => Palette::TAKEN,
        CellStatus::Finished => Palette::FINISHED,
    }
}

fn draw_search(
    lab: Res<Lab>,
    job: Res<JobSlot<RecordSearch>>,
    view: Res<BoardView>,
    mut marks: ResMut<Marks>,
    mut cell_tint: ResMut<CellTint>,
    mut shown_inventory: ResMut<ShownInventory>,
) {
    if !(lab.is_changed() || job.is_changed() || view.is_changed()) {
        return;
    }
    let maze = &lab.level.maze;
    let mut pen = marks.pen(MarkLayer::Routes, &view);
    let Some(recording) = job.answer() else {
        cell_tint.0 = None;
        return;
    };
    let enlarged = lab.enlarged_board(recording);
    let mut tints = maze.terrain().map(|_| CellTint::CLEAR);
    let held = if lab.mistakes.forget_keys { default() } else { enlarged };
    shown_inventory.set_if_neq(ShownInventory::of(maze, held));
    let in_sight = view.cells_in_sight(maze.terrain()).filter(|_| view.tile_size() >= MIN_LABELLED_TILE_SIZE);
    let winner = recording.tree.winner.filter(|_| recording.is_end(lab.position));
    let path = winner.map(|winner| lab.path_to(winner, recording));
    // A key or coin that is held leaves the board, but is still drawn if the search or the path has reached
    // its cell.
    let mut reached_pickups: BTreeSet<Cell> =
        path.iter().flat_map(Trail::stops).map(|step| step.to.cell).collect();

    // A search that forgets keys can't tell inventories apart, so all its states are on one board.
    let layers =
        recording.layers(lab.position).filter(|&(other, _)| other == enlarged || lab.mistakes.forget_keys);
    for &index in layers.flat_map(|(_, nodes)| nodes) {
        let node = recording.tree.nodes[index];
        let status = recording.status(index, lab.position);
        let cell = node.state.cell;
        let distance = lab.distance(node.distance).to_string();
        tints.set(cell, CellTint::tint(status_colour(status), 235));
        if status == CellStatus::Taken && winner.is_none() {
            pen.ring(cell, Palette::TEMPTING);
        }
        let tile = maze.terrain().tile(cell);
        if matches!(tile, Tile::Key(_) | Tile::Coin) {
            reached_pickups.insert(cell);
        }
        let has_piece = cell == maze.start().cell || maze.is_exit(cell) || tile != Tile::Floor;
        match in_sight.is_some_and(|area| area.contains(cell)) {
            true if has_piece => pen.badge(cell, Vec2::new(0.28, -0.28), &distance, Rgb::INK),
            true => pen.label(cell, &distance),
            false => {}
        }
    }
    for cell in reached_pickups {
        let tile = maze.terrain().tile(cell);
        if matches!(tile, Tile::Key(_) | Tile::Coin) && tile.enter(held, maze.token_at(cell)) == Ok(held) {
            pen.piece(cell, Piece::of(tile), 1.0, 0.8);
        }
    }
    if let Some(step) = recording.step(lab.position).filter(|_| winner.is_none()) {
        // An arrow marks each move from the state just expanded that changes the inventory, and so leaves this board.
        let state = recording.tree.nodes[step.node].state;
        for jump in maze.steps(state).filter(|step| step.effect.is_some() && state.held == enlarged) {
            pen.arrow(jump.from, jump.direction, Palette::QUEUED);
        }
    }
    if let Some(path) = &path {
        let tone = if lab.mistakes == default() { Palette::OPTIMAL } else { Palette::TEMPTING };
        pen.route(path, Stroke::Solid, tone, 0.32);
    }
    let has_ended = recording.is_end(lab.position) && !recording.cut_short;
    if has_ended && let Some(truth) = recording.truth.as_ref().and_then(|truth| truth.route()) {
        pen.route(&maze.follow(maze.start(), truth), Stroke::Dotted, Palette::OPTIMAL, -0.32);
    }
    cell_tint.set_if_neq(CellTint(Some(tints)));
}

fn draw_hover(
    lab: Res<Lab>,
    job: Res<JobSlot<RecordSearch>>,
    hovered: Res<HoveredCell>,
    view: Res<BoardView>,
    mut marks: ResMut<Marks>,
) {
    if !(lab.is_changed() || job.is_changed() || hovered.is_changed()) {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Pointer, &view);
    let Some((cell, recording)) = hovered.zip(job.answer()) else { return };
    pen.ring(cell, Palette::OWN);
    let enlarged = lab.enlarged_board(recording);
    let nodes = recording.nodes_at(cell, lab.position);
    if let Some(node) = nodes.min_by_key(|&node| recording.tree.nodes[node].state.held != enlarged) {
        pen.route(&lab.path_to(node, recording), Stroke::Dotted, Palette::OWN, 0.2);
    }
}

//! Pointing at a tile lights up those that it is tied to.

use bevy::prelude::*;

use super::{Avatar, Board, BoardView, HoveredCell, MarkLayer, Marks};
use crate::{art::Palette, draft::Area, maze::Tile};

fn are_tied(pointed: Tile, other: Tile) -> bool {
    match (pointed, other) {
        (Tile::Switch, Tile::Gate { .. }) | (Tile::Gate { .. }, Tile::Switch) => true,
        _ => pointed != other && pointed.letter().is_some() && pointed.letter() == other.letter(),
    }
}

pub(super) fn light_up(
    (board, hovered, avatar, view): (Res<Board>, Res<HoveredCell>, Res<Avatar>, Res<BoardView>),
    mut marks: ResMut<Marks>,
    mut left_at: Local<Option<Vec2>>,
) {
    if !(board.is_changed() || hovered.is_changed() || avatar.is_changed() || view.is_changed()) {
        return;
    }
    // Someone who plays by keyboard is not pointing at wherever the mouse was left.
    if avatar.is_changed() {
        *left_at = hovered.position;
    }
    let mut pen = marks.pen(MarkLayer::Ties, &view);
    let pointed = hovered.filter(|_| *left_at != hovered.position).map(|cell| board.tiles.tile(cell));
    let Some(pointed) = pointed.filter(|tile| !matches!(tile, Tile::Floor | Tile::Wall)) else { return };
    let in_sight = view.cells_in_sight(&board.tiles).into_iter().flat_map(Area::cells);
    for cell in in_sight.filter(|&cell| are_tied(pointed, board.tiles.tile(cell))) {
        pen.halo(cell, Palette::TEMPTING);
    }
}

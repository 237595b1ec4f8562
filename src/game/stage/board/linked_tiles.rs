//! Hovering over a tile highlights the tiles that are linked to it. Keys, locks and shutters with the same letter are
//! linked, and so are switches and gates.

use bevy::prelude::*;

use super::{Avatar, Board, BoardView, HoveredCell, MarkLayer, Marks};
use crate::{art::Palette, draft::Area, maze::Tile};

fn are_linked(hovered_tile: Tile, other: Tile) -> bool {
    match (hovered_tile, other) {
        (Tile::Switch, Tile::Gate { .. }) | (Tile::Gate { .. }, Tile::Switch) => true,
        _ => hovered_tile != other && hovered_tile.letter().is_some_and(|key| other.letter() == Some(key)),
    }
}

pub(super) fn highlight_linked_tiles(
    board: Res<Board>,
    hovered: Res<HoveredCell>,
    avatar: Res<Avatar>,
    view: Res<BoardView>,
    mut marks: ResMut<Marks>,
    mut pointer_at_last_move: Local<Option<Vec2>>,
) {
    if !(board.is_changed() || hovered.is_changed() || avatar.is_changed() || view.is_changed()) {
        return;
    }
    // A move ends the highlight until the pointer moves, since a keyboard player is not pointing at anything.
    if avatar.is_changed() {
        *pointer_at_last_move = hovered.position;
    }
    let mut pen = marks.pen(MarkLayer::LinkedTiles, &view);
    let hovered_tile =
        hovered.filter(|_| *pointer_at_last_move != hovered.position).map(|cell| board.tiles.tile(cell));
    let Some(hovered_tile) = hovered_tile.filter(|tile| !matches!(tile, Tile::Floor | Tile::Wall)) else {
        return;
    };
    let in_sight = view.cells_in_sight(&board.tiles).into_iter().flat_map(Area::cells);
    for cell in in_sight.filter(|&cell| are_linked(hovered_tile, board.tiles.tile(cell))) {
        pen.halo(cell, Palette::TEMPTING);
    }
}

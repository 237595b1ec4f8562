//! A translucent colour on each cell, drawn as one picture. The editor, the review and the lab use it to shade cells.

use bevy::prelude::*;

use super::{Board, BoardView, MarkLayer, Marks, depth, position};
use crate::{
    art::Rgb,
    game::stage::sprites::pixel_image,
    maze::{Direction, Grid, Tile},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(CellTint(None));
    app.world_mut().spawn((CellTintSprite, Sprite::default(), Visibility::Hidden));
}

/// The RGBA colour over each cell, if the screen tints any.
#[derive(Resource, PartialEq)]
pub struct CellTint(pub Option<Grid<[u8; 4]>>);

impl CellTint {
    pub const CLEAR: [u8; 4] = [0; 4];

    pub const fn tint(colour: Rgb, opacity: u8) -> [u8; 4] {
        let [red, green, blue] = colour.bytes();
        [red, green, blue, opacity]
    }
}

#[derive(Component)]
pub(super) struct CellTintSprite;

pub(super) fn draw_cell_tint(
    cell_tint: Res<CellTint>,
    entity: Single<Entity, With<CellTintSprite>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    if !cell_tint.is_changed() {
        return;
    }
    let Some(pixels) = &cell_tint.0 else {
        commands.entity(*entity).insert((Sprite::default(), Visibility::Hidden));
        return;
    };
    let custom_size = Some(Vec2::new(pixels.width() as f32, pixels.height() as f32));
    let transform =
        Transform::from_translation((position(pixels.last_cell()) / 2.0).extend(depth::CELL_TINT));
    commands.entity(*entity).insert((
        Sprite { custom_size, ..Sprite::from_image(images.add(pixel_image(pixels))) },
        transform,
        Visibility::Inherited,
    ));
}

/// Tints the floor that shows behind the round corners of walls, which would otherwise stand out as plain specks.
pub(super) fn tint_wall_corners(
    cell_tint: Res<CellTint>,
    board: Res<Board>,
    view: Res<BoardView>,
    mut marks: ResMut<Marks>,
) {
    use Direction::{Down, Left, Right, Up};
    if !(cell_tint.is_changed() || cell_tint.0.is_some() && (view.is_changed() || board.is_changed())) {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Corners, &view);
    let grid = &board.tiles;
    let Some(tints) = cell_tint.0.as_ref().filter(|_| view.tile_size() >= 20.0) else { return };
    let Some(in_sight) = view.cells_in_sight(grid) else { return };
    for cell in in_sight.cells().filter(|&cell| grid.tile(cell) == Tile::Wall) {
        for (side, next) in [(Right, Up), (Up, Left), (Left, Down), (Down, Right)] {
            let beside = [cell.step(side), cell.step(next)];
            let tint = beside.map(|cell| tints.get(cell).unwrap_or(CellTint::CLEAR));
            if beside.iter().all(|&cell| grid.tile(cell) != Tile::Wall) && !tint.contains(&CellTint::CLEAR) {
                pen.corner(cell, side, Srgba::from_u8_array(tint[0]).into());
            }
        }
    }
}

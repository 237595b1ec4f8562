//! The border around the board, and the overview: a picture with one pixel for each tile, which stands in for the
//! entities of walls and floor when too many of them would be in sight.

use bevy::prelude::*;

use super::{BORDER_WIDTH, Board, CellTint, Sprites, depth, position, tiles::TerrainArea};
use crate::{
    art::{Palette, Piece},
    draft::DraftChanges,
    game::stage::{colours::colour, sprites::pixel_image},
    maze::Tile,
};

/// A part of the border, or the overview.
#[derive(Component)]
pub(super) struct Backdrop;

#[derive(Component)]
pub(super) struct Overview;

fn pixel(palette: &Palette, tile: Tile) -> [u8; 4] {
    CellTint::tint(if tile == Tile::Wall { palette.wall } else { palette.floor }, 255)
}

pub(super) fn draw_overview(
    board: Res<Board>,
    mut overview_image: Local<Handle<Image>>,
    old: Query<Entity, With<Backdrop>>,
    mut sprites: Sprites,
    mut commands: Commands,
) {
    let grid = &board.tiles;
    let palette = **sprites.colours;
    match &board.changes {
        DraftChanges::Cells(cells) if cells.is_empty() => {}
        DraftChanges::Cells(cells) => {
            let Some(mut image) = sprites.images.get_mut(&*overview_image) else { return };
            for &cell in cells {
                if let Ok(bytes) = image.pixel_bytes_mut(UVec3::new(cell.col as u32, cell.row as u32, 0)) {
                    bytes.copy_from_slice(&pixel(&palette, grid.tile(cell)));
                }
            }
        }
        DraftChanges::Everything => {
            for old in &old {
                commands.entity(old).despawn();
            }
            if grid.area() == 0 {
                return;
            }
            let size = Vec2::new(grid.width() as f32, grid.height() as f32);
            let centre = position(grid.last_cell()) / 2.0;
            *overview_image = sprites.images.add(pixel_image(&grid.map(|tile| pixel(&palette, tile))));
            let overview = Sprite { custom_size: Some(size), ..Sprite::from_image(overview_image.clone()) };
            let transform = Transform::from_translation(centre.extend(depth::OVERVIEW));
            commands.spawn((Backdrop, Overview, overview, transform));

            // The border is four bars and four discs. A lower and darker copy of them is its front face.
            for (drop, rgb, z) in
                [(0.14, palette.wall_face, depth::BORDER), (0.0, palette.wall, depth::BORDER + 0.5)]
            {
                let at =
                    |offset: Vec2| Transform::from_translation((centre + offset - Vec2::Y * drop).extend(z));
                for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    let bar_size = size * side.perp().abs() + 2.0 * BORDER_WIDTH * side.abs();
                    let bar = Sprite::from_color(colour(rgb), bar_size);
                    commands.spawn((Backdrop, bar, at(side * size / 2.0)));
                    let disc = Sprite {
                        color: colour(rgb),
                        custom_size: Some(Vec2::splat(2.06 * BORDER_WIDTH)),
                        ..sprites.sprite(Piece::Disc)
                    };
                    commands.spawn((Backdrop, disc, at((side + side.perp()) * size / 2.0)));
                }
            }
        }
    }
}

pub(super) fn show_overview_from_afar(
    terrain_area: Res<TerrainArea>,
    mut overview: Query<&mut Visibility, With<Overview>>,
) {
    let wanted = if terrain_area.0.is_some() { Visibility::Hidden } else { Visibility::Inherited };
    for mut visibility in &mut overview {
        visibility.set_if_neq(wanted);
    }
}

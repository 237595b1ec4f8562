//! Walls and floor. Each tile in sight is an entity; from far away, one picture with a pixel a tile
//! stands in for them. So the work of a frame does not grow with the level.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Board, BoardView, Sprites, depth, position};
use crate::{
    art::{Palette, Piece, TerrainShape},
    draft::{Area, DraftChanges},
    game::stage::{colours::colour, sprites::pixel_image},
    maze::{Cell, Tile},
};

/// Tiles come and go in squares of this side.
const CHUNK: i32 = 8;
/// With more tiles in sight than this, the overview is shown.
const MOST_TILES: usize = 3600;
/// The width of the frame, in tiles.
pub const RIM: f32 = 0.22;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tiles>();
}

#[derive(Resource, Default)]
pub(super) struct Tiles {
    /// The cells that have an entity now.
    area: Option<Area>,
    entities: HashMap<Cell, Entity>,
    overview: Handle<Image>,
}

/// The frame or the overview.
#[derive(Component)]
pub(super) struct Backdrop;

#[derive(Component)]
pub(super) struct Overview;

fn pixel(palette: &Palette, tile: Tile) -> [u8; 4] {
    let [red, green, blue] = if tile == Tile::Wall { palette.wall } else { palette.floor }.bytes();
    [red, green, blue, 255]
}

pub(super) fn draw_overview(
    board: Res<Board>,
    mut tiles: ResMut<Tiles>,
    old: Query<Entity, With<Backdrop>>,
    mut sprites: Sprites,
    mut commands: Commands,
) {
    let grid = &board.tiles;
    let palette = **sprites.colours;
    match &board.touched {
        DraftChanges::Cells(cells) if cells.is_empty() => {}
        DraftChanges::Cells(cells) => {
            let Some(mut image) = sprites.images.get_mut(&tiles.overview) else { return };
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
            tiles.overview = sprites.images.add(pixel_image(&grid.map(|tile| pixel(&palette, tile))));
            let overview = Sprite { custom_size: Some(size), ..Sprite::from_image(tiles.overview.clone()) };
            commands.spawn((
                Backdrop,
                Overview,
                overview,
                Transform::from_translation(centre.extend(depth::OVERVIEW)),
            ));

            // The frame is four bars and four discs, and again a little lower and darker for its front.
            for (drop, tone, z) in
                [(0.14, palette.wall_face, depth::FRAME), (0.0, palette.wall, depth::FRAME + 0.5)]
            {
                let at =
                    |offset: Vec2| Transform::from_translation((centre + offset - Vec2::Y * drop).extend(z));
                for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    let bar =
                        Sprite::from_color(colour(tone), size * side.perp().abs() + 2.0 * RIM * side.abs());
                    commands.spawn((Backdrop, bar, at(side * size / 2.0)));
                    let disc = Sprite {
                        color: colour(tone),
                        custom_size: Some(Vec2::splat(2.06 * RIM)),
                        ..sprites.sprite(Piece::Disc)
                    };
                    commands.spawn((Backdrop, disc, at((side + side.perp()) * size / 2.0)));
                }
            }
        }
    }
}

pub(super) fn draw_chunks(
    (board, view): (Res<Board>, Res<BoardView>),
    mut tiles: ResMut<Tiles>,
    mut overview: Query<&mut Visibility, With<Overview>>,
    mut sprites: Sprites,
    mut commands: Commands,
) {
    let grid = &board.tiles;
    let area = view.cells_in_sight(grid).filter(|area| area.width() * area.height() <= MOST_TILES).map(
        |Area { first, last }| Area {
            first: Cell::new(first.row / CHUNK * CHUNK, first.col / CHUNK * CHUNK),
            last: grid.clamp(Cell::new(last.row | (CHUNK - 1), last.col | (CHUNK - 1))),
        },
    );
    for mut shown in &mut overview {
        shown.set_if_neq(if area.is_some() { Visibility::Hidden } else { Visibility::Inherited });
    }
    let mut look = |cell: Cell| {
        let terrain = TerrainShape::at(grid, cell);
        // Each kind has a depth of its own, so that its sprites are drawn in one batch.
        let z = depth::TERRAIN + terrain.index() as f32 / 32.0;
        (sprites.sprite(Piece::Terrain(terrain)), Transform::from_translation(position(cell).extend(z)))
    };
    if board.touched == DraftChanges::Everything || tiles.area != area {
        let keeps = |cell: Cell| {
            board.touched != DraftChanges::Everything && area.is_some_and(|area| area.contains(cell))
        };
        for (_, gone) in tiles.entities.extract_if(|&cell, _| !keeps(cell)) {
            commands.entity(gone).despawn();
        }
        for cell in area.into_iter().flat_map(Area::cells) {
            tiles.entities.entry(cell).or_insert_with(|| commands.spawn(look(cell)).id());
        }
        tiles.area = area;
    }
    if let DraftChanges::Cells(cells) = &board.touched {
        // A wall's shape depends on its neighbours.
        for cell in cells.iter().flat_map(|&cell| cell.neighbours().into_iter().chain([cell])) {
            if let Some(&entity) = tiles.entities.get(&cell) {
                commands.entity(entity).insert(look(cell));
            }
        }
    }
}

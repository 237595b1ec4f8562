//! Spawning the board's tiles as entities. Each has a [`BoardCell`] and a [`BoardTile`].
//!
//! Terrain, meaning walls and floor, is spawned only for the cells in sight, so that the work of a frame does not grow
//! with the level. Every other tile is a piece: it is always spawned, and lies on a floor entity.

use bevy::{ecs::system::SystemParam, platform::collections::HashSet, prelude::*, sprite::Anchor};

use super::{Board, BoardView, MAX_PIECES, ShownInventory, Sprites, depth, position};
use crate::{
    art::{Piece, TerrainShape},
    draft::{Area, DraftChanges},
    maze::{Cell, Grid, Inventory, Tile, Tokens},
};

/// Terrain is spawned and despawned in squares with this many cells a side. It must be a power of two.
const CHUNK_SIDE: i32 = 8;
/// With more cells than this in sight, no terrain is spawned, and the overview picture is shown instead.
const MAX_CELLS_IN_SIGHT: usize = 3600;

/// Where a tile entity lies in the grid.
#[derive(Component)]
pub struct BoardCell(pub Cell);

/// Which tile an entity shows.
#[derive(Component)]
pub struct BoardTile(pub Tile);

/// A wall or floor entity.
#[derive(Component)]
struct TerrainTile;

/// The bit of `Inventory::taken` that stands for this coin or toll. It is empty on other pieces.
#[derive(Component)]
pub(super) struct TileToken(pub Tokens);

/// A key or a coin, which is hidden once it is held.
#[derive(Component)]
pub struct Pickup;

#[derive(Component)]
pub(super) struct ExitTile;

/// How far a lock, shutter, toll or gate has opened, or a switch has turned, from 0 to 1. The part that moves is the
/// entity's first child, or the entity itself if it has no children.
#[derive(Component)]
pub struct Openness(pub f32);

impl Openness {
    /// The openness at which `tile` comes to rest while the player has `held`.
    pub(super) fn target(tile: Tile, token: Tokens, held: Inventory) -> f32 {
        f32::from(match tile {
            Tile::Switch => held.flipped,
            // A held coin lets the player in, but the toll stays shut until it is paid.
            Tile::Toll => held.taken.meets(token),
            tile => tile.enter(held, token).is_ok(),
        })
    }
}

/// The cells that have a terrain entity.
#[derive(Resource, Default)]
pub(super) struct TerrainArea(pub Option<Area>);

/// Some piece is new or still moving, and so may not match the [`ShownInventory`].
#[derive(Resource, Default)]
pub(super) struct PiecesNeedUpdate(pub bool);

/// Brings the tile entities in line with the [`Board`]'s grid and with what is in sight.
pub(super) fn spawn_tiles(
    board: Res<Board>,
    view: Res<BoardView>,
    inventory: Res<ShownInventory>,
    mut spawner: TileSpawner,
) {
    let grid = &board.tiles;
    match &board.changes {
        DraftChanges::Everything => {
            spawner.despawn_all();
            let pieces = grid.iter().filter(|&(_, tile)| Piece::on(tile).is_some()).map(|(cell, _)| cell);
            spawner.spawn_pieces(&board, pieces.take(MAX_PIECES), inventory.held);
        }
        DraftChanges::Cells(cells) if cells.is_empty() => {}
        DraftChanges::Cells(cells) => {
            let changed: HashSet<Cell> = cells.iter().copied().collect();
            spawner.reshape_terrain(grid, &changed);
            spawner.despawn_pieces(&changed);
            spawner.spawn_pieces(&board, changed, inventory.held);
        }
    }
    spawner.set_terrain_area(grid, chunks_in_sight(grid, &view));
}

/// The cells in sight, rounded out to whole chunks. `None` if there are too many.
fn chunks_in_sight(grid: &Grid, view: &BoardView) -> Option<Area> {
    let Area { first, last } =
        view.cells_in_sight(grid).filter(|area| area.width() * area.height() <= MAX_CELLS_IN_SIGHT)?;
    Some(Area {
        first: Cell::new(first.row / CHUNK_SIDE * CHUNK_SIDE, first.col / CHUNK_SIDE * CHUNK_SIDE),
        last: grid.clamp(Cell::new(last.row | (CHUNK_SIDE - 1), last.col | (CHUNK_SIDE - 1))),
    })
}

#[derive(SystemParam)]
pub(super) struct TileSpawner<'w, 's> {
    terrain: Query<'w, 's, (Entity, &'static BoardCell), With<TerrainTile>>,
    pieces: Query<'w, 's, (Entity, &'static BoardCell), Without<TerrainTile>>,
    terrain_area: ResMut<'w, TerrainArea>,
    needs_update: ResMut<'w, PiecesNeedUpdate>,
    sprites: Sprites<'w>,
    commands: Commands<'w, 's>,
}

impl TileSpawner<'_, '_> {
    fn despawn_all(&mut self) {
        for (entity, _) in self.terrain.iter().chain(&self.pieces) {
            self.commands.entity(entity).despawn();
        }
        self.terrain_area.0 = None;
    }

    /// Despawns the terrain that has left the area, and spawns the terrain that has entered it.
    fn set_terrain_area(&mut self, grid: &Grid, area: Option<Area>) {
        let old_area = std::mem::replace(&mut self.terrain_area.0, area);
        if area == old_area {
            return;
        }
        let has_left = |cell: Cell| contains(old_area, cell) && !contains(area, cell);
        for (entity, _) in self.terrain.iter().filter(|(_, cell)| has_left(cell.0)) {
            self.commands.entity(entity).despawn();
        }
        for cell in area.into_iter().flat_map(Area::cells).filter(|&cell| !contains(old_area, cell)) {
            self.commands.spawn(terrain_bundle(grid, cell, &mut self.sprites));
        }
    }

    /// A wall's shape depends on its neighbours, so the cells beside the `changed` cells are updated too.
    fn reshape_terrain(&mut self, grid: &Grid, changed: &HashSet<Cell>) {
        let affected: HashSet<Cell> =
            changed.iter().flat_map(|&cell| cell.neighbours().into_iter().chain([cell])).collect();
        for (entity, cell) in self.terrain.iter().filter(|(_, cell)| affected.contains(&cell.0)) {
            self.commands.entity(entity).insert(terrain_bundle(grid, cell.0, &mut self.sprites));
        }
    }

    fn despawn_pieces(&mut self, cells: &HashSet<Cell>) {
        for (entity, _) in self.pieces.iter().filter(|(_, cell)| cells.contains(&cell.0)) {
            self.commands.entity(entity).despawn();
        }
    }

    /// Coins and tolls get their [`TileToken`]s in the order of `cells`, which matches the rules only for a whole grid.
    /// That is enough: only the editor changes single cells, and no coin is ever taken there.
    fn spawn_pieces(&mut self, board: &Board, cells: impl IntoIterator<Item = Cell>, held: Inventory) {
        let mut tokens = (0..Tokens::MOST).map(Tokens::nth);
        for cell in cells {
            let tile = board.tiles.tile(cell);
            let token = if matches!(tile, Tile::Coin | Tile::Toll) { tokens.next() } else { None };
            self.spawn_piece(board, cell, token.unwrap_or_default(), held);
        }
    }

    fn spawn_piece(&mut self, board: &Board, cell: Cell, token: Tokens, held: Inventory) {
        let Self { sprites, commands, .. } = self;
        let tile = board.tiles.tile(cell);
        let (piece, z) = match tile {
            Tile::Floor | Tile::Wall => return,
            Tile::Start if !board.player_on_start => (Piece::Start, depth::DOORWAY),
            Tile::Start | Tile::Exit => (Piece::of(tile), depth::PIECES),
            Tile::Key(_) | Tile::Coin => (Piece::of(tile), depth::PIECES + 0.5),
            Tile::Arrow(_) | Tile::Ice | Tile::Switch => (Piece::of(tile), depth::DOORWAY),
            Tile::Lock(key) => (Piece::Doorway(key), depth::DOORWAY),
            Tile::Shutter(key) => (Piece::ShutterSill(key), depth::DOORWAY),
            Tile::Toll => (Piece::Toll { paid: true }, depth::DOORWAY),
            Tile::Gate { .. } => (Piece::Gate { open: true }, depth::DOORWAY),
        };
        // Each tile has its own depth, so that its sprites are drawn in one batch.
        let z = z + tile.to_char() as u32 as f32 / 256.0;
        let transform = Transform::from_translation(position(cell).extend(z));
        let base = (BoardCell(cell), BoardTile(tile), TileToken(token), sprites.sprite(piece), transform);

        let openness = || Openness(Openness::target(tile, token, held));
        // The hinge is measured from the middle of the cell.
        let mut moving_part = |piece: Piece, hinge: Vec2| {
            let transform = Transform::from_translation(hinge.extend(depth::PIECES - depth::DOORWAY));
            (sprites.sprite(piece), Anchor(hinge), transform)
        };
        match tile {
            Tile::Floor | Tile::Wall | Tile::Start | Tile::Arrow(_) | Tile::Ice => commands.spawn(base),
            Tile::Exit => commands.spawn((base, ExitTile)),
            Tile::Key(_) | Tile::Coin => commands.spawn((base, Pickup)),
            Tile::Switch => commands.spawn((base, openness())),
            Tile::Lock(key) => {
                let door = moving_part(Piece::Door(key), Vec2::new(-0.44, 0.0));
                commands.spawn((base, openness(), children![door]))
            }
            Tile::Shutter(key) => {
                let slats = moving_part(Piece::ShutterSlats(key), Vec2::new(0.0, 0.3));
                let over_slats = Transform::from_xyz(0.0, 0.0, depth::PIECES - depth::DOORWAY + 0.5);
                let frame = (sprites.sprite(Piece::ShutterFrame(key)), over_slats);
                commands.spawn((base, openness(), children![slats, frame]))
            }
            Tile::Toll => {
                let barrier = moving_part(Piece::Toll { paid: false }, Vec2::ZERO);
                commands.spawn((base, openness(), children![barrier]))
            }
            Tile::Gate { .. } => {
                let bars = moving_part(Piece::Gate { open: false }, Vec2::ZERO);
                commands.spawn((base, openness(), children![bars]))
            }
        };
        self.needs_update.0 = true;
    }
}

fn contains(area: Option<Area>, cell: Cell) -> bool {
    area.is_some_and(|area| area.contains(cell))
}

fn terrain_bundle(grid: &Grid, cell: Cell, sprites: &mut Sprites) -> impl Bundle + use<> {
    let tile = if grid.tile(cell) == Tile::Wall { Tile::Wall } else { Tile::Floor };
    let shape = TerrainShape::at(grid, cell);
    // Each shape has its own depth, so that its sprites are drawn in one batch.
    let z = depth::TERRAIN + shape.index() as f32 / 32.0;
    let transform = Transform::from_translation(position(cell).extend(z));
    (TerrainTile, BoardCell(cell), BoardTile(tile), sprites.sprite(Piece::Terrain(shape)), transform)
}

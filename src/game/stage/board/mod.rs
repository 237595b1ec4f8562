//! The board that play, plan, review, editor and lab share. A screen sets the [`Board`] resource, and
//! `tiles::spawn_tiles` turns its grid into entities.
//!
//! One unit of the world is one tile, with the centre of the top left cell at the origin.

mod avatar;
mod camera;
mod cell_tint;
mod hover;
mod linked_tiles;
mod marks;
mod mouse;
mod overview;
mod pen;
mod pointer;
mod swipe;
mod tile_animation;
mod tiles;
mod touch;

pub use avatar::{Avatar, MoveShown};
use bevy::{prelude::*, state::state::StateTransitionSystems};
pub use camera::BoardView;
pub use cell_tint::CellTint;
pub use hover::HoveredCell;
pub use marks::{MarkLayer, Marks};
pub use pen::{Pen, Stroke};
use pointer::BoardHitTest;
pub use pointer::{Gesture, PointerOnBoard, TileClicked};
#[cfg(test)]
pub use tiles::{BoardTile, Openness, Pickup};

use super::sprites::Sprites;
use crate::{
    draft::{Area, DraftChanges},
    game::messages::{Phase, Screen},
    maze::{Cell, Direction, Grid, Inventory, Maze, Tile},
};

/// The most pieces (tiles other than wall and floor) on a board. Each is an entity, even when it is out of sight.
const MAX_PIECES: usize = 70_000;
/// The width of the border around the board, in tiles.
const BORDER_WIDTH: f32 = 0.22;
/// The opacity of a character that shows a plan or another route, and not the present attempt.
const GHOST_OPACITY: f32 = 0.55;

pub fn plugin(app: &mut App) {
    app.init_resource::<Board>()
        .init_resource::<ShownInventory>()
        .init_resource::<HoveredCell>()
        .init_resource::<Marks>()
        .init_resource::<tiles::TerrainArea>()
        .init_resource::<tiles::PiecesNeedUpdate>()
        .add_plugins((avatar::plugin, camera::plugin, touch::plugin, mouse::plugin, cell_tint::plugin))
        .add_systems(
            Update,
            (
                redraw_on_new_palette,
                avatar::animate_avatar,
                camera::find_board_area,
                camera::move_camera,
                hover::end_finger_hover,
                hover::update_hovered_cell,
                overview::draw_overview,
                tiles::spawn_tiles,
                overview::show_overview_from_afar,
                tile_animation::update_pickups_and_exits,
                tile_animation::animate_moving_parts,
                cell_tint::tint_wall_corners,
                linked_tiles::highlight_linked_tiles,
                marks::draw_marks,
                cell_tint::draw_cell_tint,
                forget_changes,
            )
                .chain()
                .in_set(Phase::Present),
        )
        .add_systems(
            StateTransition,
            clear_board
                .run_if(on_message::<StateTransitionEvent<Screen>>)
                .after(StateTransitionSystems::ExitSchedules)
                .before(StateTransitionSystems::EnterSchedules),
        );
}

/// The grid of tiles that is shown.
#[derive(Resource)]
pub struct Board {
    tiles: Grid,
    /// Whether the start shows as the player, as in the editor, or as a mark on the floor.
    player_on_start: bool,
    /// The cells whose entities have to be updated in this frame.
    changes: DraftChanges,
}

/// The inventory that the board shows: a held key is gone, and its locks are open.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct ShownInventory {
    pub held: Inventory,
    pub exit_open: bool,
}

impl ShownInventory {
    pub fn of(maze: &Maze, held: Inventory) -> Self {
        Self { held, exit_open: maze.wins(held.keys, true) }
    }
}

impl Default for Board {
    fn default() -> Self {
        Self {
            tiles: Grid::filled(0, 0, Tile::Floor),
            player_on_start: false,
            changes: DraftChanges::Everything,
        }
    }
}

impl Board {
    pub fn show(&mut self, tiles: Grid, player_on_start: bool) {
        *self = Self { tiles, player_on_start, changes: DraftChanges::Everything };
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        self.tiles.set(cell, tile);
        if let DraftChanges::Cells(cells) = &mut self.changes {
            cells.push(cell);
        }
    }

    /// Whether the board has any arrows, shutters, coins, tolls, switches, gates or ice.
    pub fn has_non_classic_tiles(&self) -> bool {
        self.tiles.rows().flatten().any(|tile| tile.kind().is_some())
    }

    /// A message for the player, if `tiles` has too many pieces to be shown.
    pub fn size_error(tiles: &Grid) -> Option<String> {
        let pieces = tiles.rows().flatten().filter(|tile| !matches!(tile, Tile::Floor | Tile::Wall));
        Self::piece_count_error(pieces.count())
    }

    /// Like [`Self::size_error`], for a known count of pieces.
    pub fn piece_count_error(pieces: usize) -> Option<String> {
        (pieces > MAX_PIECES).then(|| {
            format!("It has {pieces} pieces, counting every tile but walls and floor, and the game can draw {MAX_PIECES}.")
        })
    }
}

/// The centre of `cell` in the world.
pub fn position(cell: Cell) -> Vec2 {
    Vec2::new(cell.col as f32, -cell.row as f32)
}

/// The unit vector of `direction` in the world.
fn heading(direction: Direction) -> Vec2 {
    position(Cell::default().step(direction))
}

fn centre_of(area: Area) -> Vec2 {
    position(area.first).midpoint(position(area.last))
}

fn size_of_area(area: Area) -> Vec2 {
    Vec2::new(area.width() as f32, area.height() as f32)
}

/// The z coordinates of the board's layers, from back to front.
mod depth {
    pub const BORDER: f32 = 0.0;
    pub const OVERVIEW: f32 = 1.0;
    pub const TERRAIN: f32 = 2.0;
    pub const CELL_TINT: f32 = 3.0;
    pub const DOORWAY: f32 = 4.0;
    pub const LINES: f32 = 5.0;
    pub const PIECES: f32 = 10.0;
    pub const AVATAR: f32 = 12.0;
    pub const BADGES: f32 = 14.0;
}

fn redraw_on_new_palette(mut sprites: Sprites, mut board: ResMut<Board>) {
    if sprites.colours.is_changed() {
        sprites.forget_terrain();
        board.changes = DraftChanges::Everything;
    }
}

fn forget_changes(mut board: ResMut<Board>) {
    board.bypass_change_detection().changes = DraftChanges::Cells(Vec::new());
}

/// Each screen is entered with an empty board.
fn clear_board(world: &mut World) {
    world.insert_resource(Board::default());
    world.insert_resource(ShownInventory { held: Inventory::NOTHING, exit_open: true });
    world.insert_resource(Avatar::default());
    world.insert_resource(CellTint(None));
    world.resource_mut::<Marks>().clear();
    world.resource_mut::<BoardView>().reset();
}

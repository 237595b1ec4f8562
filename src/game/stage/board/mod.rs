//! The board that play, review, editor and lab share. A screen says what is on it, and entities follow.
//!
//! One unit of the world is one tile, with the centre of the top left cell at the origin.

mod avatar;
mod camera;
mod fingers;
mod marks;
mod pen;
mod pieces;
mod pointer;
mod swipe;
mod terrain;
mod ties;
mod wash;

pub use avatar::{Avatar, MoveFinished, MoveUndone};
use bevy::prelude::*;
pub use camera::BoardView;
pub use marks::{MarkLayer, Marks};
pub use pen::{Pen, Stroke};
#[cfg(test)]
pub use pieces::{MovingPart, Pickup};
pub use pointer::{Gesture, HoveredCell, PointerOnBoard, TileClicked};
pub use wash::CellTint;

use super::sprites::Sprites;
use crate::{
    draft::DraftChanges,
    game::messages::{Phase, Screen},
    maze::{Cell, Grid, Inventory, Maze, Tile},
};

/// Each tile that is neither wall nor floor is an entity, and there is a limit to those.
const MOST_PIECES: usize = 70_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Board>()
        .init_resource::<ShownInventory>()
        .add_plugins((
            avatar::plugin,
            camera::plugin,
            fingers::plugin,
            marks::plugin,
            pieces::plugin,
            pointer::plugin,
            terrain::plugin,
            wash::plugin,
        ))
        .add_systems(
            Update,
            (
                restyle,
                avatar::walk,
                (camera::find_area, camera::place, pointer::track_hover).chain(),
                (
                    terrain::draw_overview,
                    terrain::draw_chunks,
                    pieces::place,
                    pieces::animate,
                    wash::fill_corners,
                    ties::light_up,
                    marks::draw,
                    wash::draw,
                )
                    .chain(),
                |mut board: ResMut<Board>| {
                    board.bypass_change_detection().touched = DraftChanges::Cells(Vec::new())
                },
            )
                .chain()
                .in_set(Phase::Present),
        )
        .add_systems(
            StateTransition,
            clear
                .after(bevy::state::state::StateTransitionSystems::ExitSchedules)
                .before(bevy::state::state::StateTransitionSystems::EnterSchedules),
        );
}

#[derive(Resource)]
pub struct Board {
    tiles: Grid,
    /// Whether the start shows as the player, as in the editor, or as a mark on the floor.
    player_on_start: bool,
    touched: DraftChanges,
}

/// What the pieces show: a key that is held is gone, and its doors are open.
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
            touched: DraftChanges::Everything,
        }
    }
}

impl Board {
    pub fn show(&mut self, tiles: Grid, player_on_start: bool) {
        *self = Self { tiles, player_on_start, touched: DraftChanges::Everything };
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        self.tiles.set(cell, tile);
        if let DraftChanges::Cells(cells) = &mut self.touched {
            cells.push(cell);
        }
    }

    /// Whether it shows any of the five kinds.
    pub fn has_kinds(&self) -> bool {
        self.tiles.rows().flatten().any(|tile| tile.kind().is_some())
    }

    /// Why `tiles` can't be shown, if it can't.
    pub fn objection(tiles: &Grid) -> Option<String> {
        Self::too_many(
            tiles.rows().flatten().filter(|tile| !matches!(tile, Tile::Floor | Tile::Wall)).count(),
        )
    }

    pub fn too_many(pieces: usize) -> Option<String> {
        (pieces > MOST_PIECES).then(|| {
            format!("It has {pieces} pieces, counting every tile but walls and floor, and the game can draw {MOST_PIECES}. `keymaze solve` and `keymaze render` still take it.")
        })
    }
}

pub fn position(cell: Cell) -> Vec2 {
    Vec2::new(cell.col as f32, -cell.row as f32)
}

/// What is drawn over what.
mod depth {
    pub const FRAME: f32 = 0.0;
    pub const OVERVIEW: f32 = 1.0;
    pub const TERRAIN: f32 = 2.0;
    pub const WASH: f32 = 3.0;
    pub const DOORWAY: f32 = 4.0;
    pub const LINES: f32 = 5.0;
    pub const PIECES: f32 = 10.0;
    pub const AVATAR: f32 = 12.0;
    pub const BADGES: f32 = 14.0;
}

fn restyle(mut sprites: Sprites, mut board: ResMut<Board>) {
    if sprites.colours.is_changed() {
        sprites.forget_terrain();
        board.touched = DraftChanges::Everything;
    }
}

/// Each screen is entered with an empty board.
fn clear(mut transitions: MessageReader<StateTransitionEvent<Screen>>, mut commands: Commands) {
    if transitions.read().count() > 0 {
        commands.queue(|world: &mut World| {
            world.insert_resource(Board::default());
            world.insert_resource(ShownInventory { held: Inventory::NOTHING, exit_open: true });
            world.insert_resource(Avatar::default());
            world.insert_resource(CellTint(None));
            world.resource_mut::<Marks>().clear();
            world.resource_mut::<BoardView>().reset();
        });
    }
}

//! Keys, locks, exits and the start, each an entity of its own. Keys come and go, and doors swing.

use bevy::{platform::collections::HashMap, prelude::*, sprite::Anchor};

use super::{Board, Holding, Sprites, depth, position};
use crate::{
    art::Piece,
    draft::Touched,
    game::services::pace::Pace,
    maze::{Cell, Direction, Key, Tile},
};

const SWING_SECONDS: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<Pieces>();
}

#[derive(Resource, Default)]
pub(super) struct Pieces {
    entities: HashMap<Cell, Entity>,
    /// Some piece does not yet show what is held.
    unsettled: bool,
}

#[derive(Component)]
pub struct KeyPiece(pub Key);

#[derive(Component)]
pub struct Door {
    pub key: Key,
    /// From 0, shut, to 1.
    pub openness: f32,
}

#[derive(Component)]
pub(super) struct ExitPiece;

pub(super) fn place(
    board: Res<Board>,
    holding: Res<Holding>,
    mut pieces: ResMut<Pieces>,
    mut sprites: Sprites,
    mut commands: Commands,
) {
    let cells: Vec<Cell> = match &board.touched {
        Touched::Cells(cells) => cells.clone(),
        Touched::Everything => {
            for (_, old) in pieces.entities.drain() {
                commands.entity(old).despawn();
            }
            let cells =
                board.tiles.iter().filter(|&(_, tile)| Piece::on(tile).is_some()).map(|(cell, _)| cell);
            cells.take(super::MOST_PIECES).collect()
        }
    };
    for cell in cells {
        if let Some(old) = pieces.entities.remove(&cell) {
            commands.entity(old).despawn();
        }
        let at = |z: f32| Transform::from_translation(position(cell).extend(z));
        // A depth for each letter draws its sprites in one batch.
        let own = |key: Key| key.index() as f32 / 64.0;
        let piece = match board.tiles.tile(cell) {
            Tile::Floor | Tile::Wall => continue,
            Tile::Start if board.player_on_start => {
                commands.spawn((sprites.sprite(Piece::Player(Direction::Down)), at(depth::PIECES)))
            }
            Tile::Start => commands.spawn((sprites.sprite(Piece::Start), at(depth::DOORWAY))),
            Tile::Exit => {
                commands.spawn((ExitPiece, sprites.sprite(Piece::Exit { open: true }), at(depth::PIECES)))
            }
            Tile::Key(key) => commands.spawn((
                KeyPiece(key),
                sprites.sprite(Piece::Key(key)),
                at(depth::PIECES + 0.5 + own(key)),
            )),
            Tile::Lock(key) => {
                let door = Door { key, openness: f32::from(holding.keys.has(key)) };
                let hinge = Transform::from_xyz(-0.44, 0.0, depth::PIECES - depth::DOORWAY);
                let leaf = (door, sprites.sprite(Piece::Door(key)), Anchor(Vec2::new(-0.44, 0.0)), hinge);
                commands.spawn((
                    sprites.sprite(Piece::Doorway(key)),
                    at(depth::DOORWAY + own(key)),
                    children![leaf],
                ))
            }
        };
        pieces.entities.insert(cell, piece.id());
        pieces.unsettled = true;
    }
}

pub(super) fn animate(
    (holding, mut pieces, mut pace): (Res<Holding>, ResMut<Pieces>, ResMut<Pace>),
    mut keys: Query<(&KeyPiece, &mut Visibility)>,
    mut doors: Query<(&mut Door, &mut Transform)>,
    mut exits: Query<&mut Sprite, With<ExitPiece>>,
    mut sprites: Sprites,
) {
    if !std::mem::take(&mut pieces.unsettled) && !holding.is_changed() {
        return;
    }
    for (key, mut visibility) in &mut keys {
        visibility.set_if_neq(if holding.keys.has(key.0) {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
    }
    for mut exit in &mut exits {
        exit.image = sprites.image(Piece::Exit { open: holding.exit_open });
    }
    for (mut door, mut transform) in &mut doors {
        let target = f32::from(holding.keys.has(door.key));
        let most = pace.animation / SWING_SECONDS;
        door.openness = (door.openness + (2.0 * target - 1.0) * most).clamp(0.0, 1.0);
        // Seen from the front, a door that swings narrows with the cosine of its angle.
        transform.scale.x = (door.openness * 1.41).cos();
        if door.openness != target {
            pieces.unsettled = true;
            pace.stay_awake();
        }
    }
}

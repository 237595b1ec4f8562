//! Every tile that is neither wall nor floor, as an entity of its own. Pickups come and go, and leaves move.

use bevy::{platform::collections::HashMap, prelude::*, sprite::Anchor};

use super::{Board, ShownInventory, Sprites, depth, position};
use crate::{
    art::Piece,
    draft::DraftChanges,
    game::services::pace::Pace,
    maze::{Cell, Direction, Inventory, Tile, Tokens},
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

/// A key or a coin, which is gone once it is held.
#[derive(Component)]
pub struct Pickup {
    pub tile: Tile,
    token: Tokens,
}

/// The moving part of a lock, shutter, toll, gate or switch.
#[derive(Component)]
pub struct MovingPart {
    pub tile: Tile,
    token: Tokens,
    /// From 0, shut or not thrown, to 1.
    pub openness: f32,
}

#[derive(Component)]
pub(super) struct ExitPiece;

impl MovingPart {
    fn new(tile: Tile, token: Tokens, held: Inventory) -> Self {
        let leaf = Self { tile, token, openness: 0.0 };
        Self { openness: leaf.target(held), ..leaf }
    }

    fn target(&self, held: Inventory) -> f32 {
        f32::from(match self.tile {
            Tile::Switch => held.flipped,
            // A coin in the purse lets you in, but the toll stands until it is paid.
            Tile::Toll => held.taken.meets(self.token),
            tile => tile.enter(held, self.token).is_ok(),
        })
    }

    fn pose(&self, transform: &mut Transform) {
        let shut = 1.0 - self.openness;
        match self.tile {
            // Seen from the front, a door that swings narrows with the cosine of its angle.
            Tile::Lock(_) => transform.scale.x = (self.openness * 1.41).cos(),
            Tile::Shutter(_) => transform.scale.y = shut * shut,
            Tile::Switch => transform.rotation = Quat::from_rotation_z(-self.openness * std::f32::consts::PI),
            _ => transform.scale = Vec2::splat(EaseFunction::SmoothStep.sample_clamped(shut)).extend(1.0),
        }
    }
}

pub(super) fn place(
    board: Res<Board>,
    holding: Res<ShownInventory>,
    mut pieces: ResMut<Pieces>,
    mut sprites: Sprites,
    mut commands: Commands,
) {
    let cells: Vec<Cell> = match &board.touched {
        DraftChanges::Cells(cells) => cells.clone(),
        DraftChanges::Everything => {
            for (_, old) in pieces.entities.drain() {
                commands.entity(old).despawn();
            }
            let cells =
                board.tiles.iter().filter(|&(_, tile)| Piece::on(tile).is_some()).map(|(cell, _)| cell);
            cells.take(super::MOST_PIECES).collect()
        }
    };
    // Only the editor changes single cells, and nothing is ever taken there.
    let mut tokens = (0..Tokens::MOST).map(Tokens::nth);
    for cell in cells {
        if let Some(old) = pieces.entities.remove(&cell) {
            commands.entity(old).despawn();
        }
        let tile = board.tiles.tile(cell);
        let token = if matches!(tile, Tile::Coin | Tile::Toll) { tokens.next() } else { None };
        let spot = PendingPiece { cell, tile, token: token.unwrap_or_default(), held: holding.held };
        if let Some(piece) = spot.spawn(board.player_on_start, &mut sprites, &mut commands) {
            pieces.entities.insert(cell, piece);
            pieces.unsettled = true;
        }
    }
}

/// A tile that is about to get its entity.
struct PendingPiece {
    cell: Cell,
    tile: Tile,
    token: Tokens,
    held: Inventory,
}

impl PendingPiece {
    fn spawn(self, player_on_start: bool, sprites: &mut Sprites, commands: &mut Commands) -> Option<Entity> {
        let Self { cell, tile, token, held } = self;
        // A depth for each character draws its sprites in one batch.
        let own = tile.to_char() as u32 as f32 / 256.0;
        let mut at = |piece: Piece, z: f32| {
            (sprites.sprite(piece), Transform::from_translation(position(cell).extend(z + own)))
        };
        let entity = match tile {
            Tile::Floor | Tile::Wall => return None,
            Tile::Start if player_on_start => {
                commands.spawn(at(Piece::Player(Direction::Down), depth::PIECES))
            }
            Tile::Start => commands.spawn(at(Piece::Start, depth::DOORWAY)),
            Tile::Exit => commands.spawn((ExitPiece, at(Piece::Exit { open: true }, depth::PIECES))),
            Tile::Arrow(direction) => commands.spawn(at(Piece::OneWay(direction), depth::DOORWAY)),
            Tile::Ice => commands.spawn(at(Piece::Ice, depth::DOORWAY)),
            Tile::Key(key) => {
                commands.spawn((Pickup { tile, token }, at(Piece::Key(key), depth::PIECES + 0.5)))
            }
            Tile::Coin => commands.spawn((Pickup { tile, token }, at(Piece::Coin, depth::PIECES + 0.5))),
            Tile::Switch => {
                commands.spawn((MovingPart::new(tile, token, held), at(Piece::Switch, depth::DOORWAY)))
            }
            Tile::Lock(key) => {
                let doorway = at(Piece::Doorway(key), depth::DOORWAY);
                commands
                    .spawn((doorway, children![self.leaf(Piece::Door(key), Vec2::new(-0.44, 0.0), sprites)]))
            }
            Tile::Shutter(key) => {
                let sill = at(Piece::ShutterSill(key), depth::DOORWAY);
                let slats = self.leaf(Piece::ShutterSlats(key), Vec2::new(0.0, 0.3), sprites);
                let over_slats = Transform::from_xyz(0.0, 0.0, depth::PIECES - depth::DOORWAY + 0.5);
                commands
                    .spawn((sill, children![slats, (sprites.sprite(Piece::ShutterFrame(key)), over_slats)]))
            }
            Tile::Toll => {
                let paid = at(Piece::Toll { paid: true }, depth::DOORWAY);
                commands.spawn((paid, children![self.leaf(Piece::Toll { paid: false }, Vec2::ZERO, sprites)]))
            }
            Tile::Gate { .. } => {
                let open = at(Piece::Gate { open: true }, depth::DOORWAY);
                commands.spawn((open, children![self.leaf(Piece::Gate { open: false }, Vec2::ZERO, sprites)]))
            }
        };
        Some(entity.id())
    }

    /// It moves about `hinge`, which is measured from the middle of the cell.
    fn leaf(&self, piece: Piece, hinge: Vec2, sprites: &mut Sprites) -> impl Bundle + use<> {
        let place = Transform::from_translation(hinge.extend(depth::PIECES - depth::DOORWAY));
        (MovingPart::new(self.tile, self.token, self.held), sprites.sprite(piece), Anchor(hinge), place)
    }
}

pub(super) fn animate(
    (holding, mut pieces, mut pace): (Res<ShownInventory>, ResMut<Pieces>, ResMut<Pace>),
    mut pickups: Query<(&Pickup, &mut Visibility)>,
    mut leaves: Query<(&mut MovingPart, &mut Transform)>,
    mut exits: Query<&mut Sprite, With<ExitPiece>>,
    mut sprites: Sprites,
) {
    if !std::mem::take(&mut pieces.unsettled) && !holding.is_changed() {
        return;
    }
    for (pickup, mut visibility) in &mut pickups {
        let is_held = pickup.tile.enter(holding.held, pickup.token) == Ok(holding.held);
        visibility.set_if_neq(if is_held { Visibility::Hidden } else { Visibility::Inherited });
    }
    for mut exit in &mut exits {
        exit.image = sprites.image(Piece::Exit { open: holding.exit_open });
    }
    for (mut leaf, mut transform) in &mut leaves {
        let target = leaf.target(holding.held);
        let most = pace.animation / SWING_SECONDS;
        leaf.openness = (leaf.openness + (2.0 * target - 1.0) * most).clamp(0.0, 1.0);
        leaf.pose(&mut transform);
        if leaf.openness != target {
            pieces.unsettled = true;
            pace.stay_awake();
        }
    }
}

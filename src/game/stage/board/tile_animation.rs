//! Making the tile entities show the inventory: held keys and coins vanish, and locks, gates and exits open.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::{
    ShownInventory, Sprites,
    tiles::{BoardTile, ExitTile, Openness, Pickup, PiecesNeedUpdate, TileToken},
};
use crate::{art::Piece, game::services::frame_pacing::FramePacing, maze::Tile};

const OPENING_SECONDS: f32 = 0.25;

pub(super) fn update_pickups_and_exits(
    inventory: Res<ShownInventory>,
    needs_update: Res<PiecesNeedUpdate>,
    mut pickups: Query<(&BoardTile, &TileToken, &mut Visibility), With<Pickup>>,
    mut exits: Query<&mut Sprite, With<ExitTile>>,
    mut sprites: Sprites,
) {
    if !needs_update.0 && !inventory.is_changed() {
        return;
    }
    for (&BoardTile(tile), &TileToken(token), mut visibility) in &mut pickups {
        let is_held = tile.enter(inventory.held, token) == Ok(inventory.held);
        visibility.set_if_neq(if is_held { Visibility::Hidden } else { Visibility::Inherited });
    }
    for mut exit in &mut exits {
        exit.image = sprites.image(Piece::Exit { open: inventory.exit_open });
    }
}

pub(super) fn animate_moving_parts(
    inventory: Res<ShownInventory>,
    mut needs_update: ResMut<PiecesNeedUpdate>,
    mut tiles: Query<(Entity, &BoardTile, &TileToken, &mut Openness)>,
    children: Query<&Children>,
    mut transforms: Query<&mut Transform>,
    mut pace: ResMut<FramePacing>,
) {
    if !std::mem::take(&mut needs_update.0) && !inventory.is_changed() {
        return;
    }
    let max_change = pace.animation / OPENING_SECONDS;
    for (entity, &BoardTile(tile), &TileToken(token), mut openness) in &mut tiles {
        let target = Openness::target(tile, token, inventory.held);
        openness.0 = (openness.0 + (2.0 * target - 1.0) * max_change).clamp(0.0, 1.0);
        let moving_part = children.get(entity).map_or(entity, |children| children[0]);
        if let Ok(mut transform) = transforms.get_mut(moving_part) {
            pose(tile, openness.0, &mut transform);
        }
        if openness.0 != target {
            needs_update.0 = true;
            pace.stay_awake();
        }
    }
}

fn pose(tile: Tile, openness: f32, transform: &mut Transform) {
    let shut = 1.0 - openness;
    match tile {
        // Seen from the front, a swinging door narrows with the cosine of its angle. It opens to 1.3 radians, or 75°.
        Tile::Lock(_) => transform.scale.x = (openness * 1.3).cos(),
        Tile::Shutter(_) => transform.scale.y = shut * shut,
        Tile::Switch => transform.rotation = Quat::from_rotation_z(-openness * PI),
        _ => transform.scale = Vec2::splat(EaseFunction::SmoothStep.sample_clamped(shut)).extend(1.0),
    }
}

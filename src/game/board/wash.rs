//! A see-through colour on every cell, as one picture: dimmed floor in the editor, the search in the lab.

use bevy::prelude::*;

use super::{depth, pixel_image, position};
use crate::{art::Rgb, maze::Grid};

pub fn plugin(app: &mut App) {
    app.insert_resource(Wash(None));
    app.world_mut().spawn((WashSprite, Sprite::default(), Visibility::Hidden));
}

#[derive(Resource, PartialEq)]
pub struct Wash(pub Option<Grid<[u8; 4]>>);

impl Wash {
    pub const CLEAR: [u8; 4] = [0; 4];

    pub const fn tint(colour: Rgb, opacity: u8) -> [u8; 4] {
        let [red, green, blue] = colour.bytes();
        [red, green, blue, opacity]
    }
}

#[derive(Component)]
pub(super) struct WashSprite;

pub(super) fn draw(
    wash: Res<Wash>,
    entity: Single<Entity, With<WashSprite>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    if !wash.is_changed() {
        return;
    }
    let Some(pixels) = &wash.0 else {
        commands.entity(*entity).insert((Sprite::default(), Visibility::Hidden));
        return;
    };
    let custom_size = Some(Vec2::new(pixels.width() as f32, pixels.height() as f32));
    let place = Transform::from_translation((position(pixels.last_cell()) / 2.0).extend(depth::WASH));
    commands.entity(*entity).insert((
        Sprite { custom_size, ..Sprite::from_image(images.add(pixel_image(pixels))) },
        place,
        Visibility::Inherited,
    ));
}

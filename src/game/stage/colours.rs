//! The palette in use.

use bevy::prelude::*;

use crate::{
    art::{Palette, Rgb},
    game::{messages::Phase, services::preferences::Preferences},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Colours(Palette::CALM)).add_systems(Update, choose.in_set(Phase::Rules));
}

#[derive(Resource, Clone, Copy, Deref, PartialEq)]
pub struct Colours(Palette);

pub fn colour(rgb: Rgb) -> Color {
    let [red, green, blue] = rgb.bytes();
    Color::srgb_u8(red, green, blue)
}

fn choose(preferences: Res<Preferences>, mut colours: ResMut<Colours>, mut clear: ResMut<ClearColor>) {
    colours.set_if_neq(Colours(if preferences.high_contrast {
        Palette::HIGH_CONTRAST
    } else {
        Palette::CALM
    }));
    clear.0 = colour(colours.ground);
}

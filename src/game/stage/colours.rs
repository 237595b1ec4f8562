//! The palette in use: that of the pack which is being played or browsed, unless high contrast is on.

use bevy::prelude::*;

use crate::{
    art::{Palette, Rgb},
    game::{
        messages::{LevelOrigin, Phase, Screen, StartPlay},
        services::{library::ShownPack, preferences::Preferences},
    },
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Colours(Palette::CALM))
        .init_resource::<PlayedPack>()
        .add_observer(note_pack)
        .add_systems(Update, choose.in_set(Phase::Rules));
}

#[derive(Resource, Clone, Copy, Deref, PartialEq)]
pub struct Colours(Palette);

pub fn colour(rgb: Rgb) -> Color {
    let [red, green, blue] = rgb.bytes();
    Color::srgb_u8(red, green, blue)
}

#[derive(Resource, Default)]
struct PlayedPack(Option<usize>);

fn note_pack(start: On<StartPlay>, mut played: ResMut<PlayedPack>) {
    played.0 = if let LevelOrigin::Shelf(slot) = &start.origin { slot.shelf.number() } else { None };
}

fn choose(
    (screen, played, browsing): (Res<State<Screen>>, Res<PlayedPack>, Res<ShownPack>),
    preferences: Res<Preferences>,
    mut colours: ResMut<Colours>,
    mut clear: ResMut<ClearColor>,
) {
    let pack = match **screen {
        Screen::Play | Screen::Plan | Screen::Review => played.0,
        Screen::Levels => browsing.shelf.number(),
        Screen::Loading | Screen::Title | Screen::Pack | Screen::Progress | Screen::Editor | Screen::Lab => {
            None
        }
    };
    let calm = pack.map_or(Palette::CALM, Palette::of_pack);
    colours.set_if_neq(Colours(if preferences.high_contrast { Palette::HIGH_CONTRAST } else { calm }));
    clear.0 = colour(colours.ground);
}

//! The palette in use. Each built-in pack has its own, for playing and browsing it. High contrast overrides them all.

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
        .add_observer(remember_played_pack)
        .add_systems(Update, choose_palette.in_set(Phase::Rules));
}

#[derive(Resource, Clone, Copy, Deref, PartialEq)]
pub struct Colours(Palette);

pub fn colour(rgb: Rgb) -> Color {
    let [red, green, blue] = rgb.bytes();
    Color::srgb_u8(red, green, blue)
}

/// The number of the built-in pack that the last played level came from.
#[derive(Resource, Default)]
struct PlayedPack(Option<usize>);

fn remember_played_pack(start: On<StartPlay>, mut played: ResMut<PlayedPack>) {
    played.0 = if let LevelOrigin::Library(position) = &start.origin { position.pack.number() } else { None };
}

fn choose_palette(
    screen: Res<State<Screen>>,
    played: Res<PlayedPack>,
    shown_pack: Res<ShownPack>,
    preferences: Res<Preferences>,
    mut colours: ResMut<Colours>,
    mut clear: ResMut<ClearColor>,
) {
    let pack = match **screen {
        Screen::Play | Screen::Plan | Screen::Review => played.0,
        Screen::Levels => shown_pack.pack.number(),
        Screen::Loading | Screen::Title | Screen::Pack | Screen::Progress | Screen::Editor | Screen::Lab => {
            None
        }
    };
    let palette = pack.map_or(Palette::CALM, Palette::of_pack);
    colours.set_if_neq(Colours(if preferences.high_contrast { Palette::HIGH_CONTRAST } else { palette }));
    clear.0 = colour(colours.ground);
}

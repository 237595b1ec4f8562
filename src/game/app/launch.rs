//! The first screen: what the command line or the page's address asked for, once the campaign has loaded.

use bevy::prelude::*;

use super::open::{OpenRequest, OpenSource, open, open_link};
use crate::{
    game::{
        messages::{Navigator, NewDraft, Phase, Screen, StartFirstExample},
        platform::Platform,
        services::{library::Catalogue, pace::Pace},
    },
    launch::{Launch, StartScreen},
};

pub fn plugin(app: &mut App) {
    let until_launched = (|mut pace: ResMut<Pace>| pace.stay_awake(), launch.run_if(is_loaded));
    app.add_systems(Update, until_launched.run_if(resource_exists::<LaunchOptions>).in_set(Phase::Rules));
}

#[derive(Resource)]
pub struct LaunchOptions(pub Launch);

fn is_loaded(catalogue: Catalogue, server: Res<AssetServer>) -> bool {
    let mut handles =
        catalogue.library.shelves.iter().flat_map(|shelf| &shelf.entries).map(|entry| &entry.level);
    handles.all(|level| catalogue.assets.contains(level) || server.load_state(level).is_failed())
}

fn launch(
    mut launched: ResMut<LaunchOptions>,
    platform: Res<Platform>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let Launch { place, file, piped, legend } = std::mem::take(&mut launched.0);
    commands.remove_resource::<LaunchOptions>();
    let offered = file.map(|file| OpenSource::Stored(platform.id_of(&file))).or(piped.map(OpenSource::Text));
    match (offered, place) {
        (None, _) if let Some(address) = platform.first_link() => {
            commands.run_system_cached_with(open_link, address)
        }
        (Some(offered), _) => {
            commands.run_system_cached_with(
                open,
                OpenRequest { offered, place, legend, from_command_line: true, is_confirmed: false },
            );
        }
        (None, StartScreen::Editor) => commands.trigger(NewDraft),
        (None, StartScreen::Lab) => commands.trigger(StartFirstExample),
        (None, StartScreen::Play | StartScreen::Title) => navigator.go(Screen::Title),
    }
}

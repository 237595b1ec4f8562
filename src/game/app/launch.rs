//! The first screen: what the command line or the page's address asked for, once the library's levels have loaded.

use bevy::prelude::*;

use super::open::{OpenRequest, OpenSource, open, open_link};
use crate::{
    game::{
        messages::{Navigator, NewDraft, Phase, Screen, StartFirstExample},
        platform::Platform,
        services::{frame_pacing::FramePacing, library::LibraryView},
    },
    launch::{Launch, StartScreen},
};

pub fn plugin(app: &mut App) {
    let until_launched = (|mut pace: ResMut<FramePacing>| pace.stay_awake(), launch.run_if(is_loaded));
    app.add_systems(Update, until_launched.run_if(resource_exists::<LaunchOptions>).in_set(Phase::Rules));
}

/// What the game was started with. The resource is removed once the first screen has been opened.
#[derive(Resource)]
pub struct LaunchOptions(pub Launch);

fn is_loaded(library: LibraryView, server: Res<AssetServer>) -> bool {
    let mut handles = library.packs.iter().flat_map(|pack| &pack.entries).map(|entry| &entry.handle);
    handles.all(|level| library.assets.contains(level) || server.load_state(level).is_failed())
}

fn launch(
    mut launched: ResMut<LaunchOptions>,
    platform: Res<Platform>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let Launch { screen: place, file, piped, legend } = std::mem::take(&mut launched.0);
    commands.remove_resource::<LaunchOptions>();
    let content = file.map(|file| OpenSource::Stored(platform.id_of(&file))).or(piped.map(OpenSource::Text));
    match (content, place) {
        (None, _) if let Some(address) = platform.first_link() => {
            commands.run_system_cached_with(open_link, address)
        }
        (Some(content), _) => {
            commands.run_system_cached_with(
                open,
                OpenRequest { content, place, legend, from_command_line: true, is_confirmed: false },
            );
        }
        (None, StartScreen::Editor) => commands.trigger(NewDraft),
        (None, StartScreen::Lab) => commands.trigger(StartFirstExample),
        (None, StartScreen::Play | StartScreen::Title) => navigator.go(Screen::Title),
    }
}

//! Full screen. On the desktop it is a stored preference. On the web the game asks the browser, and is told the result.

use bevy::prelude::*;

use super::preferences::Preferences;
use crate::game::platform::{FromPage, IS_BROWSER, set_full_screen};

pub fn plugin(app: &mut App) {
    app.init_resource::<FullScreen>().add_observer(follow_browser);
    if !IS_BROWSER && app.world().resource::<Preferences>().full_screen {
        app.add_systems(Startup, toggle);
    }
}

/// Whether the game fills the screen now.
#[derive(Resource, Default)]
pub struct FullScreen(pub bool);

pub fn toggle(
    mut full_screen: ResMut<FullScreen>,
    mut preferences: ResMut<Preferences>,
    mut window: Single<&mut Window>,
) {
    let on = !full_screen.0;
    set_full_screen(&mut window, on);
    if !IS_BROWSER {
        full_screen.0 = on;
        preferences.full_screen = on;
    }
}

fn follow_browser(message: On<FromPage>, mut full_screen: ResMut<FullScreen>) {
    if let FromPage::FullScreen { on } = *message {
        full_screen.0 = on;
    }
}

//! What every screen can call on: time, errands to the machine, jobs, and the player's data.

pub mod bookmark;
pub mod clipboard;
pub mod clock;
pub mod dailies;
pub mod errands;
pub mod export;
pub mod full_screen;
pub mod jobs;
pub mod library;
pub mod links;
pub mod orphans;
pub mod pace;
pub mod preferences;
pub mod records;
pub mod saved;
pub mod saving;
pub mod spoilers;
pub mod toasts;
pub mod trash;
pub mod unfinished;
pub mod watch;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        errands::plugin,
        toasts::plugin,
        saving::plugin,
        preferences::plugin,
        records::plugin,
        dailies::plugin,
        pace::plugin,
    ))
    .add_plugins((
        clipboard::plugin,
        watch::plugin,
        library::plugin,
        bookmark::plugin,
        unfinished::plugin,
        links::plugin,
        orphans::plugin,
        full_screen::plugin,
        export::plugin,
    ));
}

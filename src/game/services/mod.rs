//! What every screen can call on: time, errands to the machine, jobs, and the player's data.

pub mod bookmark;
pub mod clipboard;
pub mod clock;
pub mod dailies;
pub mod errands;
pub mod jobs;
pub mod library;
pub mod links;
pub mod pace;
pub mod preferences;
pub mod records;
pub mod spoilers;
pub mod toasts;
pub mod watch;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        errands::plugin,
        toasts::plugin,
        preferences::plugin,
        records::plugin,
        dailies::plugin,
        pace::plugin,
        clipboard::plugin,
        watch::plugin,
        library::plugin,
        bookmark::plugin,
        links::plugin,
    ));
}

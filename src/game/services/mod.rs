//! What outlives a screen: the solver, the library of levels, the player's data, and the way to threads and files.

pub mod bookmark;
pub mod callbacks;
pub mod clipboard;
pub mod clock;
pub mod dailies;
pub mod export;
pub mod file_watch;
pub mod frame_pacing;
pub mod full_screen;
pub mod jobs;
pub mod library;
pub mod links;
pub mod preferences;
pub mod records;
pub mod recovered_drafts;
pub mod saved;
pub mod solver;
pub mod spoilers;
pub mod store_queue;
pub mod store_sync;
pub mod toasts;
pub mod trash;
pub mod unfinished;

use bevy::prelude::*;

/// A plugin may use the resources of the plugins before it.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        clock::plugin,
        callbacks::plugin,
        store_queue::plugin,
        toasts::plugin,
        store_sync::plugin,
        preferences::plugin,
        records::plugin,
        dailies::plugin,
        frame_pacing::plugin,
    ))
    .add_plugins((
        solver::plugin,
        clipboard::plugin,
        file_watch::plugin,
        library::plugin,
        bookmark::plugin,
        unfinished::plugin,
        links::plugin,
        recovered_drafts::plugin,
        full_screen::plugin,
        export::plugin,
    ));
}

//! The screens and their dialogs. Each brings its own bindings, and none names another.

mod controls;
mod daily;
mod deleted;
mod editor;
mod generate;
mod history;
mod lab;
mod legend;
mod levels;
mod packs;
mod plan;
mod play;
mod progress;
mod review;
mod settings;
mod title;

use bevy::prelude::*;
#[cfg(test)]
pub use {editor::OpenDraft, play::Play};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        title::plugin,
        levels::plugin,
        packs::plugin,
        play::plugin,
        plan::plugin,
        history::plugin,
        progress::plugin,
        review::plugin,
        editor::plugin,
        lab::plugin,
        generate::plugin,
        daily::plugin,
        controls::plugin,
        settings::plugin,
        legend::plugin,
    ))
    .add_plugins(deleted::plugin);
}

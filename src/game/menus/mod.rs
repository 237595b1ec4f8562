//! The screens and dialogs that have no board.

mod controls;
mod generate;
mod levels;
mod pack;
mod pack_screen;
mod previews;
mod settings;
mod title;

use bevy::prelude::*;
pub use controls::controls_list;
pub use generate::GenerateAction;
pub use levels::{Browse, LevelsAction};
pub use pack::PackAction;
pub use settings::SettingsAction;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        controls::plugin,
        generate::plugin,
        levels::plugin,
        pack::plugin,
        pack_screen::plugin,
        previews::plugin,
        settings::plugin,
        title::plugin,
    ));
}

//! What the screens are made of: the board, widgets, pictures, colours, input, key bindings, sound and the caption.

pub mod board;
pub mod caption;
pub mod colours;
pub mod input;
pub mod key_ring;
pub mod keymap;
pub mod previews;
pub mod sound;
pub mod sprites;
pub mod widgets;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        colours::plugin,
        sprites::plugin,
        keymap::plugin,
        widgets::plugin,
        input::plugin,
        board::plugin,
        key_ring::plugin,
        previews::plugin,
        caption::plugin,
        sound::plugin,
    ));
}

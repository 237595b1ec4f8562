//! The window's title, which sums up the screen for task bars and screen readers.

use bevy::prelude::*;

use crate::{game::messages::Screen, level::LevelDetails};

pub fn plugin(app: &mut App) {
    for screen in [Screen::Title, Screen::Levels, Screen::Pack, Screen::Progress] {
        app.add_systems(OnEnter(screen), (|| "keymaze".to_owned()).pipe(show));
    }
}

/// A title such as "Owl: 3 moves, par 23 – keymaze". Facts that are `None` are left out.
pub fn caption(details: &LevelDetails, facts: impl IntoIterator<Item = Option<String>>) -> String {
    format!("{}: {} – keymaze", details.title(60), crate::words::sequence(facts.into_iter().flatten()))
}

/// Sets the window's title. Pipe a system that returns a caption into this one.
pub fn show(In(title): In<String>, mut window: Single<&mut Window>) {
    if window.title != title {
        window.title = title;
    }
}

//! The diary of daily levels.

use bevy::prelude::*;

use super::{
    clipboard::CopyText,
    records::Records,
    saved::{self, Saved},
};
use crate::{
    game::{
        messages::{LevelWon, Origin},
        platform::Platform,
    },
    generator::Day,
    profile::Diary,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(saved::plugin::<Diary>).add_observer(add_win);
}

pub type Dailies = Saved<Diary>;

fn add_win(won: On<LevelWon>, mut dailies: ResMut<Dailies>, platform: Res<Platform>) {
    let Origin::Daily(day) = won.origin else { return };
    let mut win = Diary::default();
    win.add_win(day, won.level.clone(), day == platform.today());
    dailies.apply(win);
}

pub fn copy_result(
    In(day): In<Day>,
    (dailies, records): (Res<Dailies>, Res<Records>),
    platform: Res<Platform>,
    mut commands: Commands,
) {
    if let Some(text) = dailies.result(day, platform.today(), &records) {
        commands.trigger(CopyText { what: "your result".into(), text });
    }
}

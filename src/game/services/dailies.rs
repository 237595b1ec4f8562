//! Records which daily levels have been won, for the calendar and the streak, and copies a day's result to share.

use bevy::prelude::*;

use super::{
    clipboard::CopyText,
    records::Records,
    saved::{self, Saved},
};
use crate::{
    game::{
        messages::{LevelOrigin, LevelWon, StartPlay},
        platform::Platform,
    },
    generator::Day,
    profile::{Bookmark, BookmarkChange, Diary, daily_result},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(saved::plugin::<Diary>).add_observer(note_opening).add_observer(add_win);
}

pub type Dailies = Saved<Diary>;

fn note_opening(start: On<StartPlay>, mut bookmark: ResMut<Saved<Bookmark>>, platform: Res<Platform>) {
    if start.origin == LevelOrigin::Daily(platform.today()) {
        bookmark.apply(BookmarkChange::OpenedOnItsDay(platform.today()));
    }
}

/// A win is in time on the level's own day, or on the next day if the level was opened on its own day.
fn add_win(
    won: On<LevelWon>,
    mut dailies: ResMut<Dailies>,
    bookmark: Res<Saved<Bookmark>>,
    platform: Res<Platform>,
) {
    let LevelOrigin::Daily(day) = won.origin else { return };
    let today = platform.today();
    let is_in_time = day == today || (day.later(1) == today && bookmark.opened_on_its_day == Some(day));
    let mut win = Diary::default();
    win.add_win(day, won.level.id.clone(), is_in_time);
    dailies.apply(win);
}

pub fn copy_result(
    In(day): In<Day>,
    dailies: Res<Dailies>,
    records: Res<Records>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    if let Some(result) = daily_result(day, platform.today(), &dailies, &records) {
        let text =
            [Some(result), platform.link_base.clone()].into_iter().flatten().collect::<Vec<_>>().join("\n");
        commands.trigger(CopyText { what: "your result".into(), text });
    }
}

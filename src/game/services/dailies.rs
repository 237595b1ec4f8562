//! The diary of daily levels: in memory for the game, and stored after every win.

use bevy::prelude::*;

use super::{
    clipboard::CopyText,
    errands::Inbox,
    records::Records,
    toasts::{self, Toasts},
};
use crate::{
    game::{
        messages::{LevelWon, Origin},
        platform::Platform,
    },
    generator::Day,
    profile::Diary,
    store::Store,
};

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let diary = platform.load(Store::load, &mut app.world_mut().resource_mut::<Toasts>().warnings);
    app.insert_resource(Dailies(diary)).add_observer(add_win);
}

#[derive(Resource, Deref)]
pub struct Dailies(Diary);

fn add_win(won: On<LevelWon>, mut dailies: ResMut<Dailies>, platform: Res<Platform>, inbox: Res<Inbox>) {
    let Origin::Daily(day) = won.origin else { return };
    let (level, on_the_day) = (won.level.clone(), day == platform.today());
    dailies.0.add_win(day, level.clone(), on_the_day);
    let warn = inbox.reply(toasts::warn);
    platform.with_store(move |store| {
        warn(store.update(|diary: &mut Diary| diary.add_win(day, level, on_the_day)))
    });
}

/// Adds another device's wins.
pub fn merge(In(other): In<Diary>, mut dailies: ResMut<Dailies>, platform: Res<Platform>, inbox: Res<Inbox>) {
    dailies.0.merge(other.clone());
    let warn = inbox.reply(toasts::warn);
    platform.with_store(move |store| warn(store.update(|diary: &mut Diary| diary.merge(other))));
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

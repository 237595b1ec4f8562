//! Recently deleted: what has been deleted, discarded or replaced, to restore or to remove for good.

use std::io;

use bevy::prelude::*;

use crate::{
    game::{
        messages::{Dialog, Phase, Question, Toast, act, act_with, back, open},
        services::{store_queue::StoreCommands, store_sync::SyncStore, trash},
        stage::widgets::{Tone, Widget, show_dialog, theme::*},
    },
    store::{Folder, Store, Trashed},
    words::{brief, count},
};

/// How many files are listed. A longer list would be slow to lay out.
const MOST_LINES: usize = 200;

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Dialog::RecentlyDeleted);
    let follow_store = |_: On<SyncStore>, mut commands: Commands| commands.run_system_cached(list);
    app.init_resource::<TrashListing>()
        .add_observer(follow_store.run_if(is_open()))
        .add_systems(OnEnter(Dialog::RecentlyDeleted), list)
        .add_systems(Update, describe.pipe(show_dialog).run_if(is_open()).in_set(Phase::Describe));
}

/// The files in the trash, newest first.
#[derive(Resource, Default, Deref)]
struct TrashListing(Vec<Trashed>);

fn list(mut commands: Commands) {
    commands.with_store(Store::trashed, |In(found): In<Vec<Trashed>>, mut listed: ResMut<TrashListing>| {
        listed.0 = found
    });
}

fn restore(In(trashed): In<Trashed>, mut commands: Commands) {
    commands.with_store(move |store| (store.restore(&trashed).map(drop), trashed), tell_restored);
}

fn tell_restored(In((result, trashed)): In<(io::Result<()>, Trashed)>, mut commands: Commands) {
    let name = brief(&trashed.name, 40);
    commands.trigger(match (result, trashed.folder) {
        (Ok(()), Folder::Levels) => Toast::new(format!("“{name}” is back in My levels.")),
        (Ok(()), Folder::Packs) => Toast::new(format!("“{name}” is back among your packs.")),
        (Ok(()), _) => Toast::new(format!("“{name}” is back as a draft. The editor's Open lists it.")),
        (Err(error), _) => Toast::warning(format!("“{name}” can't be restored: {error}.")),
    });
    commands.run_system_cached(trash::show_changes);
}

fn ask_to_empty(listed: Res<TrashListing>, mut commands: Commands) {
    let body = format!("{} will be gone for good.", count(listed.len(), "thing"));
    commands.trigger(
        Question::new("Empty Recently deleted?", body)
            .choice("Cancel", open(Dialog::RecentlyDeleted))
            .choice("Empty it", act_with(empty, listed.to_vec())),
    );
}

fn empty(In(listed): In<Vec<Trashed>>, mut commands: Commands) {
    commands.with_store(move |store| store.purge(&listed), tell_emptied);
}

fn tell_emptied(In(result): In<io::Result<()>>, mut commands: Commands) {
    commands.trigger(match result {
        Ok(()) => Toast::new("Emptied Recently deleted."),
        Err(error) => Toast::warning(format!("Not everything could be removed: {error}.")),
    });
    commands.run_system_cached(trash::show_changes);
}

fn describe(listed: Res<TrashListing>) -> Widget {
    let lines = listed.iter().take(MOST_LINES).map(|trashed| {
        named_line(&brief(&trashed.name, 40), &trashed.kind)
            .with(chip("Restore", act_with(restore, trashed.clone()).once()))
    });
    let more = listed.len().saturating_sub(MOST_LINES);
    let lines = column().with_all(lines).maybe((more > 0).then(|| small(format!("And {more} older."))));
    let nothing =
        text("Whatever you delete, discard or replace waits here until you empty it.").tone(Tone::Muted);
    let buttons = footer()
        .with(button("Done", back()).primary())
        .with(button("Empty…", act(ask_to_empty)).enabled(!listed.is_empty()));
    let content = column()
        .with(heading("Recently deleted"))
        .with(if listed.is_empty() { nothing } else { scrolling(lines) })
        .with(buttons);
    dialog("recently deleted", size::QUESTION, content)
}

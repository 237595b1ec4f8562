//! Whether everything is saved, and when the store is looked at again: after another running copy has changed it,
//! and for as long as writes fail.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;

use super::{
    clock::Clock,
    errands::{Inbox, Postbox},
};
use crate::{
    game::{
        messages::{Action, AskToExport, Dialog, Phase, Question, Quit, Toast, act, back, open, send},
        platform::{FromPage, Platform},
    },
    words::{listed, sentence},
};

/// One save is several events, so the store is looked at when there has been none for this long.
const QUIET: Duration = Duration::from_millis(200);
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// What [`SaveStatus`] calls the recovery copy of the open draft.
pub const RECOVERY_COPY: &str = "the draft's spare copy";

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let postbox = app.world().resource::<Inbox>().postbox.clone();
    watch_store(&platform, postbox.clone());
    platform.on_store_panic(move || {
        let words = "That could not be read or saved, because of a fault in keymaze. Please try it again.";
        postbox.post(move |world| world.trigger(Toast::warning(words)));
    });
    app.init_resource::<SaveStatus>()
        .init_resource::<NextSync>()
        .add_observer(follow_other_tabs)
        .add_observer(quit)
        .add_systems(Update, sync_when_due.in_set(Phase::Rules));
}

/// Whoever keeps something stored writes what is pending, and reads what has changed.
#[derive(Event)]
pub struct SyncStore;

/// The things that have changes which could not be written, each with the cause.
#[derive(Resource, Default)]
pub struct SaveStatus(BTreeMap<&'static str, String>);

#[derive(Resource, Default)]
struct NextSync(Option<Duration>);

impl SaveStatus {
    /// `name` is a player's name for the thing: "your progress".
    pub fn report(&mut self, name: &'static str, failure: Option<String>) {
        match failure {
            Some(cause) => self.0.insert(name, cause),
            None => self.0.remove(name),
        };
    }

    /// `None` if everything is saved.
    pub fn words(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| format!("Not saved yet: {}.", listed(self.0.keys())))
    }

    fn details(&self) -> String {
        let cause = self.0.values().next().map_or(String::new(), |cause| sentence(cause));
        format!("{} {cause}", self.words().unwrap_or_default())
    }
}

/// Says why something is not saved, and what the player can do.
pub fn explain() -> Action {
    act(|status: Res<SaveStatus>, mut commands: Commands| {
        let body = format!("{} keymaze keeps trying for as long as it is open.", status.details());
        commands.trigger(
            Question::new("Saving has failed", body)
                .choice("Close", back())
                .choice("Export your data", send(AskToExport))
                .choice("Make room", open(Dialog::RecentlyDeleted)),
        );
    })
}

fn watch_store(platform: &Platform, postbox: Postbox) {
    platform.watch_store(move || postbox.post(note_change));
}

fn note_change(world: &mut World) {
    world.resource_mut::<NextSync>().0 = Some(world.resource::<Clock>().now + QUIET);
    world.resource::<Platform>().wake_in(QUIET);
}

fn follow_other_tabs(letter: On<FromPage>, mut commands: Commands) {
    if matches!(*letter, FromPage::Changed { .. }) {
        commands.trigger(SyncStore);
    }
}

fn sync_when_due(
    clock: Res<Clock>,
    platform: Res<Platform>,
    inbox: Res<Inbox>,
    status: Res<SaveStatus>,
    mut next: ResMut<NextSync>,
    mut commands: Commands,
) {
    if next.0.take_if(|due| clock.now >= *due).is_some() {
        watch_store(&platform, inbox.postbox.clone());
        commands.trigger(SyncStore);
    }
    if next.0.is_none() && !status.0.is_empty() {
        next.0 = Some(clock.now + RETRY_AFTER);
        platform.wake_in(RETRY_AFTER);
    }
}

/// The draft has been asked about already.
fn quit(_: On<Quit>, status: Res<SaveStatus>, mut commands: Commands) {
    let exit = act(|mut exit: MessageWriter<AppExit>| {
        exit.write(AppExit::Success);
    });
    if status.0.keys().all(|&name| name == RECOVERY_COPY) {
        return commands.queue(exit);
    }
    commands.trigger(
        Question::new("Quit without saving?", status.details())
            .choice("Stay", back())
            .choice("Export your data", send(AskToExport))
            .choice("Quit anyway", exit),
    );
}

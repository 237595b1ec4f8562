//! Tracks whether everything is saved, and asks before quitting if it is not. Triggers [`SyncStore`] after another
//! window or tab of the game has changed the stored data, and for as long as writes fail.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;

use super::{callbacks::CommandSender, clock::Clock};
use crate::{
    game::{
        messages::{Action, AskToExport, Dialog, Phase, Question, Quit, Toast, act, back, open, send},
        platform::{FromPage, Platform},
    },
    words::{listed, sentence},
};

/// One save is several file events, so the store is read again only after this long without an event.
const DEBOUNCE: Duration = Duration::from_millis(200);
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// What [`SaveStatus`] calls the recovery copy: the open draft's unsaved changes, kept in case the game stops.
pub const RECOVERY_COPY: &str = "the draft's spare copy";

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let sender = app.world().resource::<CommandSender>().clone();
    watch_store(&platform, sender.clone());
    platform.on_store_panic(move || {
        let words = "That could not be read or saved, because of a fault in keymaze. Please try it again.";
        sender.send(move |world| world.trigger(Toast::warning(words)));
    });
    app.init_resource::<SaveStatus>()
        .init_resource::<NextSync>()
        .add_observer(follow_other_tabs)
        .add_observer(quit)
        .add_systems(Update, sync_when_due.in_set(Phase::Rules));
}

/// Tells every owner of stored data to write its pending changes, and to read what others have changed.
#[derive(Event)]
pub struct SyncStore;

/// The name of each kind of data whose last write has failed, with the cause.
#[derive(Resource, Default)]
pub struct SaveStatus(BTreeMap<&'static str, String>);

/// When [`SyncStore`] is triggered next, by the [`Clock`].
#[derive(Resource, Default)]
struct NextSync(Option<Duration>);

impl SaveStatus {
    /// `name` is what a player calls the data: "your progress".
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

/// The action that opens a dialog, which says why something is not saved, and what the player can do.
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

fn watch_store(platform: &Platform, sender: CommandSender) {
    platform.watch_store(move || sender.send(note_change));
}

fn note_change(world: &mut World) {
    world.resource_mut::<NextSync>().0 = Some(world.resource::<Clock>().now + DEBOUNCE);
    world.resource::<Platform>().wake_in(DEBOUNCE);
}

fn follow_other_tabs(message: On<FromPage>, mut commands: Commands) {
    if matches!(*message, FromPage::Changed { .. }) {
        commands.trigger(SyncStore);
    }
}

fn sync_when_due(
    clock: Res<Clock>,
    platform: Res<Platform>,
    sender: Res<CommandSender>,
    status: Res<SaveStatus>,
    mut next: ResMut<NextSync>,
    mut commands: Commands,
) {
    if next.0.take_if(|due| clock.now >= *due).is_some() {
        watch_store(&platform, sender.clone());
        commands.trigger(SyncStore);
    }
    if next.0.is_none() && !status.0.is_empty() {
        next.0 = Some(clock.now + RETRY_AFTER);
        platform.wake_in(RETRY_AFTER);
    }
}

/// A failed recovery copy does not stop quitting, since the editor has already asked about the draft.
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

//! Keeping unsaved work safe from a crash, and offering it again afterwards.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::prelude::*;

use super::{Filing, OpenDraft};
use crate::{
    game::{
        messages::{Action, Dialog, Navigator, OfferRecovery, Question, Secret, StartEditing, act, back},
        platform::{IS_BROWSER, Platform},
        services::{
            clock::Clock,
            errands::{Errands, Inbox, Postbox},
            library::Browsing,
            toasts::Toasts,
        },
    },
    store::{Destination, Document, Recovered, RecoverySlot, ShelfId},
};

/// The least time between two writes. A tab that closes gives no chance to catch up.
const PAUSE: Duration = if IS_BROWSER { Duration::ZERO } else { Duration::from_millis(300) };

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let postbox = app.world().resource::<Inbox>().postbox.clone();
    let slot = Arc::new(Mutex::new(RecoverySlot::new(&platform.own_name())));
    app.insert_resource(Recovery {
        slot,
        platform,
        postbox,
        seen: None,
        due: None,
        not_before: Duration::ZERO,
        found: None,
    })
    .add_observer(look_for_orphan)
    .add_systems(Last, keep_copy);
}

#[derive(Resource)]
pub(super) struct Recovery {
    slot: Arc<Mutex<RecoverySlot>>,
    platform: Platform,
    postbox: Postbox,
    /// The serial and the revision of the unsaved draft, as last looked at.
    seen: Option<(u64, u64)>,
    due: Option<Due>,
    not_before: Duration,
    found: Option<Recovered>,
}

enum Due {
    Write(Box<Document>),
    Clear,
}

impl Recovery {
    fn flush(&mut self) {
        let Some(due) = self.due.take() else { return };
        let slot = self.slot.clone();
        let postbox = self.postbox.clone();
        self.platform.with_store(move |store| {
            let Ok(mut slot) = slot.lock() else { return };
            let Due::Write(document) = due else { return slot.clear(store) };
            if let Err(error) = slot.write(store, &document) {
                let warning =
                    format!("No recovery copy of the draft can be written ({error}), so save often.");
                postbox.post(|world| world.resource_mut::<Toasts>().warnings.push(warning));
            }
        });
    }
}

/// However the game ends, the last stroke is kept.
impl Drop for Recovery {
    fn drop(&mut self) {
        self.flush();
    }
}

fn keep_copy(
    draft: Option<Res<OpenDraft>>,
    filing: Option<Res<Filing>>,
    clock: Res<Clock>,
    mut recovery: ResMut<Recovery>,
) {
    let unsaved = draft.filter(|draft| !draft.is_saved()).zip(filing);
    let now = unsaved.as_ref().map(|(draft, filing)| (filing.serial, draft.revision()));
    if recovery.seen != now {
        if recovery.due.is_none() && clock.now < recovery.not_before {
            recovery.platform.wake_in(PAUSE);
        }
        recovery.seen = now;
        recovery.due =
            Some(unsaved.map_or(Due::Clear, |(draft, filing)| Due::Write(Box::new(filing.document(&draft)))));
    }
    if recovery.due.is_some() && clock.now >= recovery.not_before {
        recovery.not_before = clock.now + PAUSE;
        recovery.flush();
    }
}

/// Lets the changes go, and does the action. If that comes to nothing, the draft is still open and unsaved.
pub(super) fn discard_then(In(action): In<Action>, mut recovery: ResMut<Recovery>, mut commands: Commands) {
    recovery.due = Some(Due::Clear);
    recovery.flush();
    commands.queue(action);
}

fn look_for_orphan(_: On<OfferRecovery>, mut commands: Commands) {
    commands.with_store(|store| store.find_orphan(), offer);
}

fn offer(
    In(found): In<Option<Recovered>>,
    navigator: Navigator,
    mut recovery: ResMut<Recovery>,
    mut commands: Commands,
) {
    // An error about the file that was asked for comes first. The draft is offered next time.
    let Some(found) = found.filter(|_| navigator.destination().1 != Dialog::Question) else { return };
    let body = format!(
        "keymaze stopped while “{}” had changes that were not saved.",
        found.document.sheet.details.title(60)
    );
    recovery.found = Some(found);
    commands.trigger(
        Question::new("Recover your draft?", body)
            .choice("Recover", act(recover))
            .choice("Discard", act(drop_orphan))
            .choice("Later", back()),
    );
}

/// The editor goes on in the slot that the draft was found in.
fn recover(mut recovery: ResMut<Recovery>, mut browsing: ResMut<Browsing>, mut commands: Commands) {
    let Some(Recovered { slot: found, document }) = recovery.found.take() else { return };
    let slot = recovery.slot.clone();
    recovery.platform.with_store(move |store| {
        if let Ok(mut slot) = slot.lock() {
            std::mem::replace(&mut *slot, found).clear(store);
        }
    });
    if let Destination::Pack(place) = &document.destination {
        browsing.turn_to(ShelfId::Own(place.pack.clone()));
    }
    commands.trigger(StartEditing { document, secret: Secret(None) });
    commands.run_system_cached(|mut draft: If<ResMut<OpenDraft>>| draft.set_saved(None));
}

fn drop_orphan(mut recovery: ResMut<Recovery>) {
    if let Some(mut found) = recovery.found.take() {
        recovery.platform.with_store(move |store| found.slot.clear(store));
    }
}

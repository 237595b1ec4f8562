//! Keeping unsaved work safe: a spare copy that outlives a crash, and a way back from Discard.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::prelude::*;

use super::{DraftFiles, OpenDraft, Original, filing::DraftFileKey};
use crate::{
    game::{
        messages::{Action, SpoilerGuard, StartEditing, Toast, act_with},
        platform::{IS_BROWSER, Platform},
        services::{
            clock::Clock,
            errands::{Errands, Inbox, Postbox},
            library::ShownPack,
            saving::{RECOVERY_COPY, SaveStatus, SyncStore},
            trash,
        },
    },
    store::{LevelDocument, PackId, RecoveredDraft, RecoverySlot, SaveDestination, Store, Undo},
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
    })
    .add_observer(check_copy)
    .add_systems(Last, keep_copy);
}

#[derive(Resource)]
pub(super) struct Recovery {
    slot: Arc<Mutex<RecoverySlot>>,
    platform: Platform,
    postbox: Postbox,
    /// The unsaved draft and its revision, as last looked at.
    seen: Option<(DraftFileKey, u64)>,
    due: Option<Due>,
    not_before: Duration,
}

enum Due {
    Write(Box<LevelDocument>),
    Clear,
}

impl Recovery {
    /// Does `work` off the frame. The player is told for as long as the last such work has failed.
    fn with_slot(&self, work: impl FnOnce(&mut RecoverySlot, &Store) -> io::Result<()> + Send + 'static) {
        let slot = self.slot.clone();
        let postbox = self.postbox.clone();
        self.platform.with_store(move |store| {
            let result = work(&mut slot.lock().unwrap_or_else(PoisonError::into_inner), store);
            let failure = result.err().map(|error| format!("it can't be written: {error}"));
            postbox.post(|world| world.resource_mut::<SaveStatus>().report(RECOVERY_COPY, failure));
        });
    }

    fn flush(&mut self) {
        match self.due.take() {
            Some(Due::Write(document)) => self.with_slot(move |slot, store| slot.write(store, &document)),
            Some(Due::Clear) => self.with_slot(|slot, store| {
                slot.clear(store);
                Ok(())
            }),
            None => {}
        }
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
    filing: Option<Res<DraftFiles>>,
    clock: Res<Clock>,
    mut recovery: ResMut<Recovery>,
) {
    let unsaved = draft.filter(|draft| !draft.is_saved()).zip(filing);
    let now = unsaved.as_ref().map(|(draft, filing)| (filing.key(draft), draft.revision()));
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

fn check_copy(_: On<SyncStore>, recovery: Res<Recovery>) {
    if recovery.seen.is_some() {
        recovery.with_slot(RecoverySlot::write_again_if_missing);
    }
}

/// Opens a draft that another run left. Its copy there goes once this run has one of its own.
pub(super) fn recover(In(orphan): In<RecoveredDraft>, recovery: Res<Recovery>, mut commands: Commands) {
    commands.run_system_cached_with(open_unsaved, (orphan.document.clone(), SpoilerGuard(None)));
    recovery.with_slot(move |slot, store| {
        slot.write(store, &orphan.document)?;
        // Another copy may have recovered it too.
        let _ = store.drop_orphan(&orphan.id);
        Ok(())
    });
}

fn open_unsaved(
    In((document, secret)): In<(LevelDocument, SpoilerGuard)>,
    mut browsing: ResMut<ShownPack>,
    mut commands: Commands,
) {
    if let SaveDestination::Pack(place) = &document.destination {
        browsing.turn_to(PackId::Own(place.pack.clone()));
    }
    commands.trigger(StartEditing { document, secret });
    commands.run_system_cached(|mut draft: If<ResMut<OpenDraft>>| draft.set_saved(None));
}

#[derive(Clone, PartialEq)]
struct Discarded {
    document: LevelDocument,
    secret: SpoilerGuard,
    /// `None` if the trash could not take one.
    copy: Option<Undo>,
}

/// Moves the changes to the trash, and does the action. If that comes to nothing, the draft is still open and unsaved.
pub(super) fn discard_then(
    In(action): In<Action>,
    draft: Res<OpenDraft>,
    filing: Res<DraftFiles>,
    original: Res<Original>,
    mut commands: Commands,
) {
    let document = filing.document(&draft);
    let secret = original.0.clone();
    let work = move |store: &Store| {
        (Discarded { copy: store.trash_draft(&document).ok(), document, secret }, action)
    };
    commands.with_store(work, tell_discarded);
}

fn tell_discarded(
    In((discarded, action)): In<(Discarded, Action)>,
    mut recovery: ResMut<Recovery>,
    mut commands: Commands,
) {
    recovery.due = Some(Due::Clear);
    recovery.flush();
    let what = format!("Discarded the changes to “{}”", discarded.document.sheet.details.title(40));
    let words = trash::words_for(&what, discarded.copy.is_some());
    commands.trigger(Toast::new(words).with_undo(Some(act_with(reopen, discarded).guarded())));
    commands.queue(action);
}

fn reopen(In(Discarded { document, secret, copy }): In<Discarded>, mut commands: Commands) {
    commands.run_system_cached_with(open_unsaved, (document, secret));
    if let Some(copy) = copy {
        commands.queue(trash::undo(copy));
    }
}

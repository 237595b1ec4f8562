//! The recovery copy: an unsaved draft is written to the store as it changes, so that it outlives a crash.

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::prelude::*;

use super::{DraftFiles, OpenDraft, draft_files::DraftFileKey};
use crate::{
    game::{
        messages::{SpoilerGuard, StartEditing},
        platform::{IS_BROWSER, Platform},
        services::{
            clock::Clock,
            library::ShownPack,
            store_queue::StoreQueue,
            store_sync::{RECOVERY_COPY, SaveStatus, SyncStore},
        },
    },
    store::{LevelDocument, PackId, RecoveredDraft, RecoverySlot, SaveDestination, Store},
};

/// The least time between two writes. It is zero in a browser, since a closing tab gives no chance for a last write.
const WRITE_INTERVAL: Duration = if IS_BROWSER { Duration::ZERO } else { Duration::from_millis(300) };

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>();
    let queue = app.world().resource::<StoreQueue>().clone();
    let slot = Arc::new(Mutex::new(RecoverySlot::new(&platform.unique_name())));
    app.insert_resource(RecoveryCopy {
        slot,
        queue,
        last_seen: None,
        pending: None,
        next_write_at: Duration::ZERO,
    })
    .add_observer(rewrite_if_missing)
    .add_systems(Last, update_copy);
}

/// Keeps this run's recovery copy in step with the open draft.
#[derive(Resource)]
pub(super) struct RecoveryCopy {
    slot: Arc<Mutex<RecoverySlot>>,
    queue: StoreQueue,
    /// The unsaved draft and its revision in the last frame. `None` if nothing was unsaved.
    last_seen: Option<(DraftFileKey, u64)>,
    pending: Option<RecoveryUpdate>,
    next_write_at: Duration,
}

enum RecoveryUpdate {
    Write(Box<LevelDocument>),
    Clear,
}

impl RecoveryCopy {
    /// Runs `work` on the store's thread. A warning shows from a failure until the next success.
    fn with_slot(&self, work: impl FnOnce(&mut RecoverySlot, &Store) -> io::Result<()> + Send + 'static) {
        let slot = self.slot.clone();
        let task = move |store: &Store| work(&mut slot.lock().unwrap_or_else(PoisonError::into_inner), store);
        self.queue.run(task, |In(result): In<io::Result<()>>, mut status: ResMut<SaveStatus>| {
            status.report(RECOVERY_COPY, result.err().map(|error| format!("it can't be written: {error}")));
        });
    }

    /// Deletes the copy without waiting for the pause between writes.
    pub fn clear(&mut self) {
        self.pending = Some(RecoveryUpdate::Clear);
        self.flush();
    }

    fn flush(&mut self) {
        match self.pending.take() {
            Some(RecoveryUpdate::Write(document)) => {
                self.with_slot(move |slot, store| slot.write(store, &document))
            }
            Some(RecoveryUpdate::Clear) => self.with_slot(|slot, store| {
                slot.clear(store);
                Ok(())
            }),
            None => {}
        }
    }
}

/// Makes the pending write when the app is dropped, so that quitting does not lose the last stroke.
impl Drop for RecoveryCopy {
    fn drop(&mut self) {
        self.flush();
    }
}

fn update_copy(
    draft: Option<Res<OpenDraft>>,
    files: Option<Res<DraftFiles>>,
    clock: Res<Clock>,
    platform: Res<Platform>,
    mut recovery: ResMut<RecoveryCopy>,
) {
    let unsaved = draft.filter(|draft| !draft.is_saved()).zip(files);
    let current = unsaved.as_ref().map(|(draft, files)| (files.key(draft), draft.revision()));
    if recovery.last_seen != current {
        if recovery.pending.is_none() && clock.now < recovery.next_write_at {
            platform.wake_in(WRITE_INTERVAL);
        }
        recovery.last_seen = current;
        recovery.pending = Some(unsaved.map_or(RecoveryUpdate::Clear, |(draft, files)| {
            RecoveryUpdate::Write(Box::new(files.document(&draft)))
        }));
    }
    if recovery.pending.is_some() && clock.now >= recovery.next_write_at {
        recovery.next_write_at = clock.now + WRITE_INTERVAL;
        recovery.flush();
    }
}

fn rewrite_if_missing(_: On<SyncStore>, recovery: Res<RecoveryCopy>) {
    if recovery.last_seen.is_some() {
        recovery.with_slot(RecoverySlot::write_again_if_missing);
    }
}

/// Opens a draft that another run of the game left. That run's copy is deleted once this run has its own.
pub(super) fn recover(
    In(recovered): In<RecoveredDraft>,
    recovery: Res<RecoveryCopy>,
    mut commands: Commands,
) {
    commands.run_system_cached_with(open_unsaved, (recovered.document.clone(), SpoilerGuard(None)));
    recovery.with_slot(move |slot, store| {
        slot.write(store, &recovered.document)?;
        // Another running game may have recovered the draft too, and deleted the old copy already.
        let _ = store.remove_recovery_copy(&recovered.id);
        Ok(())
    });
}

pub(super) fn open_unsaved(
    In((document, spoiler_guard)): In<(LevelDocument, SpoilerGuard)>,
    mut shown_pack: ResMut<ShownPack>,
    mut commands: Commands,
) {
    if let SaveDestination::Pack(place) = &document.destination {
        shown_pack.turn_to(PackId::Own(place.pack.clone()));
    }
    commands.trigger(StartEditing { document, spoiler_guard });
    commands.run_system_cached(|mut draft: If<ResMut<OpenDraft>>| draft.set_saved(None));
}

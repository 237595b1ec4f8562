//! A part of the player's data that is loaded at the start, saved after every change, and kept in step with other
//! running copies: the windows or tabs of the game that share the same stored data.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, mpsc},
};

use bevy::prelude::*;

use super::{
    store_queue::StoreQueue,
    store_sync::{SaveStatus, SyncStore},
    toasts::Toasts,
};
use crate::store::{FileId, PendingChange, PlayerData, SharedFiles, Store, Synced};

/// The systems that hand a frame's changes to the store.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WriteChanges;

pub fn plugin<T: PlayerData>(app: &mut App) {
    let queue = app.world().resource::<StoreQueue>().clone();
    let ((files, data), warnings) = queue.wait_for(|store| {
        let mut warnings = Vec::new();
        (SharedFiles::load(store, &mut warnings), warnings)
    });
    app.world_mut().resource_mut::<Toasts>().warnings.extend(warnings);
    let (changes, receiver) = mpsc::channel();
    app.insert_resource(Saved::<T> {
        data,
        changes,
        last_change: 0,
        last_change_to: BTreeMap::new(),
        writer: Arc::new(Mutex::new(ChangeWriter { files, receiver })),
        queue,
    })
    .add_observer(|_: On<SyncStore>, saved: Res<Saved<T>>| saved.sync(SyncMode::WriteAndRead))
    .add_systems(Last, write_changes::<T>.in_set(WriteChanges));
}

/// The resource for settings, records, dailies or the bookmark. Read it as a `T`, and change it with [`Self::apply`].
#[derive(Resource, Deref)]
pub struct Saved<T: PlayerData> {
    #[deref]
    data: T,
    /// Passes changes to the writer. The changes that are made during one write all go into the next write.
    changes: mpsc::Sender<PendingChange<T>>,
    /// Changes are numbered, to tell whether a file that comes back from the store has them all.
    last_change: u64,
    last_change_to: BTreeMap<FileId, u64>,
    /// Only the tasks that `queue` runs off the frame lock this mutex, so no frame waits for a disk.
    writer: Arc<Mutex<ChangeWriter<T>>>,
    queue: StoreQueue,
}

struct ChangeWriter<T: PlayerData> {
    files: SharedFiles<T>,
    receiver: mpsc::Receiver<PendingChange<T>>,
}

#[derive(PartialEq)]
enum SyncMode {
    Write,
    /// Also reads the files that other running copies have changed.
    WriteAndRead,
}

impl<T: PlayerData> Saved<T> {
    /// Makes the change in memory at once, and to the file at the end of the frame.
    pub fn apply(&mut self, change: T::Change) {
        let id = T::file_for(&change);
        let file = self.data.file_mut(&id);
        self.last_change += 1;
        let pending =
            PendingChange { number: self.last_change, before: file.clone(), change: change.clone() };
        // This resource holds the receiver, so sending can't fail.
        let _ = self.changes.send(pending);
        T::apply(file, change);
        self.last_change_to.insert(id, self.last_change);
    }

    fn sync(&self, mode: SyncMode) {
        let writer = self.writer.clone();
        let task = move |store: &Store| {
            let mut writer = writer.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
            let ChangeWriter { files, receiver } = &mut *writer;
            receiver.try_iter().for_each(|change| files.add(change));
            let mut synced = files.write(store);
            if mode == SyncMode::WriteAndRead {
                files.read_changed(store, &mut synced);
            }
            synced
        };
        self.queue.run(task, take_files);
    }
}

/// However the game ends, the changes that are not written yet get one more try.
impl<T: PlayerData> Drop for Saved<T> {
    fn drop(&mut self) {
        self.sync(SyncMode::Write);
    }
}

fn write_changes<T: PlayerData>(saved: Res<Saved<T>>, mut last_sent: Local<u64>) {
    if *last_sent != saved.last_change {
        *last_sent = saved.last_change;
        saved.sync(SyncMode::Write);
    }
}

/// Takes over the files as they are in the store, with any changes that other running copies made.
fn take_files<T: PlayerData>(
    In(synced): In<Synced<T>>,
    mut saved: ResMut<Saved<T>>,
    mut status: ResMut<SaveStatus>,
    mut toasts: ResMut<Toasts>,
) {
    status.report(T::NAME, synced.failure);
    toasts.warnings.extend(synced.warnings);
    for (id, file) in synced.files {
        // A file that lacks a later change is skipped. It comes back again once that change is written.
        let is_current = saved.last_change_to.get(&id).is_none_or(|&number| number <= synced.last_change);
        if is_current && *saved.bypass_change_detection().data.file_mut(&id) != file {
            *saved.data.file_mut(&id) = file;
        }
    }
}

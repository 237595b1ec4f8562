//! A part of the player's data that is loaded at the start, saved after every change, and follows other running copies.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, mpsc},
};

use bevy::prelude::*;

use super::{
    errands::Inbox,
    saving::{SaveStatus, SyncStore},
    toasts::Toasts,
};
use crate::{
    game::platform::Platform,
    store::{FileId, PendingChange, PlayerData, SharedFiles, Synced},
};

/// The systems that hand a frame's changes to the store.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Writing;

pub fn plugin<T: PlayerData>(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let mut toasts = app.world_mut().resource_mut::<Toasts>();
    let (files, data) = platform.load(|store| SharedFiles::load(store, &mut toasts.warnings));
    let (changes, receiver) = mpsc::channel();
    app.insert_resource(Saved::<T> {
        data,
        changes,
        last_change: 0,
        last_change_to: BTreeMap::new(),
        writer: Arc::new(Mutex::new(Writer { files, receiver })),
        platform,
    })
    .add_observer(|_: On<SyncStore>, saved: Res<Saved<T>>, inbox: Res<Inbox>| {
        saved.sync(Follow::Others, inbox.reply(take_files));
    })
    .add_systems(Last, write_changes::<T>.in_set(Writing));
}

#[derive(Resource, Deref)]
pub struct Saved<T: PlayerData> {
    #[deref]
    data: T,
    /// Whatever piles up here during one write goes into the next.
    changes: mpsc::Sender<PendingChange<T>>,
    /// Changes are numbered, to tell whether a file that comes back from the store has them all.
    last_change: u64,
    last_change_to: BTreeMap<FileId, u64>,
    /// Only the store's work locks it, so no frame waits for a disk.
    writer: Arc<Mutex<Writer<T>>>,
    platform: Platform,
}

struct Writer<T: PlayerData> {
    files: SharedFiles<T>,
    receiver: mpsc::Receiver<PendingChange<T>>,
}

/// Whether the files that this copy has not changed are looked at too.
#[derive(PartialEq)]
enum Follow {
    Others,
    Nobody,
}

impl<T: PlayerData> Saved<T> {
    /// Makes the change in memory at once, and to the file at the end of the frame.
    pub fn apply(&mut self, change: T::Change) {
        let id = T::file_for(&change);
        let file = self.data.file_mut(&id);
        self.last_change += 1;
        let unwritten =
            PendingChange { number: self.last_change, before: file.clone(), change: change.clone() };
        // This resource holds the receiver, so sending can't fail.
        let _ = self.changes.send(unwritten);
        T::apply(file, change);
        self.last_change_to.insert(id, self.last_change);
    }

    fn sync(&self, follow: Follow, reply: impl FnOnce(Synced<T>) + Send + 'static) {
        let writer = self.writer.clone();
        self.platform.with_store(move |store| {
            let mut writer = writer.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
            let Writer { files, receiver } = &mut *writer;
            receiver.try_iter().for_each(|change| files.add(change));
            let mut synced = files.write(store);
            if follow == Follow::Others {
                files.read_changed(store, &mut synced);
            }
            reply(synced);
        });
    }
}

/// However the game ends, what is pending gets one more try.
impl<T: PlayerData> Drop for Saved<T> {
    fn drop(&mut self) {
        self.sync(Follow::Nobody, drop);
    }
}

fn write_changes<T: PlayerData>(saved: Res<Saved<T>>, inbox: Res<Inbox>, mut last_sent: Local<u64>) {
    if *last_sent != saved.last_change {
        *last_sent = saved.last_change;
        saved.sync(Follow::Nobody, inbox.reply(take_files));
    }
}

fn take_files<T: PlayerData>(
    In(synced): In<Synced<T>>,
    mut saved: ResMut<Saved<T>>,
    mut status: ResMut<SaveStatus>,
    mut toasts: ResMut<Toasts>,
) {
    status.report(T::NAME, synced.failure);
    toasts.warnings.extend(synced.warnings);
    for (id, file) in synced.files {
        // A file that lacks a later change comes back again once that is written.
        let is_current = saved.last_change_to.get(&id).is_none_or(|&number| number <= synced.last_change);
        if is_current && *saved.bypass_change_detection().data.file_mut(&id) != file {
            *saved.data.file_mut(&id) = file;
        }
    }
}

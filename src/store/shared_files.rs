//! Keeping the [`PlayerData`] of one running copy (window or tab) in step with the files that all copies share.
//!
//! A change stays pending until it has been written, however often the write fails.

use std::{
    collections::BTreeMap,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
};

use super::{FileId, FileStamp, PlayerData, Store};

/// The changes that this copy has still to write, and the stamps (time and size) of the files that it has read.
pub struct SharedFiles<T: PlayerData> {
    pending: BTreeMap<FileId, PendingFile<T>>,
    /// The stamps that the files had when they were last read.
    stamps: BTreeMap<FileId, FileStamp>,
    /// The number of the last change that was added.
    last_change: u64,
}

/// The unwritten changes to one file.
struct PendingFile<T: PlayerData> {
    /// The contents that the changes are applied to if the file does not exist.
    before: T::File,
    changes: Vec<T::Change>,
}

/// A change that the game has made in memory.
pub struct PendingChange<T: PlayerData> {
    /// A serial number, which grows with every change.
    pub number: u64,
    /// The file's contents in memory before the change.
    pub before: T::File,
    pub change: T::Change,
}

/// The result of [`SharedFiles::write`] and [`SharedFiles::read_changed`].
pub struct Synced<T: PlayerData> {
    /// The files that were written or read, as they are now.
    pub files: Vec<(FileId, T::File)>,
    /// The number of the last change that `files` takes account of.
    pub last_change: u64,
    /// Why some changes are still pending.
    pub failure: Option<String>,
    pub warnings: Vec<String>,
}

impl<T: PlayerData> Default for SharedFiles<T> {
    fn default() -> Self {
        Self { pending: BTreeMap::new(), stamps: BTreeMap::new(), last_change: 0 }
    }
}

impl<T: PlayerData> SharedFiles<T> {
    pub fn load(store: &Store, warnings: &mut Vec<String>) -> (Self, T) {
        // The stamps come first, so that a file which changes meanwhile is read again later.
        let files = Self { stamps: stamps::<T>(store), ..Self::default() };
        (files, store.load(warnings))
    }

    pub fn add(&mut self, PendingChange { number, before, change }: PendingChange<T>) {
        let pending =
            self.pending.entry(T::file_for(&change)).or_insert(PendingFile { before, changes: Vec::new() });
        pending.changes.pop_if(|last| T::supersedes(&change, last));
        pending.changes.push(change);
        self.last_change = number;
    }

    /// Writes all pending changes. A failure in one file does not hold up the other files.
    pub fn write(&mut self, store: &Store) -> Synced<T> {
        let mut synced =
            Synced { files: Vec::new(), last_change: self.last_change, failure: None, warnings: Vec::new() };
        self.pending.retain(|id, PendingFile { before, changes }| {
            let update = AssertUnwindSafe(|| store.update::<T>(id, before, changes, &mut synced.warnings));
            match catch_unwind(update).unwrap_or_else(|_| Err(io::Error::other("keymaze has a fault"))) {
                Ok(file) => {
                    synced.files.push((id.clone(), file));
                    false
                }
                Err(error) => {
                    synced.failure = Some(format!("{} can't be written: {error}", store.address(id)));
                    true
                }
            }
        });
        synced
    }

    /// Adds to `synced` the files that have changed since they were last read, with any pending changes applied.
    pub fn read_changed(&mut self, store: &Store, synced: &mut Synced<T>) {
        let old = std::mem::replace(&mut self.stamps, stamps::<T>(store));
        for (id, _) in self.stamps.iter().filter(|&(id, stamp)| old.get(id) != Some(stamp)) {
            if let Some(mut file) = store.read_or_warn(id, T::VERSION, &mut synced.warnings) {
                for change in self.pending.get(id).into_iter().flat_map(|pending| &pending.changes) {
                    T::apply(&mut file, change.clone());
                }
                synced.files.push((id.clone(), file));
            }
        }
    }
}

fn stamps<T: PlayerData>(store: &Store) -> BTreeMap<FileId, FileStamp> {
    T::files(store).into_iter().filter_map(|id| store.storage.stamp(&id).map(|stamp| (id, stamp))).collect()
}

//! Everything that is stored: levels, packs, drafts, recovery copies, the trash, progress and settings.
//!
//! Things have ids, not paths. [`Store`] knows what they mean, over a [`Storage`] that only holds bytes.

mod archive;
mod disk;
mod id;
mod levels;
#[cfg(test)]
mod memory;
mod packs;
mod player_data;
mod recovery;
mod shared_files;
mod shelves;
#[cfg(test)]
mod tests;
mod trash;
mod versioned;

use std::{any::Any, io, sync::Arc};

pub use archive::{Archive, Exported};
pub use disk::DiskStorage;
pub use id::{FileId, Folder};
pub use levels::{KeptDraft, LevelDocument, OverwritePolicy, SaveDestination, SaveError};
#[cfg(test)]
pub use memory::MemoryStorage;
pub use packs::{PackImport, PackPlace};
pub use player_data::PlayerData;
pub use recovery::{RecoveredDraft, RecoverySlot};
pub use shared_files::{PendingChange, SharedFiles, Synced};
pub use shelves::{LevelFile, PackId, PackStamps, Rescan, StoredPack};
pub use trash::{Backup, Deletion, Trashed, Undo};

use crate::level::{IfExists, LevelError, SourceText, file_stem_for};

/// What tells that something has changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileStamp {
    /// Only its order means anything.
    pub modified: u128,
    pub bytes: u64,
    pub is_folder: bool,
}

/// Held until it is dropped, or the process dies.
pub type FileLock = Box<dyn Any + Send + Sync>;

pub trait Storage: Send + Sync {
    fn read(&self, id: &FileId) -> io::Result<Vec<u8>>;

    /// Writes all of it or nothing.
    fn write(&self, id: &FileId, contents: &[u8], existing: IfExists) -> io::Result<()>;

    fn remove(&self, id: &FileId) -> io::Result<()>;

    /// `None` if nothing is there.
    fn stamp(&self, id: &FileId) -> Option<FileStamp>;

    /// What is meant to be a maze in a folder, in natural order. A file lists itself.
    fn list(&self, folder: &FileId) -> Vec<Result<FileId, LevelError>>;

    /// Every file in one of the game's own folders, however many and in any order, and what can't be looked into.
    fn files_in(&self, folder: Folder) -> Vec<Result<FileId, LevelError>>;

    /// Keeps other running copies off `id`. Without `wait`, it fails at once if one of them has it.
    fn lock(&self, id: &FileId, wait: bool) -> io::Result<FileLock>;

    /// Whether any running copy, this one included, has the lock on `id`.
    fn is_locked(&self, id: &FileId) -> bool {
        self.lock(id, false).is_err()
    }

    /// What a person calls it, and would type to find it. It reads nothing.
    fn address(&self, id: &FileId) -> String;

    /// The opposite of [`Self::address`]. A bare name lies next to `beside`. It reads nothing.
    fn locate(&self, address: &str, beside: Option<&FileId>) -> FileId;
}

#[derive(Clone)]
pub struct Store(Arc<dyn Storage>);

impl Store {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self(storage)
    }

    pub fn address(&self, id: &FileId) -> String {
        self.0.address(id)
    }

    pub fn locate(&self, address: &str, beside: Option<&FileId>) -> FileId {
        self.0.locate(address, beside)
    }

    /// Its address, if that leads back to it. A name that is not Unicode does not.
    pub fn lasting_address(&self, id: &FileId) -> Option<String> {
        Some(self.address(id)).filter(|address| self.locate(address, None) == *id)
    }

    pub fn exists(&self, id: &FileId) -> bool {
        self.0.stamp(id).is_some()
    }

    pub fn is_folder(&self, id: &FileId) -> bool {
        self.0.stamp(id).is_some_and(|stamp| stamp.is_folder)
    }

    pub fn list(&self, folder: Folder) -> Vec<FileId> {
        self.0.list(&FileId::folder(folder)).into_iter().flatten().collect()
    }

    pub fn bytes(&self, id: &FileId) -> Result<Vec<u8>, LevelError> {
        self.0.read(id).map_err(|error| LevelError::new(&self.address(id), format!("can't be read: {error}")))
    }

    pub fn source(&self, id: &FileId) -> Result<SourceText, LevelError> {
        SourceText::new(&self.address(id), &self.bytes(id)?)
    }

    /// An id in `folder` that nothing has yet, made from `name`.
    pub fn free_id(&self, folder: Folder, name: &str) -> FileId {
        self.free_id_like(&FileId::Own(folder, format!("{}.ron", file_stem_for(name))))
    }

    /// `wanted` if nothing has that id, and else the same with a number after its name.
    fn free_id_like(&self, wanted: &FileId) -> FileId {
        let mut id = wanted.clone();
        let mut number = 1;
        while self.exists(&id) {
            number += 1;
            id = wanted.beside(&format!("{}-{number}.ron", wanted.stem()));
        }
        id
    }

    /// Stores something new, and never over anything else.
    fn keep(&self, folder: Folder, name: &str, contents: impl AsRef<[u8]>) -> io::Result<FileId> {
        let id = self.free_id(folder, name);
        self.0.write(&id, contents.as_ref(), IfExists::Refuse)?;
        Ok(id)
    }

    /// Removes a file, unless something has changed it. One that stays does no harm.
    fn remove_if_unchanged(&self, id: &FileId, known: &[u8]) {
        if self.0.read(id).is_ok_and(|bytes| bytes == known) {
            let _ = self.0.remove(id);
        }
    }

    fn modified(&self, id: &FileId) -> Option<u128> {
        self.0.stamp(id).map(|stamp| stamp.modified)
    }
}

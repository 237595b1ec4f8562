//! Everything that is stored: levels, packs, drafts, recovery copies, the trash, progress and settings.
//!
//! Files have ids, not paths. [`Store`] knows what the files mean, and a [`Storage`] only holds their bytes.

mod archive;
mod deletion;
mod disk;
mod document;
mod id;
mod levels;
#[cfg(test)]
mod memory;
mod own_packs;
mod pack_scan;
mod player_data;
mod recovery;
mod shared_files;
#[cfg(test)]
mod tests;
mod trash;
mod versioned;

use std::{any::Any, io, sync::Arc};

pub use archive::{Archive, Exported};
pub use deletion::Deletion;
pub use disk::DiskStorage;
pub use document::{KeptDraft, LevelDocument, PackPlace, SaveDestination};
pub use id::{FileId, Folder};
pub use levels::{OverwritePolicy, SaveError};
#[cfg(test)]
pub use memory::MemoryStorage;
pub use own_packs::PackImport;
pub use pack_scan::{LevelFile, PackId, PackStamps, Rescan, StoredPack};
pub use player_data::PlayerData;
pub use recovery::{RecoveredDraft, RecoverySlot};
pub use shared_files::{PendingChange, SharedFiles, Synced};
pub use trash::{Backup, Trashed, Undo};

use crate::level::{IfExists, LevelError, SourceText, file_stem_for};

/// A file's metadata, which shows that the file has changed without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileStamp {
    /// The time of the last write, in any unit. It is only compared.
    pub modified: u128,
    pub bytes: u64,
    pub is_folder: bool,
}

/// A lock that is held until it is dropped or the process dies.
pub type FileLock = Box<dyn Any + Send + Sync>;

/// Where the bytes are kept: on disk, in a browser's storage, or in memory.
pub trait Storage: Send + Sync {
    fn read(&self, id: &FileId) -> io::Result<Vec<u8>>;

    /// Writes all of `contents` or nothing.
    fn write(&self, id: &FileId, contents: &[u8], if_exists: IfExists) -> io::Result<()>;

    fn remove(&self, id: &FileId) -> io::Result<()>;

    /// `None` if nothing is there.
    fn stamp(&self, id: &FileId) -> Option<FileStamp>;

    /// The files in a folder that are meant to be mazes, in natural order. If `folder` is a file, the list is that
    /// file.
    fn list(&self, folder: &FileId) -> Vec<Result<FileId, LevelError>>;

    /// Every file in one of the game's own folders, however many and in any order, with an error for each unreadable
    /// part.
    fn files_in(&self, folder: Folder) -> Vec<Result<FileId, LevelError>>;

    /// Locks `id` against other running copies (windows or tabs) of the game. Without `wait`, fails at once if another
    /// copy has the lock.
    fn lock(&self, id: &FileId, wait: bool) -> io::Result<FileLock>;

    /// Whether any running copy, this one included, has the lock on `id`.
    fn is_locked(&self, id: &FileId) -> bool {
        self.lock(id, false).is_err()
    }

    /// The name that a person sees and would type for `id`, such as its path. This reads nothing from storage.
    fn address(&self, id: &FileId) -> String;

    /// The opposite of [`Self::address`]. A bare name is in the same folder as `beside`. This reads nothing from
    /// storage.
    fn locate(&self, address: &str, beside: Option<&FileId>) -> FileId;
}

/// Reads and writes all that a player keeps. Each file of this module adds the methods for one kind of data.
#[derive(Clone)]
pub struct Store {
    storage: Arc<dyn Storage>,
}

impl Store {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self { storage }
    }

    pub fn address(&self, id: &FileId) -> String {
        self.storage.address(id)
    }

    pub fn locate(&self, address: &str, beside: Option<&FileId>) -> FileId {
        self.storage.locate(address, beside)
    }

    /// The address of `id`, if [`Self::locate`] gives `id` back from it. That fails for a name that is not Unicode.
    pub fn lasting_address(&self, id: &FileId) -> Option<String> {
        Some(self.address(id)).filter(|address| self.locate(address, None) == *id)
    }

    pub fn exists(&self, id: &FileId) -> bool {
        self.storage.stamp(id).is_some()
    }

    pub fn is_folder(&self, id: &FileId) -> bool {
        self.storage.stamp(id).is_some_and(|stamp| stamp.is_folder)
    }

    pub fn list(&self, folder: Folder) -> Vec<FileId> {
        self.storage.list(&FileId::folder(folder)).into_iter().flatten().collect()
    }

    pub fn bytes(&self, id: &FileId) -> Result<Vec<u8>, LevelError> {
        self.storage.read(id).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => LevelError::new(&self.address(id), "there is no level with that name"),
            _ => LevelError::unreadable(&self.address(id), error),
        })
    }

    pub fn source(&self, id: &FileId) -> Result<SourceText, LevelError> {
        SourceText::new(&self.address(id), &self.bytes(id)?)
    }

    /// An id in `folder` that nothing has yet, made from `name`.
    pub fn free_id(&self, folder: Folder, name: &str) -> FileId {
        self.free_id_like(&FileId::Own(folder, format!("{}.ron", file_stem_for(name))))
    }

    /// `wanted` if no file has that id, and otherwise the first free id such as "name-2.ron" beside it.
    fn free_id_like(&self, wanted: &FileId) -> FileId {
        let mut id = wanted.clone();
        let mut number = 1;
        while self.exists(&id) {
            number += 1;
            id = wanted.beside(&format!("{}-{number}.ron", wanted.stem()));
        }
        id
    }

    /// Creates a file with a free id made from `name`. Never overwrites a file.
    fn create(&self, folder: Folder, name: &str, contents: impl AsRef<[u8]>) -> io::Result<FileId> {
        let id = self.free_id(folder, name);
        self.storage.write(&id, contents.as_ref(), IfExists::Refuse)?;
        Ok(id)
    }

    /// Removes a file if it still holds `known`. A failure is ignored, since a leftover file does no harm.
    fn remove_if_unchanged(&self, id: &FileId, known: &[u8]) {
        if self.storage.read(id).is_ok_and(|bytes| bytes == known) {
            let _ = self.storage.remove(id);
        }
    }

    fn modified(&self, id: &FileId) -> Option<u128> {
        self.storage.stamp(id).map(|stamp| stamp.modified)
    }
}

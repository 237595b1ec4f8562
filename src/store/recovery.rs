//! The copy of an unsaved draft that outlives a crash.
//!
//! Each running editor writes its copy to a file of its own and holds a lock on it. A copy whose lock is free was left
//! by a process that died.

use std::io;

use serde::{Deserialize, Serialize};

use super::{FileId, FileLock, Folder, LevelDocument, PackPlace, SaveDestination, Store, versioned};
use crate::level::{Legend, SourceText};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    version: u32,
    /// The address of the file that the draft is saved to.
    file: Option<String>,
    pack: Option<RecoveryPackPlace>,
    /// The draft, as RON.
    level: String,
}

#[derive(Serialize, Deserialize)]
struct RecoveryPackPlace {
    path: String,
    index: usize,
    known: String,
}

/// The recovery copy of one running editor.
pub struct RecoverySlot {
    id: FileId,
    lock: Option<FileLock>,
    /// What the copy should hold.
    contents: Option<RecoveryFile>,
    has_failed: bool,
}

/// A draft that a dead process left.
#[derive(Clone, PartialEq)]
pub struct RecoveredDraft {
    pub id: FileId,
    pub document: LevelDocument,
}

impl RecoverySlot {
    /// `name` must differ from that of every other running editor.
    pub fn new(name: &str) -> Self {
        Self {
            id: FileId::Own(Folder::Recovery, format!("{name}.ron")),
            lock: None,
            contents: None,
            has_failed: false,
        }
    }

    pub fn write(&mut self, store: &Store, document: &LevelDocument) -> io::Result<()> {
        let pack = match &document.destination {
            SaveDestination::Pack(PackPlace { pack, index, known }) => store
                .lasting_address(pack)
                .map(|path| RecoveryPackPlace { path, index: *index, known: known.clone() }),
            SaveDestination::File { .. } | SaveDestination::Unknown(_) => None,
        };
        let file = document.destination.file().and_then(|id| store.lasting_address(id));
        self.contents = Some(RecoveryFile { version: VERSION, file, pack, level: document.to_ron() });
        self.write_contents(store)
    }

    /// The copy can be missing or out of date because the last write failed, or because in a browser without locks
    /// another tab took it for a dead editor's.
    pub fn write_again_if_missing(&mut self, store: &Store) -> io::Result<()> {
        if self.has_failed || !store.exists(&self.id) { self.write_contents(store) } else { Ok(()) }
    }

    fn write_contents(&mut self, store: &Store) -> io::Result<()> {
        let Some(contents) = &self.contents else { return Ok(()) };
        self.has_failed = true;
        if self.lock.is_none() {
            self.lock = Some(store.storage.lock(&self.id, false)?);
        }
        store.write_ron(&self.id, contents)?;
        self.has_failed = false;
        Ok(())
    }

    pub fn clear(&mut self, store: &Store) {
        self.contents = None;
        if self.lock.is_some() {
            // If the removal fails, the only harm is that the copy is offered for recovery.
            let _ = store.remove_recovery_copy(&self.id);
            self.lock = None;
        }
    }
}

impl Store {
    /// The drafts that dead processes left, newest first. A copy that can't be read is skipped, and not removed.
    pub fn recovered_drafts(&self) -> Vec<RecoveredDraft> {
        let mut copies = self.list(Folder::Recovery);
        copies.retain(|id| id.is_ron() && !self.storage.is_locked(id));
        copies.sort_by_cached_key(|id| self.modified(id));
        copies.into_iter().rev().filter_map(|id| self.read_recovery_copy(id)).collect()
    }

    pub fn remove_recovery_copy(&self, id: &FileId) -> io::Result<()> {
        let removed = self.storage.remove(id);
        let _ = self.storage.remove(&id.with_extension("lock"));
        removed
    }

    fn read_recovery_copy(&self, id: FileId) -> Option<RecoveredDraft> {
        let contents: RecoveryFile = versioned::parse(&self.storage.read(&id).ok()?, VERSION).ok()?;
        let parsed =
            SourceText::new("", contents.level.as_bytes()).ok()?.raw_level(&Legend::default()).ok()?;
        let place = contents.pack.map(|RecoveryPackPlace { path, index, known }| PackPlace {
            pack: self.locate(&path, None),
            index,
            known,
        });
        let destination = match (contents.file, place) {
            (Some(address), _) => {
                let file = self.locate(&address, None);
                // With no `known` contents, Save asks before it replaces a file that is newer than the copy.
                let is_newer = self.modified(&file) > self.modified(&id);
                SaveDestination::File { known: self.storage.read(&file).ok().filter(|_| !is_newer), id: file }
            }
            (None, Some(place)) if self.exists(&place.pack) => SaveDestination::Pack(place),
            (None, _) => SaveDestination::Unknown(None),
        };
        let document = LevelDocument { destination, ..LevelDocument::read(parsed).content };
        Some(RecoveredDraft { id, document })
    }
}

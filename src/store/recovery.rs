//! The copy of an unsaved draft that outlives a crash.
//!
//! Each running editor has a slot of its own and holds a lock on it. A copy whose lock is free was left
//! by a process that died.

use std::io;

use serde::{Deserialize, Serialize};

use super::{FileId, FileLock, Folder, LevelDocument, PackPlace, SaveDestination, Store, versioned};
use crate::level::{Legend, SourceText};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    /// An address.
    file: Option<String>,
    pack: Option<InPack>,
    level: String,
}

#[derive(Serialize, Deserialize)]
struct InPack {
    path: String,
    index: usize,
    known: String,
}

pub struct RecoverySlot {
    id: FileId,
    lock: Option<FileLock>,
    /// What the copy should hold.
    contents: Option<Contents>,
    has_failed: bool,
}

/// A draft that a dead process left.
#[derive(Clone, PartialEq)]
pub struct RecoveredDraft {
    pub id: FileId,
    pub document: LevelDocument,
}

impl RecoverySlot {
    /// No other running copy has this `name`.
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
            SaveDestination::Pack(PackPlace { pack, index, known }) => {
                store.lasting_address(pack).map(|path| InPack { path, index: *index, known: known.clone() })
            }
            SaveDestination::File { .. } | SaveDestination::Unknown(_) => None,
        };
        let file = document.destination.file().and_then(|id| store.lasting_address(id));
        self.contents = Some(Contents { version: VERSION, file, pack, level: document.to_ron() });
        self.write_contents(store)
    }

    /// The last write may have failed. And a browser without locks lets another tab take the copy for an orphan.
    pub fn write_again_if_missing(&mut self, store: &Store) -> io::Result<()> {
        if self.has_failed || !store.exists(&self.id) { self.write_contents(store) } else { Ok(()) }
    }

    fn write_contents(&mut self, store: &Store) -> io::Result<()> {
        let Some(contents) = &self.contents else { return Ok(()) };
        self.has_failed = true;
        if self.lock.is_none() {
            self.lock = Some(store.0.lock(&self.id, false)?);
        }
        store.write_ron(&self.id, contents)?;
        self.has_failed = false;
        Ok(())
    }

    pub fn clear(&mut self, store: &Store) {
        self.contents = None;
        if self.lock.is_some() {
            // A copy that stays is only offered once more.
            let _ = store.drop_orphan(&self.id);
            self.lock = None;
        }
    }
}

impl Store {
    /// Newest first. One that can't be read stays where it is.
    pub fn orphans(&self) -> Vec<RecoveredDraft> {
        let mut copies = self.list(Folder::Recovery);
        copies.retain(|id| id.is_ron() && !self.0.is_locked(id));
        copies.sort_by_cached_key(|id| self.modified(id));
        copies.into_iter().rev().filter_map(|id| self.read_orphan(id)).collect()
    }

    pub fn drop_orphan(&self, id: &FileId) -> io::Result<()> {
        let removed = self.0.remove(id);
        let _ = self.0.remove(&id.with_extension("lock"));
        removed
    }

    fn read_orphan(&self, id: FileId) -> Option<RecoveredDraft> {
        let contents: Contents = versioned::parse(&self.0.read(&id).ok()?, VERSION).ok()?;
        let reading = SourceText::new("", contents.level.as_bytes()).ok()?.sheet(&Legend::default()).ok()?;
        let place = contents.pack.map(|InPack { path, index, known }| PackPlace {
            pack: self.locate(&path, None),
            index,
            known,
        });
        let destination = match (contents.file, place) {
            (Some(address), _) => {
                let file = self.locate(&address, None);
                // Save asks before it replaces a file that it does not know.
                let is_newer = self.modified(&file) > self.modified(&id);
                SaveDestination::File { known: self.0.read(&file).ok().filter(|_| !is_newer), id: file }
            }
            (None, Some(place)) if self.exists(&place.pack) => SaveDestination::Pack(place),
            (None, _) => SaveDestination::Unknown(None),
        };
        let document =
            LevelDocument { sheet: reading.content, comments: reading.comments, destination, kept_as: None };
        Some(RecoveredDraft { id, document })
    }
}

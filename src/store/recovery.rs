//! The copy of an unsaved draft that outlives a crash.
//!
//! Each running editor has a slot of its own and holds a lock on it. A copy whose lock is free was left
//! by a process that died.

use std::io;

use serde::{Deserialize, Serialize};

use super::{Destination, Document, Folder, Id, Lock, PackPlace, Store, versioned};
use crate::level::{Legend, Source};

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
    id: Id,
    lock: Option<Lock>,
}

pub struct Recovered {
    /// Holding it keeps another copy from offering the same draft.
    pub slot: RecoverySlot,
    pub document: Document,
}

impl RecoverySlot {
    /// No other running copy has this `name`.
    pub fn new(name: &str) -> Self {
        Self { id: Id::Own(Folder::Recovery, format!("{name}.ron")), lock: None }
    }

    pub fn write(&mut self, store: &Store, document: &Document) -> io::Result<()> {
        if self.lock.is_none() {
            self.lock = Some(store.0.lock(&self.id, false)?);
        }
        let pack = match &document.destination {
            Destination::Pack(PackPlace { pack, index, known }) => {
                store.lasting_address(pack).map(|path| InPack { path, index: *index, known: known.clone() })
            }
            Destination::File { .. } | Destination::Unknown(_) => None,
        };
        let file = document.destination.file().and_then(|id| store.lasting_address(id));
        let level = document.sheet.to_ron(&document.comments);
        store.write_ron(&self.id, &Contents { version: VERSION, file, pack, level })
    }

    pub fn clear(&mut self, store: &Store) {
        if self.lock.is_some() {
            // A copy that stays is only offered once more.
            let _ = store.0.remove(&self.id);
            self.lock = None;
            let _ = store.0.remove(&self.id.with_extension("lock"));
        }
    }
}

impl Store {
    /// The newest draft that a dead process left. One that can't be read stays where it is.
    pub fn find_orphan(&self) -> Option<Recovered> {
        let mut copies = self.list(Folder::Recovery);
        copies.sort_by_key(|id| self.modified(id));
        copies.into_iter().rev().find_map(|id| self.recover(id))
    }

    fn recover(&self, id: Id) -> Option<Recovered> {
        let lock = self.0.lock(&id, false).ok()?;
        let contents: Contents = versioned::parse(&self.0.read(&id).ok()?, VERSION).ok()?;
        let reading = Source::new("", contents.level.as_bytes()).ok()?.sheet(&Legend::default()).ok()?;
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
                Destination::File { known: self.0.read(&file).ok().filter(|_| !is_newer), id: file }
            }
            (None, Some(place)) if self.exists(&place.pack) => Destination::Pack(place),
            (None, _) => Destination::Unknown(None),
        };
        let document =
            Document { sheet: reading.content, comments: reading.comments, destination, kept_as: None };
        Some(Recovered { slot: RecoverySlot { id, lock: Some(lock) }, document })
    }

    fn modified(&self, id: &Id) -> Option<u128> {
        self.0.stamp(id).map(|stamp| stamp.modified)
    }
}

//! The copy of an unsaved draft that outlives a crash.
//!
//! Each running editor has a file of its own and holds a lock beside it. A file whose lock is free was
//! left by a process that died.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{Folder, Home, store};
use crate::level::{Legend, Level, Pack, Sheet, Source};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    file: Option<PathBuf>,
    pack: Option<PackPlace>,
    level: String,
}

/// A level's place in a pack file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackPlace {
    pub path: PathBuf,
    pub index: usize,
    /// The level that was there, as RON, by which to tell that it still is.
    known: String,
}

impl PackPlace {
    pub fn new(path: PathBuf, index: usize, level: &Level) -> Self {
        Self { path, index, known: level.sheet().to_ron(&[]) }
    }

    pub fn is_unchanged_in(&self, pack: &Pack) -> bool {
        pack.levels.get(self.index).is_some_and(|level| level.sheet().to_ron(&[]) == self.known)
    }
}

/// A draft, and the file or the pack that it belongs in.
pub struct Unsaved {
    pub sheet: Sheet,
    pub comments: Vec<String>,
    pub file: Option<PathBuf>,
    pub pack: Option<PackPlace>,
}

pub struct RecoverySlot {
    path: PathBuf,
    lock: Option<File>,
}

pub struct Recovered {
    /// Holding it keeps another copy from offering the same draft.
    pub slot: RecoverySlot,
    pub draft: Unsaved,
    /// Something has written to its file since.
    pub file_is_newer: bool,
}

impl RecoverySlot {
    pub fn new(home: &Home) -> Self {
        let name = format!("{}-{}.ron", std::process::id(), crate::generator::fresh_seed());
        Self { path: home.folder(Folder::Recovery).join(name), lock: None }
    }

    /// The newest draft that a dead process left. One that can't be read stays where it is.
    pub fn find_orphan(home: &Home) -> Option<Recovered> {
        let entries = fs::read_dir(home.folder(Folder::Recovery)).ok()?.flatten();
        let mut paths: Vec<PathBuf> = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension() == Some("ron".as_ref()))
            .collect();
        let modified = |path: &Path| path.metadata().and_then(|data| data.modified()).ok();
        paths.sort_by_key(|path| modified(path));
        paths.into_iter().rev().find_map(|path| {
            let mut slot = Self { path, lock: None };
            slot.claim().ok()?;
            let contents: Contents = store::parse(&fs::read(&slot.path).ok()?, VERSION).ok()?;
            let reading = Source::new("", contents.level.as_bytes()).ok()?.sheet(&Legend::default()).ok()?;
            let file_is_newer = contents.file.as_deref().and_then(modified) > modified(&slot.path);
            Some(Recovered {
                file_is_newer,
                slot,
                draft: Unsaved {
                    sheet: reading.content,
                    comments: reading.comments,
                    file: contents.file,
                    pack: contents.pack,
                },
            })
        })
    }

    pub fn write(&mut self, draft: Unsaved) -> io::Result<()> {
        self.claim()?;
        // RON can't hold a path that is not Unicode.
        let file = draft.file.filter(|file| file.to_str().is_some());
        let pack = draft.pack.filter(|place| place.path.to_str().is_some());
        store::write(
            &self.path,
            &Contents { version: VERSION, file, pack, level: draft.sheet.to_ron(&draft.comments) },
        )
    }

    pub fn clear(&mut self) {
        if self.lock.is_some() {
            // A file that stays is only offered once more.
            let _ = fs::remove_file(&self.path);
            self.lock = None;
            let _ = fs::remove_file(self.path.with_extension("lock"));
        }
    }

    fn claim(&mut self) -> io::Result<()> {
        if self.lock.is_none() {
            let lock = store::open_lock_file(&self.path)?;
            match lock.try_lock().map_err(io::Error::from) {
                // Where the file system has no locks, going without is better than no recovery.
                Err(error) if error.kind() != io::ErrorKind::Unsupported => return Err(error),
                _ => self.lock = Some(lock),
            }
        }
        Ok(())
    }
}

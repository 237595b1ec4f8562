//! Progress, as a file for each level, so that a move rewrites only its own level's record.
//!
//! The one file of version 1 is read, and never changed. A record moves out of it when it first changes.

use super::{Folder, Id, Store, Versioned};
use crate::profile::{Change, FirstProgress, LevelId, Progress, Record};

impl Store {
    pub fn load_progress(&self, warnings: &mut Vec<String>) -> Progress {
        let mut progress = Progress::from(self.load::<FirstProgress>(warnings));
        for file in self.0.files_in(Folder::Progress) {
            let id = LevelId(file.stem());
            if file == file_of(&id) {
                let old = progress.records.remove(&id).unwrap_or_default();
                let record = self.read_versioned(&file, Record::VERSION, old.clone(), warnings);
                progress.records.insert(id, record.unwrap_or(old));
            }
        }
        progress
    }

    /// Like [`Self::update`]. `before` is the record as this copy knew it, for a level that has no file yet.
    pub fn update_record(&self, id: &LevelId, before: Record, changes: Vec<Change>) -> Vec<String> {
        let mut warnings = Vec::new();
        let saved = self.0.lock(&FirstProgress::id(), true).and_then(|_lock| {
            let Some(mut record) = self.read_versioned(&file_of(id), Record::VERSION, before, &mut warnings)
            else {
                return Ok(());
            };
            for change in changes {
                record.apply(change);
            }
            self.write_ron(&file_of(id), &record)
        });
        warnings.extend(saved.err().map(|error| self.not_saved(&Id::folder(Folder::Progress), &error)));
        warnings
    }
}

fn file_of(id: &LevelId) -> Id {
    Id::Own(Folder::Progress, format!("{}.ron", id.0))
}

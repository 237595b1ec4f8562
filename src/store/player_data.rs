//! What the game remembers of a player, and the files for each part: progress, settings, the diary of daily wins and
//! the bookmark of the last level opened.
//!
//! Each part is written as changes to what is stored *now*, so that changes by another window or tab are kept.

use std::io;

use serde::{Serialize, de::DeserializeOwned};

use super::{FileId, Folder, Store};
use crate::profile::{
    Bookmark, BookmarkChange, Diary, FirstProgress, LevelId, Progress, Record, RecordChange, Settings,
};

/// One part of a player's data, which is stored in one or more versioned files.
pub trait PlayerData: Default + Send + Sync + 'static {
    /// What one file holds. It has a `version` field, which `Default` sets to [`Self::VERSION`].
    type File: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    type Change: Clone + Send + Sync;

    const VERSION: u32;
    /// The data's name in messages, such as "your progress".
    const NAME: &'static str;

    fn apply(file: &mut Self::File, change: Self::Change);

    /// Whether `new` overrides all of `old`, the change right before it, so that `old` need not be written.
    fn supersedes(_new: &Self::Change, _old: &Self::Change) -> bool {
        false
    }

    /// The data's only file, unless [`Self::files`] says otherwise. It is locked while any of the data's files changes.
    fn main_file() -> FileId;

    fn files(_store: &Store) -> Vec<FileId> {
        vec![Self::main_file()]
    }

    fn file_for(_change: &Self::Change) -> FileId {
        Self::main_file()
    }

    fn file_mut(&mut self, id: &FileId) -> &mut Self::File;

    /// The data to start from, before its files are read.
    fn before_files(_store: &Store, _warnings: &mut Vec<String>) -> Self {
        Self::default()
    }
}

impl PlayerData for Bookmark {
    type File = Self;
    type Change = BookmarkChange;

    const VERSION: u32 = Self::VERSION;
    const NAME: &'static str = "your place";

    fn main_file() -> FileId {
        FileId::Own(Folder::Data, "bookmark.ron".into())
    }

    fn apply(bookmark: &mut Self, change: BookmarkChange) {
        bookmark.apply(change);
    }

    fn file_mut(&mut self, _: &FileId) -> &mut Self {
        self
    }
}

impl PlayerData for Diary {
    type File = Self;
    /// The wins to add.
    type Change = Self;

    const VERSION: u32 = Self::VERSION;
    const NAME: &'static str = "your dailies";

    fn main_file() -> FileId {
        FileId::Own(Folder::Data, "daily.ron".into())
    }

    fn apply(diary: &mut Self, wins: Self) {
        diary.merge(wins);
    }

    fn file_mut(&mut self, _: &FileId) -> &mut Self {
        self
    }
}

impl PlayerData for Settings {
    type File = Self;
    /// The settings before and after.
    type Change = (Self, Self);

    const VERSION: u32 = Self::VERSION;
    const NAME: &'static str = "your settings";

    fn main_file() -> FileId {
        FileId::Own(Folder::Config, "settings.ron".into())
    }

    fn apply(settings: &mut Self, (old, new): (Self, Self)) {
        settings.take_changes(&old, &new);
    }

    fn file_mut(&mut self, _: &FileId) -> &mut Self {
        self
    }
}

/// Progress has a file for each level, so that a move rewrites only its own level's record.
impl PlayerData for Progress {
    type File = Record;
    type Change = (LevelId, RecordChange);

    const VERSION: u32 = Record::VERSION;
    const NAME: &'static str = "your progress";

    fn apply(record: &mut Record, (_, change): Self::Change) {
        record.apply(change);
    }

    fn supersedes((_, new): &Self::Change, (_, old): &Self::Change) -> bool {
        matches!((new, old), (RecordChange::Attempt(_), RecordChange::Attempt(_)))
    }

    fn main_file() -> FileId {
        FileId::Own(Folder::Data, "progress.ron".into())
    }

    fn files(store: &Store) -> Vec<FileId> {
        let files = store.storage.files_in(Folder::Progress).into_iter().flatten();
        files.filter(|file| *file == record_file(&LevelId(file.stem()))).collect()
    }

    fn file_for((level, _): &Self::Change) -> FileId {
        record_file(level)
    }

    fn file_mut(&mut self, id: &FileId) -> &mut Record {
        self.records.entry(LevelId(id.stem())).or_default()
    }

    /// Version 1 kept all records in the main file, which is read but never changed. A record gets a file of its own
    /// when it first changes.
    fn before_files(store: &Store, warnings: &mut Vec<String>) -> Self {
        Self::from(store.read_or_warn::<FirstProgress>(&Self::main_file(), 1, warnings).unwrap_or_default())
    }
}

pub(super) fn record_file(level: &LevelId) -> FileId {
    FileId::Own(Folder::Progress, format!("{}.ron", level.0))
}

impl Store {
    /// Returns the stored data, or the default. Anything that the player should know is added to `warnings`.
    pub fn load<T: PlayerData>(&self, warnings: &mut Vec<String>) -> T {
        // A failure to lock is ignored, so that a folder that can't be written can still be read.
        let _lock = self.exists(&T::main_file()).then(|| self.storage.lock(&T::main_file(), true));
        let mut data = T::before_files(self, warnings);
        for id in T::files(self) {
            if let Some(file) = self.read_or_warn(&id, T::VERSION, warnings) {
                *data.file_mut(&id) = file;
            }
        }
        data
    }

    /// Applies the changes to the file `id`, or to `fresh` if there is no such file. Returns the file's new
    /// contents.
    pub(super) fn update<T: PlayerData>(
        &self,
        id: &FileId,
        fresh: &T::File,
        changes: &[T::Change],
        warnings: &mut Vec<String>,
    ) -> io::Result<T::File> {
        let _lock = self.storage.lock(&T::main_file(), true)?;
        let mut file = self.read_versioned(id, T::VERSION, warnings)?.unwrap_or_else(|| fresh.clone());
        for change in changes {
            T::apply(&mut file, change.clone());
        }
        self.write_ron(id, &file)?;
        Ok(file)
    }
}

//! What the game remembers of a player, and the files that each part lies in: progress, settings, the diary of
//! dailies and the bookmark.
//!
//! Each is written as changes to what is stored *now*, so that another running copy's changes are kept.

use std::io;

use serde::{Serialize, de::DeserializeOwned};

use super::{FileId, Folder, Store};
use crate::profile::{
    Bookmark, BookmarkChange, Diary, FirstProgress, LevelId, Progress, Record, RecordChange, Settings,
};

pub trait PlayerData: Default + Send + Sync + 'static {
    /// What one file holds. It has a `version` field, which `Default` sets to [`Self::VERSION`].
    type File: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync;
    type Change: Clone + Send + Sync;

    const VERSION: u32;
    /// What a player calls it: "your progress".
    const NAME: &'static str;

    fn apply(file: &mut Self::File, change: Self::Change);

    /// Whether `new` leaves nothing of `old`, the change right before it, so that `old` need not be written.
    fn supersedes(_new: &Self::Change, _old: &Self::Change) -> bool {
        false
    }

    /// The id that running copies lock while they change any of the files.
    fn lock() -> FileId;

    fn files(store: &Store) -> Vec<FileId>;

    fn file_for(change: &Self::Change) -> FileId;

    fn file_mut(&mut self, id: &FileId) -> &mut Self::File;

    /// What there is before the files are read.
    fn before_files(_store: &Store, _warnings: &mut Vec<String>) -> Self {
        Self::default()
    }
}

/// [`PlayerData`] that is all in one file.
pub trait SingleFile:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    type Change: Clone + Send + Sync;

    const VERSION: u32;
    const NAME: &'static str;

    fn id() -> FileId;

    fn apply(&mut self, change: Self::Change);
}

impl<T: SingleFile> PlayerData for T {
    type File = Self;
    type Change = T::Change;

    const VERSION: u32 = T::VERSION;
    const NAME: &'static str = T::NAME;

    fn apply(file: &mut Self, change: T::Change) {
        SingleFile::apply(file, change);
    }

    fn lock() -> FileId {
        T::id()
    }

    fn files(_: &Store) -> Vec<FileId> {
        vec![T::id()]
    }

    fn file_for(_: &T::Change) -> FileId {
        T::id()
    }

    fn file_mut(&mut self, _: &FileId) -> &mut Self {
        self
    }
}

impl SingleFile for Bookmark {
    type Change = BookmarkChange;

    const VERSION: u32 = Self::VERSION;
    const NAME: &'static str = "your place";

    fn id() -> FileId {
        FileId::Own(Folder::Data, "bookmark.ron".into())
    }

    fn apply(&mut self, change: BookmarkChange) {
        Self::apply(self, change);
    }
}

impl SingleFile for Diary {
    /// The wins to add.
    type Change = Self;

    const VERSION: u32 = Self::VERSION;
    const NAME: &'static str = "your dailies";

    fn id() -> FileId {
        FileId::Own(Folder::Data, "daily.ron".into())
    }

    fn apply(&mut self, wins: Self) {
        self.merge(wins);
    }
}

impl SingleFile for Settings {
    /// The settings before and after.
    type Change = (Self, Self);

    const VERSION: u32 = Self::VERSION;
    const NAME: &'static str = "your settings";

    fn id() -> FileId {
        FileId::Own(Folder::Config, "settings.ron".into())
    }

    fn apply(&mut self, (old, new): (Self, Self)) {
        self.take_changes(&old, &new);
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

    fn lock() -> FileId {
        first_progress_file()
    }

    fn files(store: &Store) -> Vec<FileId> {
        let files = store.0.files_in(Folder::Progress).into_iter().flatten();
        files.filter(|file| *file == record_file(&LevelId(file.stem()))).collect()
    }

    fn file_for((level, _): &Self::Change) -> FileId {
        record_file(level)
    }

    fn file_mut(&mut self, id: &FileId) -> &mut Record {
        self.records.entry(LevelId(id.stem())).or_default()
    }

    /// The one file of version 1 is read, and never changed. A record moves out of it when it first changes.
    fn before_files(store: &Store, warnings: &mut Vec<String>) -> Self {
        Self::from(
            store.read_or_warn::<FirstProgress>(&first_progress_file(), 1, warnings).unwrap_or_default(),
        )
    }
}

pub(super) fn first_progress_file() -> FileId {
    FileId::Own(Folder::Data, "progress.ron".into())
}

pub(super) fn record_file(level: &LevelId) -> FileId {
    FileId::Own(Folder::Progress, format!("{}.ron", level.0))
}

impl Store {
    /// What is stored, or the default. Anything that the player should know is added to `warnings`.
    pub fn load<T: PlayerData>(&self, warnings: &mut Vec<String>) -> T {
        // Reading works without the lock, in a folder that can't be written.
        let _lock = self.exists(&T::lock()).then(|| self.0.lock(&T::lock(), true));
        let mut data = T::before_files(self, warnings);
        for id in T::files(self) {
            if let Some(file) = self.read_or_warn(&id, T::VERSION, warnings) {
                *data.file_mut(&id) = file;
            }
        }
        data
    }

    /// Makes the changes to the file `id`, or to `fresh` if there is no such file. Returns what it holds now.
    pub(super) fn update<T: PlayerData>(
        &self,
        id: &FileId,
        fresh: &T::File,
        changes: &[T::Change],
        warnings: &mut Vec<String>,
    ) -> io::Result<T::File> {
        let _lock = self.0.lock(&T::lock(), true)?;
        let mut file = self.read_versioned(id, T::VERSION, warnings)?.unwrap_or_else(|| fresh.clone());
        for change in changes {
            T::apply(&mut file, change.clone());
        }
        self.write_ron(id, &file)?;
        Ok(file)
    }
}

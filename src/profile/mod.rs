//! A player's own data on disk: progress, settings, levels, packs and drafts.

mod progress;
mod recovery;
mod settings;
mod store;
#[cfg(test)]
mod tests;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub use progress::{Change, LevelId, Progress, stars};
pub use recovery::{PackPlace, Recovered, RecoverySlot, Unsaved};
pub use settings::{ParDisplay, Settings};
pub use store::{Stored, load, update};

use crate::level::{
    Existing, Legend, Level, Pack, Reach, Source, file_stem_for, level_files, write_atomically,
};

#[derive(Clone, Debug)]
pub struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Levels,
    Packs,
    /// Work that is not a level yet.
    Drafts,
    Recovery,
    /// Levels and packs that were deleted.
    Trash,
}

impl Home {
    pub fn under(folder: &Path) -> Self {
        Self { config: folder.to_owned(), data: folder.to_owned() }
    }

    pub fn folder(&self, folder: Folder) -> PathBuf {
        self.data.join(format!("{folder:?}").to_lowercase())
    }

    pub fn files(&self, folder: Folder) -> Vec<PathBuf> {
        level_files(&self.folder(folder), Reach::Near).into_iter().flatten().collect()
    }

    /// Those that can be read.
    pub fn own_packs(&self) -> Vec<(PathBuf, Pack)> {
        let read = |file: &Path| Source::open(file).and_then(|source| source.pack(&Legend::default())).ok();
        self.files(Folder::Packs)
            .into_iter()
            .filter_map(|file| read(&file).map(|reading| (file, reading.content)))
            .collect()
    }

    /// Deletes one level, and keeps a copy in the trash. In a pack file, the others stay.
    pub fn trash_level(&self, file: &Path, index: Option<usize>, level: &Level) -> io::Result<PathBuf> {
        let Some(index) = index else { return self.trash(file) };
        let reading = Source::open(file).and_then(|source| source.pack(&Legend::default()));
        let mut reading = reading.map_err(|error| io::Error::other(error.message))?;
        if reading.content.levels.get(index) != Some(level) {
            return Err(io::Error::other("its file has changed meanwhile"));
        }
        if reading.content.levels.len() == 1 {
            return self.trash(file);
        }
        let kept = self.keep(Folder::Trash, level.name(), &level.sheet().to_ron(&[]))?;
        reading.content.levels.remove(index);
        reading.content.save(file, &reading.comments, Existing::Replace).map(|()| kept)
    }

    /// A path in `folder` that no file has yet, named after `name`.
    pub fn free_path(&self, folder: Folder, name: &str) -> PathBuf {
        let (folder, stem) = (self.folder(folder), file_stem_for(name));
        let numbered = (2..).map(|number| folder.join(format!("{stem}-{number}.ron")));
        let mut paths = std::iter::once(folder.join(format!("{stem}.ron"))).chain(numbered);
        paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }

    /// Moves a file of the player's into the trash folder.
    pub fn trash(&self, file: &Path) -> io::Result<PathBuf> {
        fs::create_dir_all(self.folder(Folder::Trash))?;
        let kept = self.free_path(Folder::Trash, &file.file_stem().unwrap_or_default().to_string_lossy());
        fs::rename(file, &kept).map(|()| kept)
    }

    /// Writes a new file, and never over another.
    pub fn keep(&self, folder: Folder, name: &str, text: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(self.folder(folder))?;
        let path = self.free_path(folder, name);
        write_atomically(&path, text.as_bytes(), Existing::Refuse).map(|()| path)
    }
}

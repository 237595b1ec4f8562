//! The desktop's [`Storage`]: files on disk.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use walkdir::{DirEntry, WalkDir};

use super::{FileId, FileLock, FileStamp, Folder, Storage, id::ExternalPath};
use crate::level::{IfExists, LevelError, ScanDepth, level_files, read_file, write_atomically};

#[derive(Clone, Debug)]
pub struct DiskStorage {
    config: PathBuf,
    data: PathBuf,
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

impl DiskStorage {
    pub fn new(config: &Path, data: &Path) -> Self {
        Self { config: absolute(config), data: absolute(data) }
    }

    pub fn path(&self, id: &FileId) -> PathBuf {
        let parts = match id {
            FileId::Own(Folder::Config, name) => self.config.join(name),
            FileId::Own(folder, name) => self.data.join(folder.name()).join(name),
            FileId::Outside(ExternalPath(path)) => return path.clone(),
        };
        // Joining an empty name leaves a slash at the end, which this removes.
        parts.components().collect()
    }

    pub fn id(&self, path: &Path) -> FileId {
        let path = absolute(path);
        let own = Folder::NAMED.into_iter().find_map(|folder| {
            let name = path.strip_prefix(self.data.join(folder.name())).ok()?.to_str()?;
            Some(FileId::Own(folder, name.to_owned()))
        });
        own.unwrap_or(FileId::outside(path))
    }

    /// Returns the path of `id`, and creates its folder if that is one of the game's own folders.
    fn create_parent(&self, id: &FileId) -> io::Result<PathBuf> {
        let path = self.path(id);
        if let (FileId::Own(..), Some(folder)) = (id, path.parent()) {
            fs::create_dir_all(folder)?;
        }
        Ok(path)
    }

    /// Opens for reading and writing, since Windows can't lock a file that is open only for appending.
    pub(super) fn open_lock_file(&self, id: &FileId) -> io::Result<File> {
        let path = self.create_parent(&id.with_extension("lock"))?;
        File::options().read(true).write(true).create(true).truncate(false).open(path)
    }
}

impl Storage for DiskStorage {
    fn read(&self, id: &FileId) -> io::Result<Vec<u8>> {
        match id {
            // Settings, progress and recovery copies may be larger than the limit on a level's file.
            FileId::Own(Folder::Config | Folder::Data | Folder::Progress | Folder::Recovery, _) => {
                fs::read(self.path(id))
            }
            _ => read_file(&self.path(id)),
        }
    }

    fn write(&self, id: &FileId, contents: &[u8], if_exists: IfExists) -> io::Result<()> {
        write_atomically(&self.create_parent(id)?, contents, if_exists)
    }

    fn remove(&self, id: &FileId) -> io::Result<()> {
        fs::remove_file(self.path(id))
    }

    fn stamp(&self, id: &FileId) -> Option<FileStamp> {
        let path = self.path(id);
        // A link that leads nowhere still takes up its name.
        let data = path.metadata().or_else(|_| path.symlink_metadata()).ok()?;
        let age = data.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(FileStamp {
            modified: age.unwrap_or_default().as_nanos(),
            bytes: data.len(),
            is_folder: data.is_dir(),
        })
    }

    fn list(&self, folder: &FileId) -> Vec<Result<FileId, LevelError>> {
        let files = level_files(&self.path(folder), ScanDepth::Near).into_iter();
        files.map(|file| file.map(|path| self.id(&path))).collect()
    }

    fn files_in(&self, folder: Folder) -> Vec<Result<FileId, LevelError>> {
        let root = self.path(&FileId::folder(folder));
        let unreadable =
            |path: &Path, cause: String| LevelError::unreadable(&path.display().to_string(), cause);
        // A folder is made only when something is first stored in it.
        if !root.is_dir() {
            let is_in_the_way = root.symlink_metadata().is_ok();
            return Vec::from_iter(
                is_in_the_way.then(|| Err(unreadable(&root, "it is not a folder".into()))),
            );
        }
        let is_hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries =
            WalkDir::new(&root).follow_links(true).into_iter().filter_entry(|entry| !is_hidden(entry));
        let files = entries.filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(self.id(entry.path()))),
            // A symbolic link back up the tree has no I/O error and hides no file, so `?` skips it.
            Err(error) => Some(Err(unreadable(error.path().unwrap_or(&root), error.io_error()?.to_string()))),
        });
        files.collect()
    }

    fn lock(&self, id: &FileId, wait: bool) -> io::Result<FileLock> {
        let file = self.open_lock_file(id)?;
        match if wait { file.lock() } else { file.try_lock().map_err(io::Error::from) } {
            // Where the file system has no locks, going without is better than saving nothing.
            Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
            _ => Ok(Box::new(file)),
        }
    }

    fn address(&self, id: &FileId) -> String {
        self.path(id).display().to_string()
    }

    /// Accepts the quotes that a file manager puts around a copied path, and `~` for the home folder.
    fn locate(&self, address: &str, beside: Option<&FileId>) -> FileId {
        let typed = Path::new(address.trim_matches('"'));
        let path = match (typed.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => typed.to_owned(),
        };
        let beside = beside.map(|id| self.path(id)).unwrap_or_default();
        self.id(&beside.parent().unwrap_or(&beside).join(path))
    }
}

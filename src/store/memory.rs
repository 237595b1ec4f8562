//! Storage in memory, for tests.

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind},
    sync::{Arc, Mutex, Weak},
};

use super::{FileId, FileLock, FileStamp, Folder, Storage};
use crate::level::{IfExists, LevelError};

#[derive(Default)]
pub struct MemoryStorage(Mutex<MemoryContents>);

#[derive(Default)]
struct MemoryContents {
    files: BTreeMap<FileId, (Vec<u8>, FileStamp)>,
    locks: BTreeMap<FileId, Weak<()>>,
    writes: u128,
    bytes_written: usize,
    reads: Vec<FileId>,
    /// What every write fails with, if writes fail.
    write_error: Option<ErrorKind>,
    panics_at_next_write: bool,
}

impl MemoryStorage {
    /// Makes every write fail, or with `None` work again. A full storage still accepts a write that makes a file
    /// smaller.
    pub fn fail_writes(&self, write_error: Option<ErrorKind>) {
        self.0.lock().unwrap().write_error = write_error;
    }

    pub fn panic_at_next_write(&self) {
        self.0.lock().unwrap().panics_at_next_write = true;
    }

    /// The size of all that has been written.
    pub fn bytes_written(&self) -> usize {
        self.0.lock().unwrap().bytes_written
    }

    /// The files that have been read since the last call.
    pub fn take_reads(&self) -> Vec<FileId> {
        std::mem::take(&mut self.0.lock().unwrap().reads)
    }
}

impl Storage for MemoryStorage {
    fn read(&self, id: &FileId) -> io::Result<Vec<u8>> {
        let mut contents = self.0.lock().unwrap();
        contents.reads.push(id.clone());
        contents.files.get(id).map(|(bytes, _)| bytes.clone()).ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, id: &FileId, bytes: &[u8], if_exists: IfExists) -> io::Result<()> {
        let mut contents = self.0.lock().unwrap();
        if std::mem::take(&mut contents.panics_at_next_write) {
            drop(contents);
            panic!("a test asked for this");
        }
        let shrinks = contents.files.get(id).is_some_and(|(old, _)| bytes.len() < old.len());
        if let Some(write_error) =
            contents.write_error.filter(|&write_error| write_error != ErrorKind::StorageFull || !shrinks)
        {
            return Err(write_error.into());
        }
        if if_exists == IfExists::Refuse && contents.files.contains_key(id) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        contents.writes += 1;
        contents.bytes_written += bytes.len();
        let stamp = FileStamp { modified: contents.writes, bytes: bytes.len() as u64, is_folder: false };
        contents.files.insert(id.clone(), (bytes.to_vec(), stamp));
        Ok(())
    }

    fn remove(&self, id: &FileId) -> io::Result<()> {
        self.0.lock().unwrap().files.remove(id).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn stamp(&self, id: &FileId) -> Option<FileStamp> {
        self.0.lock().unwrap().files.get(id).map(|&(_, stamp)| stamp)
    }

    fn list(&self, folder: &FileId) -> Vec<Result<FileId, LevelError>> {
        let is_inside = |id: &FileId| matches!(id, FileId::Own(own, _) if FileId::folder(*own) == *folder);
        let contents = self.0.lock().unwrap();
        contents.files.keys().filter(|id| *id == folder || is_inside(id)).cloned().map(Ok).collect()
    }

    fn files_in(&self, folder: Folder) -> Vec<Result<FileId, LevelError>> {
        self.list(&FileId::folder(folder))
    }

    fn lock(&self, id: &FileId, wait: bool) -> io::Result<FileLock> {
        let mut contents = self.0.lock().unwrap();
        while contents.locks.get(id).is_some_and(|holder| holder.strong_count() > 0) {
            if !wait {
                return Err(ErrorKind::WouldBlock.into());
            }
            drop(contents);
            std::thread::yield_now();
            contents = self.0.lock().unwrap();
        }
        let holder = Arc::new(());
        contents.locks.insert(id.clone(), Arc::downgrade(&holder));
        Ok(Box::new(holder))
    }

    fn address(&self, id: &FileId) -> String {
        match id {
            FileId::Own(folder, name) => format!("{}/{name}", folder.name()),
            FileId::Outside(_) => id.name(),
        }
    }

    fn locate(&self, address: &str, _beside: Option<&FileId>) -> FileId {
        let (folder, name) = address.split_once('/').unwrap_or(("", address));
        let folder = Folder::NAMED.into_iter().find(|own| own.name() == folder);
        FileId::Own(folder.unwrap_or(Folder::Data), name.to_owned())
    }
}

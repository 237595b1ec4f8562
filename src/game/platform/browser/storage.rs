//! Storage in the browser. The game's own folders are in `localStorage`, with a key for each file, so that tabs don't
//! erase each other's files. An external file is one that the player has chosen or dropped, or that the page downloads.

use std::io::{self, ErrorKind};

use wasm_bindgen::prelude::*;

use crate::{
    level::{IfExists, LevelError},
    store::{FileId, FileLock, FileStamp, Folder, Storage},
};

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    fn read(key: &str) -> Option<String>;
    /// Returns whether there was room.
    fn write(key: &str, text: &str) -> bool;
    fn remove(key: &str);
    fn modified(key: &str) -> Option<f64>;
    fn keys() -> Vec<String>;
    #[wasm_bindgen(js_name = acquireLock)]
    fn acquire_lock(key: &str);
    #[wasm_bindgen(js_name = isLockHeld)]
    fn is_lock_held(key: &str) -> bool;
    #[wasm_bindgen(js_name = releaseLock)]
    fn release_lock(key: &str);
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = fileContents)]
    fn file_contents(name: &str) -> Option<Vec<u8>>;
    fn download(name: &str, contents: &[u8]);
}

/// The folder name in the addresses of external files.
const EXTERNAL_FOLDER: &str = "Downloads";

pub struct LocalStorage;

/// A lock of the Web Locks API, by its key.
struct WebLock(String);

impl Drop for WebLock {
    fn drop(&mut self) {
        release_lock(&self.0);
    }
}

impl Storage for LocalStorage {
    fn read(&self, id: &FileId) -> io::Result<Vec<u8>> {
        let bytes = match id {
            FileId::Own(..) => read(&self.address(id)).map(String::into_bytes),
            FileId::Outside(_) => file_contents(&id.name()),
        };
        bytes.ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, id: &FileId, contents: &[u8], existing: IfExists) -> io::Result<()> {
        if existing == IfExists::Refuse && self.stamp(id).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        match id {
            FileId::Outside(_) => download(&id.name(), contents),
            FileId::Own(..)
                if write(&self.address(id), str::from_utf8(contents).map_err(io::Error::other)?) => {}
            FileId::Own(..) => return Err(ErrorKind::StorageFull.into()),
        }
        Ok(())
    }

    fn remove(&self, id: &FileId) -> io::Result<()> {
        remove(&self.address(id));
        Ok(())
    }

    fn stamp(&self, id: &FileId) -> Option<FileStamp> {
        let bytes = self.read(id).ok()?.len() as u64;
        Some(FileStamp {
            modified: modified(&self.address(id)).unwrap_or(0.0) as u128,
            bytes,
            is_folder: false,
        })
    }

    fn list(&self, folder: &FileId) -> Vec<Result<FileId, LevelError>> {
        let mut files = match folder {
            FileId::Own(folder, name) if name.is_empty() => {
                self.files_in(*folder).into_iter().flatten().collect()
            }
            file => Vec::from_iter(self.stamp(file).map(|_| file.clone())),
        };
        files.sort_by(|a, b| natord::compare_ignore_case(&a.name(), &b.name()));
        files.into_iter().map(Ok).collect()
    }

    fn files_in(&self, folder: Folder) -> Vec<Result<FileId, LevelError>> {
        keys().iter().map(|key| self.locate(key, None)).filter(|id| id.is_in(folder)).map(Ok).collect()
    }

    /// A lock with `wait` covers one read, change and write, which a tab does in one go, so nothing is locked. A lock
    /// without `wait` is held for longer, on a file of this tab's that no other tab tries to lock.
    fn lock(&self, id: &FileId, wait: bool) -> io::Result<FileLock> {
        if wait {
            return Ok(Box::new(()));
        }
        acquire_lock(&self.address(id));
        Ok(Box::new(WebLock(self.address(id))))
    }

    fn is_locked(&self, id: &FileId) -> bool {
        is_lock_held(&self.address(id))
    }

    /// Players' data is stored under these addresses, so their form never changes.
    fn address(&self, id: &FileId) -> String {
        match id {
            FileId::Own(Folder::Config | Folder::Data, name) => name.clone(),
            FileId::Own(folder, name) => format!("{}/{name}", folder.name()),
            FileId::Outside(_) => format!("{EXTERNAL_FOLDER}/{}", id.name()),
        }
    }

    fn locate(&self, address: &str, beside: Option<&FileId>) -> FileId {
        let (folder, name) = match (address.rsplit_once('/'), beside) {
            (Some((folder, name)), _) => (Folder::NAMED.into_iter().find(|own| own.name() == folder), name),
            (None, Some(FileId::Own(folder, _))) => (Some(*folder), address),
            (None, _) => (None, address),
        };
        folder.map_or_else(|| FileId::outside(name), |folder| FileId::Own(folder, name.into()))
    }
}

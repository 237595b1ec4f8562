//! Storage in the browser. The game's own folders lie in `localStorage`, a key for each file, so that tabs don't
//! erase each other. Outside them lie the files that the player has handed to the page, and what it downloads.

use std::io::{self, ErrorKind};

use wasm_bindgen::prelude::*;

use crate::{
    level::{Existing, LevelError},
    store::{Folder, Id, Lock, Stamp, Storage},
};

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    fn read(key: &str) -> Option<String>;
    /// Returns whether there was room.
    fn write(key: &str, text: &str) -> bool;
    fn remove(key: &str);
    fn modified(key: &str) -> Option<f64>;
    fn keys() -> Vec<String>;
    fn hold(key: &str);
    #[wasm_bindgen(js_name = isHeld)]
    fn is_held(key: &str) -> bool;
    fn release(key: &str);
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    fn contents(name: &str) -> Option<Vec<u8>>;
    fn download(name: &str, contents: &[u8]);
}

/// What the addresses outside the game's folders begin with.
const OUTSIDE: &str = "Downloads";

pub struct Local;

struct Held(String);

impl Drop for Held {
    fn drop(&mut self) {
        release(&self.0);
    }
}

impl Storage for Local {
    fn read(&self, id: &Id) -> io::Result<Vec<u8>> {
        let bytes = match id {
            Id::Own(..) => read(&self.address(id)).map(String::into_bytes),
            Id::Outside(_) => contents(&id.name()),
        };
        bytes.ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, id: &Id, contents: &[u8], existing: Existing) -> io::Result<()> {
        if existing == Existing::Refuse && self.stamp(id).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        match id {
            Id::Outside(_) => download(&id.name(), contents),
            Id::Own(..) if write(&self.address(id), str::from_utf8(contents).map_err(io::Error::other)?) => {}
            Id::Own(..) => return Err(ErrorKind::StorageFull.into()),
        }
        Ok(())
    }

    fn remove(&self, id: &Id) -> io::Result<()> {
        remove(&self.address(id));
        Ok(())
    }

    fn stamp(&self, id: &Id) -> Option<Stamp> {
        let bytes = self.read(id).ok()?.len() as u64;
        Some(Stamp { modified: modified(&self.address(id)).unwrap_or(0.0) as u128, bytes, is_folder: false })
    }

    fn list(&self, folder: &Id) -> Vec<Result<Id, LevelError>> {
        let mut files = match folder {
            Id::Own(folder, name) if name.is_empty() => {
                self.files_in(*folder).into_iter().flatten().collect()
            }
            file => Vec::from_iter(self.stamp(file).map(|_| file.clone())),
        };
        files.sort_by(|a, b| natord::compare_ignore_case(&a.name(), &b.name()));
        files.into_iter().map(Ok).collect()
    }

    fn files_in(&self, folder: Folder) -> Vec<Result<Id, LevelError>> {
        keys().iter().map(|key| self.locate(key, None)).filter(|id| id.is_in(folder)).map(Ok).collect()
    }

    /// A tab reads, changes and writes in one go, so it has nothing to wait for. The locks that it holds for longer
    /// are on its own files, which no other tab asks for.
    fn lock(&self, id: &Id, wait: bool) -> io::Result<Lock> {
        if wait {
            return Ok(Box::new(()));
        }
        hold(&self.address(id));
        Ok(Box::new(Held(self.address(id))))
    }

    fn is_locked(&self, id: &Id) -> bool {
        is_held(&self.address(id))
    }

    /// Players' data is stored under these, so they never change.
    fn address(&self, id: &Id) -> String {
        match id {
            Id::Own(Folder::Config | Folder::Data, name) => name.clone(),
            Id::Own(folder, name) => format!("{}/{name}", folder.name()),
            Id::Outside(_) => format!("{OUTSIDE}/{}", id.name()),
        }
    }

    fn locate(&self, address: &str, beside: Option<&Id>) -> Id {
        let (folder, name) = match (address.rsplit_once('/'), beside) {
            (Some((folder, name)), _) => (Folder::NAMED.into_iter().find(|own| own.name() == folder), name),
            (None, Some(Id::Own(folder, _))) => (Some(*folder), address),
            (None, _) => (None, address),
        };
        folder.map_or_else(|| Id::outside(name), |folder| Id::Own(folder, name.into()))
    }
}

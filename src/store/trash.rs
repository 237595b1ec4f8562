//! The trash, which keeps a copy of whatever is deleted or replaced, and the [`Undo`] that such a change returns.

use std::io;

use super::{FileId, Folder, LevelDocument, Store};
use crate::{
    level::{Form, IfExists, Legend, Pack, ParsedFile, RawLevel, SourceText},
    words::count,
};

/// Whether a deletion leaves a copy in the trash. `None` is for when the storage is too full for a copy.
#[derive(Clone, Copy, PartialEq)]
pub enum Backup {
    InTrash,
    None,
}

/// All that [`Store::undo`] needs to reverse one change, even without a copy in the trash.
#[derive(Clone, PartialEq)]
pub struct Undo {
    pub(super) reversal: Reversal,
    /// The copy in the trash with its contents, which is removed once the change is reversed.
    pub(super) copy: Option<(FileId, Vec<u8>)>,
}

/// The change that an [`Undo`] reverses.
#[derive(Clone, PartialEq)]
pub(super) enum Reversal {
    /// Nothing has changed but the trash.
    None,
    Deleted {
        id: FileId,
        contents: Vec<u8>,
    },
    Replaced {
        id: FileId,
        contents: Vec<u8>,
    },
    PackChanged {
        id: FileId,
        before: Pack,
        after: Pack,
    },
}

/// A file in the trash.
#[derive(Clone, PartialEq)]
pub struct Trashed {
    pub id: FileId,
    pub name: String,
    /// A description, such as "Pack of 3 levels".
    pub kind: String,
    /// The folder that the file is restored to.
    pub folder: Folder,
    /// Tells this file from a later file of the same name.
    modified: Option<u128>,
}

impl Store {
    /// Writes over a file, whose old contents go to the trash.
    pub(super) fn replace(&self, id: &FileId, new: &[u8]) -> io::Result<Undo> {
        let contents = self.storage.read(id)?;
        self.with_backup(&id.stem(), contents.clone(), Backup::InTrash, || {
            self.storage
                .write(id, new, IfExists::Replace)
                .map(|()| Reversal::Replaced { id: id.clone(), contents })
        })
    }

    /// Keeps a copy of a draft that is being given up.
    pub fn trash_draft(&self, document: &LevelDocument) -> io::Result<Undo> {
        self.trash_copy(&document.raw.details.name, document.to_ron().into())
    }

    /// Keeps a copy of something that is about to be lost.
    pub fn trash_copy(&self, name: &str, contents: Vec<u8>) -> io::Result<Undo> {
        self.with_backup(name, contents, Backup::InTrash, || Ok(Reversal::None))
    }

    /// Copies `contents` to the trash if `backup` says so, and then runs `change`. The copy is removed if the change
    /// fails.
    pub(super) fn with_backup(
        &self,
        name: &str,
        contents: Vec<u8>,
        backup: Backup,
        change: impl FnOnce() -> io::Result<Reversal>,
    ) -> io::Result<Undo> {
        let copy = match backup {
            Backup::InTrash => Some((self.create(Folder::Trash, name, &contents)?, contents)),
            Backup::None => None,
        };
        let reversal = change();
        if let (Err(_), Some((id, contents))) = (&reversal, &copy) {
            self.remove_if_unchanged(id, contents);
        }
        Ok(Undo { reversal: reversal?, copy })
    }

    /// The files in the trash, newest first.
    pub fn trashed(&self) -> Vec<Trashed> {
        let files = self.storage.files_in(Folder::Trash).into_iter().flatten();
        let mut trashed: Vec<Trashed> = files.map(|id| self.describe_trashed(id)).collect();
        trashed.sort_by_key(|trashed| std::cmp::Reverse(trashed.modified));
        trashed
    }

    fn describe_trashed(&self, id: FileId) -> Trashed {
        let described = self.source(&id).ok().and_then(|source| describe(&source));
        let (name, kind, folder) = described.unwrap_or((String::new(), "File".into(), Folder::Drafts));
        let name = if name.trim().is_empty() { id.stem() } else { name };
        Trashed { modified: self.modified(&id), id, name, kind, folder }
    }

    pub fn restore(&self, trashed: &Trashed) -> io::Result<FileId> {
        let contents = self.storage.read(&trashed.id)?;
        let restored = self.create(trashed.folder, &trashed.name, &contents)?;
        self.remove_if_unchanged(&trashed.id, &contents);
        Ok(restored)
    }

    /// Removes the `listed` files for good. Anything else in the trash stays, since the player has not seen it
    /// listed.
    pub fn purge(&self, listed: &[Trashed]) -> io::Result<()> {
        let mut still_there = self.trashed().into_iter().filter(|trashed| listed.contains(trashed));
        still_there.try_for_each(|trashed| self.storage.remove(&trashed.id))
    }
}

/// The `name`, `kind` and `folder` of a [`Trashed`] file. `None` unless `source` is a pack, a level or a draft.
fn describe(source: &SourceText) -> Option<(String, String, Folder)> {
    let (kind, folder) = match source.pack(&Legend::default()) {
        Ok(ParsedFile { content: pack, form: Form::Pack, .. }) => {
            return Some((
                pack.name,
                format!("Pack of {}", count(pack.levels.len(), "level")),
                Folder::Packs,
            ));
        }
        Ok(_) => ("Level", Folder::Levels),
        Err(_) => ("Draft", Folder::Drafts),
    };
    let RawLevel { details, tiles } = source.raw_level(&Legend::default()).ok()?.content;
    Some((details.name, format!("{kind}, {} × {}", tiles.width(), tiles.height()), folder))
}

//! Deleting and replacing, and the two ways back: an [`Undo`] at once, and a copy in the trash for later.

use std::io;

use super::{FileId, Folder, LevelDocument, LevelFile, RecoveredDraft, Store};
use crate::{
    level::{Form, IfExists, Legend, Level, Pack},
    words::count,
};

/// Something to delete.
#[derive(Clone, PartialEq)]
pub enum Deletion {
    /// In a pack file, the other levels stay.
    Level(LevelFile, Level),
    Pack(FileId),
    Orphan(RecoveredDraft),
}

/// Whether a deletion leaves a copy in the trash. Full storage has no room for one.
#[derive(Clone, Copy, PartialEq)]
pub enum Backup {
    InTrash,
    None,
}

/// All that it takes to reverse one change. It needs no copy in the trash.
#[derive(Clone, PartialEq)]
pub struct Undo {
    reversal: Reversal,
    /// The copy in the trash with its contents, which is removed once the change is reversed.
    copy: Option<(FileId, Vec<u8>)>,
}

#[derive(Clone, PartialEq)]
enum Reversal {
    /// Nothing else that is stored has changed.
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
    /// "Pack of 3 levels"
    pub kind: String,
    /// Where it is restored to.
    pub folder: Folder,
    /// Tells it from a later file of the same name.
    modified: Option<u128>,
}

impl Undo {
    pub(super) fn of_pack(id: FileId, before: Pack, after: Pack) -> Self {
        Self { reversal: Reversal::PackChanged { id, before, after }, copy: None }
    }
}

impl Store {
    /// If it fails, nothing has been deleted.
    pub fn delete(&self, deletion: &Deletion, backup: Backup) -> io::Result<Undo> {
        match deletion {
            Deletion::Level(LevelFile { id, index: Some(index), .. }, level) => {
                self.delete_from_pack(id, *index, level, backup)
            }
            Deletion::Level(LevelFile { id, index: None, .. }, _) | Deletion::Pack(id) => {
                self.delete_file(id, backup)
            }
            Deletion::Orphan(RecoveredDraft { id, document }) => {
                let contents = self.0.read(id)?;
                self.with_backup(&document.sheet.details.name, document.to_ron().into(), backup, || {
                    self.drop_orphan(id).map(|()| Reversal::Deleted { id: id.clone(), contents })
                })
            }
        }
    }

    fn delete_file(&self, id: &FileId, backup: Backup) -> io::Result<Undo> {
        let contents = self.0.read(id)?;
        self.with_backup(&id.stem(), contents.clone(), backup, || {
            self.0.remove(id).map(|()| Reversal::Deleted { id: id.clone(), contents })
        })
    }

    fn delete_from_pack(&self, id: &FileId, index: usize, level: &Level, backup: Backup) -> io::Result<Undo> {
        if self.pack(id)?.content.levels == [level.clone()] && !id.is_in(Folder::Packs) {
            return self.delete_file(id, backup);
        }
        self.with_backup(level.name(), level.sheet().to_ron(&[]).into(), backup, || {
            let undo = self.change_pack(id, |pack| {
                if pack.levels.get(index) == Some(level) {
                    pack.levels.remove(index);
                }
            })?;
            undo.map(|undo| undo.reversal).ok_or_else(|| io::Error::other("its file has changed meanwhile"))
        })
    }

    /// Writes over a file, whose old contents go to the trash.
    pub(super) fn replace(&self, id: &FileId, new: &[u8]) -> io::Result<Undo> {
        let contents = self.0.read(id)?;
        self.with_backup(&id.stem(), contents.clone(), Backup::InTrash, || {
            self.0.write(id, new, IfExists::Replace).map(|()| Reversal::Replaced { id: id.clone(), contents })
        })
    }

    /// Keeps a copy of a draft that is being given up.
    pub fn trash_draft(&self, document: &LevelDocument) -> io::Result<Undo> {
        self.trash_copy(&document.sheet.details.name, document.to_ron().into())
    }

    /// Keeps a copy of something that is about to be lost.
    pub fn trash_copy(&self, name: &str, contents: Vec<u8>) -> io::Result<Undo> {
        self.with_backup(name, contents, Backup::InTrash, || Ok(Reversal::None))
    }

    /// Writes the copy first, and takes it away again if the change fails.
    fn with_backup(
        &self,
        name: &str,
        contents: Vec<u8>,
        backup: Backup,
        change: impl FnOnce() -> io::Result<Reversal>,
    ) -> io::Result<Undo> {
        let copy = match backup {
            Backup::InTrash => Some((self.keep(Folder::Trash, name, &contents)?, contents)),
            Backup::None => None,
        };
        let reversal = change();
        if let (Err(_), Some((id, contents))) = (&reversal, &copy) {
            self.remove_if_unchanged(id, contents);
        }
        Ok(Undo { reversal: reversal?, copy })
    }

    /// Whatever has been stored since is kept: beside what comes back, or in the trash.
    pub fn undo(&self, undo: &Undo) -> io::Result<()> {
        match &undo.reversal {
            Reversal::None => {}
            Reversal::Replaced { id, contents } if self.exists(id) => {
                self.replace(id, contents)?;
            }
            Reversal::Deleted { id, contents } | Reversal::Replaced { id, contents } => {
                if !self.0.read(id).is_ok_and(|now| now == *contents) {
                    self.0.write(&self.free_id_like(id), contents, IfExists::Refuse)?;
                }
            }
            Reversal::PackChanged { id, before, after } => {
                let mut dropped = Ok(());
                self.change_pack(id, |pack| {
                    let mut reverted = pack.clone();
                    reverted.revert(before, after);
                    dropped = self.trash_dropped(pack, &reverted);
                    if dropped.is_ok() {
                        *pack = reverted;
                    }
                })?;
                dropped?;
            }
        }
        if let Some((id, contents)) = &undo.copy {
            self.remove_if_unchanged(id, contents);
        }
        Ok(())
    }

    /// Keeps a copy of each maze that `old` has and `new` lacks, since its source may be gone by now.
    fn trash_dropped(&self, old: &Pack, new: &Pack) -> io::Result<()> {
        for level in old.levels.iter().filter(|old| new.levels.iter().all(|new| new.maze != old.maze)) {
            self.keep(Folder::Trash, level.name(), level.sheet().to_ron(&[]))?;
        }
        Ok(())
    }

    /// Newest first.
    pub fn trashed(&self) -> Vec<Trashed> {
        let files = self.0.files_in(Folder::Trash).into_iter().flatten();
        let mut trashed: Vec<Trashed> = files.map(|id| self.describe_trashed(id)).collect();
        trashed.sort_by_key(|trashed| std::cmp::Reverse(trashed.modified));
        trashed
    }

    fn describe_trashed(&self, id: FileId) -> Trashed {
        let source = self.source(&id);
        let legend = Legend::default();
        let (name, kind, folder) =
            match source.as_ref().map(|source| (source.pack(&legend), source.sheet(&legend))) {
                Ok((Ok(reading), _)) if reading.form == Form::Pack => {
                    let kind = format!("Pack of {}", count(reading.content.levels.len(), "level"));
                    (reading.content.name, kind, Folder::Packs)
                }
                Ok((level, Ok(reading))) => {
                    let tiles = &reading.content.tiles;
                    let (kind, folder) =
                        if level.is_ok() { ("Level", Folder::Levels) } else { ("Draft", Folder::Drafts) };
                    (
                        reading.content.details.name,
                        format!("{kind}, {} × {}", tiles.width(), tiles.height()),
                        folder,
                    )
                }
                Ok((_, Err(_))) | Err(_) => (String::new(), "File".into(), Folder::Drafts),
            };
        let name = if name.trim().is_empty() { id.stem() } else { name };
        Trashed { modified: self.modified(&id), id, name, kind, folder }
    }

    pub fn restore(&self, trashed: &Trashed) -> io::Result<FileId> {
        let contents = self.0.read(&trashed.id)?;
        let restored = self.keep(trashed.folder, &trashed.name, &contents)?;
        self.remove_if_unchanged(&trashed.id, &contents);
        Ok(restored)
    }

    /// Removes these for good. Anything else in the trash stays, since the player has not seen it listed.
    pub fn purge(&self, listed: &[Trashed]) -> io::Result<()> {
        let mut still_there = self.trashed().into_iter().filter(|trashed| listed.contains(trashed));
        still_there.try_for_each(|trashed| self.0.remove(&trashed.id))
    }
}

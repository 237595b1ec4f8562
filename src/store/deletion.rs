//! Deleting a level, a pack or a recovered draft, and undoing any change that returned an [`Undo`].

use std::io;

use super::{Backup, FileId, Folder, LevelFile, RecoveredDraft, Store, Undo, trash::Reversal};
use crate::level::{IfExists, Level, Pack};

/// Something to delete.
#[derive(Clone, PartialEq)]
pub enum Deletion {
    /// A level. If its file is a pack, the other levels stay.
    Level(LevelFile, Level),
    Pack(FileId),
    Recovered(RecoveredDraft),
}

impl Store {
    /// If this fails, nothing has been deleted.
    pub fn delete(&self, deletion: &Deletion, backup: Backup) -> io::Result<Undo> {
        match deletion {
            Deletion::Level(LevelFile { id, index: Some(index), .. }, level) => {
                self.delete_from_pack(id, *index, level, backup)
            }
            Deletion::Level(LevelFile { id, index: None, .. }, _) | Deletion::Pack(id) => {
                self.delete_file(id, backup)
            }
            Deletion::Recovered(RecoveredDraft { id, document }) => {
                let contents = self.storage.read(id)?;
                self.with_backup(&document.raw.details.name, document.to_ron().into(), backup, || {
                    self.remove_recovery_copy(id).map(|()| Reversal::Deleted { id: id.clone(), contents })
                })
            }
        }
    }

    fn delete_file(&self, id: &FileId, backup: Backup) -> io::Result<Undo> {
        let contents = self.storage.read(id)?;
        self.with_backup(&id.stem(), contents.clone(), backup, || {
            self.storage.remove(id).map(|()| Reversal::Deleted { id: id.clone(), contents })
        })
    }

    fn delete_from_pack(&self, id: &FileId, index: usize, level: &Level, backup: Backup) -> io::Result<Undo> {
        if self.pack(id)?.content.levels == [level.clone()] && !id.is_in(Folder::Packs) {
            return self.delete_file(id, backup);
        }
        self.with_backup(level.name(), level.to_raw().to_ron(&[]).into(), backup, || {
            let undo = self.change_pack(id, |pack| {
                if pack.levels.get(index) == Some(level) {
                    pack.levels.remove(index);
                }
            })?;
            undo.map(|undo| undo.reversal).ok_or_else(|| io::Error::other("its file has changed meanwhile"))
        })
    }

    /// Reverses a change. Anything stored since is kept, either beside the restored file or in the trash.
    pub fn undo(&self, undo: &Undo) -> io::Result<()> {
        match &undo.reversal {
            Reversal::None => {}
            Reversal::Replaced { id, contents } if self.exists(id) => {
                self.replace(id, contents)?;
            }
            Reversal::Deleted { id, contents } | Reversal::Replaced { id, contents } => {
                if !self.storage.read(id).is_ok_and(|now| now == *contents) {
                    self.storage.write(&self.free_id_like(id), contents, IfExists::Refuse)?;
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

    /// Copies to the trash each level whose maze `old` has and `new` lacks, since the level may exist nowhere else
    /// by now.
    fn trash_dropped(&self, old: &Pack, new: &Pack) -> io::Result<()> {
        for level in old.levels.iter().filter(|old| new.levels.iter().all(|new| new.maze != old.maze)) {
            self.create(Folder::Trash, level.name(), level.to_raw().to_ron(&[]))?;
        }
        Ok(())
    }
}

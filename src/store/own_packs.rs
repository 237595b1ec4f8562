//! The player's own packs: creating, changing, exporting and importing them.

use std::io;

use super::{FileId, Folder, PackPlace, Store, Undo, trash::Reversal};
use crate::level::{IfExists, Legend, Level, Pack, ParsedFile, SourceText};

/// The result of [`Store::import_pack`].
pub enum PackImport {
    /// The pack is stored in this file, or was already.
    Kept(FileId),
    /// This other pack of the player's has the same name and author. Nothing was stored.
    NameTaken(FileId, Pack),
}

impl Store {
    pub fn pack(&self, id: &FileId) -> io::Result<ParsedFile<Pack>> {
        let parsed = self.source(id).and_then(|source| source.pack(&Legend::default()));
        parsed.map_err(|error| io::Error::other(error.message))
    }

    /// Like [`Self::pack`], but refuses a file that would lose something by being written again.
    fn changeable_pack(&self, id: &FileId) -> io::Result<ParsedFile<Pack>> {
        match self.source(id).ok().as_ref().and_then(SourceText::why_read_only) {
            Some(why) => Err(io::Error::other(format!(
                "the pack's file is never rewritten, since {why}. Opening that file makes a copy that can be changed"
            ))),
            None => self.pack(id),
        }
    }

    pub fn new_pack(&self, pack: &Pack) -> io::Result<FileId> {
        self.create(Folder::Packs, &pack.name, pack.checked_ron(&[])?)
    }

    /// Applies `change` to the pack as it is stored now. Returns an [`Undo`] if the pack changed.
    pub fn change_pack(&self, id: &FileId, change: impl FnOnce(&mut Pack)) -> io::Result<Option<Undo>> {
        let _lock = self.storage.lock(&FileId::Own(Folder::Data, Folder::Packs.name().into()), true)?;
        let ParsedFile { content: before, comments, .. } = self.changeable_pack(id)?;
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(None);
        }
        self.storage.write(id, after.checked_ron(&comments)?.as_bytes(), IfExists::Replace)?;
        Ok(Some(Undo { reversal: Reversal::PackChanged { id: id.clone(), before, after }, copy: None }))
    }

    /// Replaces the level at `place`, and returns the level's place and the pack's name. If the pack has changed at
    /// that place meanwhile, the level is added at the end, and nothing is replaced.
    pub fn save_in_pack(&self, place: &PackPlace, level: &Level) -> io::Result<(PackPlace, String)> {
        let mut index = place.index;
        let mut name = String::new();
        self.change_pack(&place.pack, |pack| {
            name.clone_from(&pack.name);
            match pack.levels.get_mut(index) {
                Some(old) if old.to_raw().to_ron(&[]) == place.known => *old = level.clone(),
                _ => {
                    index = pack.levels.len();
                    pack.levels.push(level.clone());
                }
            }
        })?;
        Ok((PackPlace::new(place.pack.clone(), index, level), name))
    }

    /// The pack as the text of one file.
    pub fn export_pack(&self, id: &FileId) -> io::Result<String> {
        self.pack(id).and_then(|parsed| parsed.content.checked_ron(&parsed.comments))
    }

    /// Copies a pack among the player's own, unless it is there already, or another pack has its name and author.
    pub fn import_pack(&self, pack: &Pack) -> io::Result<PackImport> {
        let own = self.own_packs();
        if let Some((id, _)) = own.iter().find(|(_, own)| own.is_copy_of(pack)) {
            return Ok(PackImport::Kept(id.clone()));
        }
        match own.into_iter().find(|(_, own)| own.name == pack.name && own.author == pack.author) {
            Some((id, own)) => Ok(PackImport::NameTaken(id, own)),
            None => self.new_pack(pack).map(PackImport::Kept),
        }
    }

    /// Imports a pack over the pack `old`, which goes to the trash.
    pub fn import_pack_replacing(&self, pack: &Pack, old: &FileId) -> io::Result<Undo> {
        self.replace(old, pack.checked_ron(&[])?.as_bytes())
    }

    /// Imports a pack with the first free number after its name: "Gift (2)".
    pub fn import_pack_renamed(&self, pack: &Pack) -> io::Result<FileId> {
        let own = self.own_packs();
        let mut names = (2..).map(|number| format!("{} ({number})", pack.name));
        let name = names.find(|name| own.iter().all(|(_, own)| own.name != *name)).unwrap_or_default();
        self.new_pack(&Pack { name, ..pack.clone() })
    }

    fn own_packs(&self) -> Vec<(FileId, Pack)> {
        let read = |id: FileId| self.changeable_pack(&id).ok().map(|parsed| (id, parsed.content));
        self.list(Folder::Packs).into_iter().filter_map(read).collect()
    }
}

//! The player's own packs: making, changing and exporting them, and taking in a friend's.

use std::io;

use super::{FileId, Folder, Store, Undo};
use crate::level::{IfExists, Legend, Level, Pack, ParsedFile, SourceText};

/// A level's place in a pack file.
#[derive(Clone, Debug, PartialEq)]
pub struct PackPlace {
    pub pack: FileId,
    pub index: usize,
    /// The level that was there, as RON, by which to tell that it still is.
    pub(super) known: String,
}

impl PackPlace {
    pub fn new(pack: FileId, index: usize, level: &Level) -> Self {
        Self { pack, index, known: level.sheet().to_ron(&[]) }
    }
}

/// What became of a pack that was opened.
pub enum PackImport {
    Kept(FileId),
    /// One of the player's own has its name and author, and differs. Nothing was stored.
    HasNamesake(FileId, Pack),
}

impl Store {
    pub fn pack(&self, id: &FileId) -> io::Result<ParsedFile<Pack>> {
        let reading = self.source(id).and_then(|source| source.pack(&Legend::default()));
        reading.map_err(|error| io::Error::other(error.message))
    }

    /// Like [`Self::pack`], but it refuses a file that would lose something by being written again.
    fn changeable_pack(&self, id: &FileId) -> io::Result<ParsedFile<Pack>> {
        match self.source(id).ok().as_ref().and_then(SourceText::why_read_only) {
            Some(why) => Err(io::Error::other(format!(
                "the pack's file is never rewritten, since {why}. Opening that file makes a copy that can be changed"
            ))),
            None => self.pack(id),
        }
    }

    pub fn new_pack(&self, pack: &Pack) -> io::Result<FileId> {
        self.keep(Folder::Packs, &pack.name, pack.checked_ron(&[])?)
    }

    /// Changes the pack as it is stored now. Returns the way back, if that made a difference.
    pub fn change_pack(&self, id: &FileId, change: impl FnOnce(&mut Pack)) -> io::Result<Option<Undo>> {
        let _lock = self.0.lock(&FileId::Own(Folder::Data, Folder::Packs.name().into()), true)?;
        let ParsedFile { content: before, comments, .. } = self.changeable_pack(id)?;
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(None);
        }
        self.0.write(id, after.checked_ron(&comments)?.as_bytes(), IfExists::Replace)?;
        Ok(Some(Undo::of_pack(id.clone(), before, after)))
    }

    /// Returns the level's place and the pack's name. If that place has changed meanwhile, the level is
    /// added at the end, and nothing is replaced.
    pub fn save_in_pack(&self, place: &PackPlace, level: &Level) -> io::Result<(PackPlace, String)> {
        let mut index = place.index;
        let mut name = String::new();
        self.change_pack(&place.pack, |pack| {
            name.clone_from(&pack.name);
            match pack.levels.get_mut(index) {
                Some(old) if old.sheet().to_ron(&[]) == place.known => *old = level.clone(),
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
        self.pack(id).and_then(|reading| reading.content.checked_ron(&reading.comments))
    }

    /// Copies a pack among the player's own, unless it is there already.
    pub fn adopt(&self, pack: &Pack) -> io::Result<PackImport> {
        let own = self.own_packs();
        if let Some((id, _)) = own.iter().find(|(_, own)| own.is_copy_of(pack)) {
            return Ok(PackImport::Kept(id.clone()));
        }
        match own.into_iter().find(|(_, own)| own.name == pack.name && own.author == pack.author) {
            Some((id, own)) => Ok(PackImport::HasNamesake(id, own)),
            None => self.new_pack(pack).map(PackImport::Kept),
        }
    }

    /// The old one goes to the trash.
    pub fn adopt_in_place_of(&self, pack: &Pack, old: &FileId) -> io::Result<Undo> {
        self.replace(old, pack.checked_ron(&[])?.as_bytes())
    }

    /// With the first number that tells it from the others: "Gift (2)".
    pub fn adopt_beside(&self, pack: &Pack) -> io::Result<FileId> {
        let own = self.own_packs();
        let mut names = (2..).map(|number| format!("{} ({number})", pack.name));
        let name = names.find(|name| own.iter().all(|(_, own)| own.name != *name)).unwrap_or_default();
        self.new_pack(&Pack { name, ..pack.clone() })
    }

    fn own_packs(&self) -> Vec<(FileId, Pack)> {
        let read = |id: FileId| self.changeable_pack(&id).ok().map(|reading| (id, reading.content));
        self.list(Folder::Packs).into_iter().filter_map(read).collect()
    }
}

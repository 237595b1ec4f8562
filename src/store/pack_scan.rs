//! Loading folders and pack files as packs. A pack is read again only when its files have changed.

use super::{FileId, FileStamp, Folder, Store};
use crate::level::{Form, Legend, Level, LevelError, MAIN_PACKS};

/// Identifies a pack among all that the game lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PackId {
    /// A pack that comes with the game, by its index.
    Campaign(usize),
    /// The levels that were pasted or came by a link, until they are finished.
    Unfinished,
    MyLevels,
    /// A pack file in the player's own folder, which the game may change.
    Own(FileId),
    /// A folder or file that the player has opened as a pack where it lies, and that is not copied among their own.
    Elsewhere(FileId),
}

impl PackId {
    /// Whether this is a campaign pack that is not optional.
    pub fn is_main(&self) -> bool {
        matches!(self, Self::Campaign(index) if *index < MAIN_PACKS)
    }

    /// The pack's index in the campaign.
    pub fn number(&self) -> Option<usize> {
        if let Self::Campaign(index) = self { Some(*index) } else { None }
    }
}

/// Where a level was read from, to read it again or to edit it.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelFile {
    pub id: FileId,
    /// The level's index, if the file is a pack.
    pub index: Option<usize>,
    pub legend: Legend,
    /// What was guessed in reading the file, if the player has not been told yet.
    pub guesses: Option<String>,
}

/// The files of a pack, with the stamps (time and size) that they had when the pack was read.
#[derive(Clone, Default, PartialEq)]
pub struct PackStamps(Vec<Result<(FileId, Option<FileStamp>), LevelError>>);

/// A pack as it was read from a folder or a file.
pub struct StoredPack {
    pub id: PackId,
    pub name: String,
    /// Empty if the pack names no author.
    pub author: String,
    pub levels: Vec<(Level, LevelFile)>,
    /// An error for each file that should be in the pack, but can't be read.
    pub errors: Vec<LevelError>,
    pub stamps: PackStamps,
}

/// The result of [`Store::rescan`].
pub struct Rescan {
    /// All packs that exist now, in order, except the campaign's.
    pub present: Vec<PackId>,
    pub changed: Vec<StoredPack>,
}

impl Store {
    /// Reads the folder or file `from` as the pack `id`.
    pub fn load_pack(&self, id: PackId, from: &FileId, legend: &Legend) -> StoredPack {
        self.read_pack_files(id, from, legend, self.stamps(from))
    }

    /// Lists My levels, the player's packs and `elsewhere`, and reads the packs whose stamps differ from `known`.
    pub fn rescan(&self, known: &[(PackId, PackStamps)], elsewhere: &[FileId]) -> Rescan {
        let mut packs = vec![(PackId::MyLevels, FileId::folder(Folder::Levels))];
        packs.extend(self.list(Folder::Packs).into_iter().map(|id| (PackId::Own(id.clone()), id)));
        let folders = elsewhere.iter().filter(|id| self.exists(id));
        packs.extend(folders.map(|id| (PackId::Elsewhere(id.clone()), id.clone())));

        let mut rescan = Rescan { present: Vec::new(), changed: Vec::new() };
        for (id, from) in packs {
            let stamps = self.stamps(&from);
            if !known.iter().any(|(other, old)| *other == id && *old == stamps) {
                rescan.changed.push(self.read_pack_files(id.clone(), &from, &Legend::default(), stamps));
            }
            rescan.present.push(id);
        }
        rescan
    }

    fn stamps(&self, from: &FileId) -> PackStamps {
        let stamped = |id: FileId| (id.clone(), self.storage.stamp(&id));
        PackStamps(self.storage.list(from).into_iter().map(|file| file.map(stamped)).collect())
    }

    fn read_pack_files(&self, id: PackId, from: &FileId, legend: &Legend, stamps: PackStamps) -> StoredPack {
        let name = if id == PackId::MyLevels { "My levels".into() } else { from.name() };
        let mut pack = StoredPack {
            id,
            name,
            author: String::new(),
            levels: Vec::new(),
            errors: Vec::new(),
            stamps: stamps.clone(),
        };
        for file in stamps.0 {
            let read = file.and_then(|(id, _)| Ok((self.source(&id)?.pack(legend)?, id)));
            let (parsed, id) = match read {
                Ok(read) => read,
                Err(error) => {
                    pack.errors.push(error);
                    continue;
                }
            };
            let guesses = parsed.guesses_for_player();
            if id == *from {
                pack.name = parsed.content.name;
                pack.author = parsed.content.author;
            }
            for (index, level) in parsed.content.levels.into_iter().enumerate() {
                let index = (parsed.form == Form::Pack).then_some(index);
                let file =
                    LevelFile { id: id.clone(), index, legend: legend.clone(), guesses: guesses.clone() };
                pack.levels.push((level, file));
            }
        }
        pack
    }
}

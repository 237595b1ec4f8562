//! Folders and pack files as shelves of levels. A shelf is read again only when it has changed.

use super::{FileId, FileStamp, Folder, Store};
use crate::level::{Form, Legend, Level, LevelError, MAIN_PACKS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PackId {
    /// By its place among the packs that come with the game.
    Campaign(usize),
    /// The levels that were pasted or came by a link, until they are finished.
    Unfinished,
    MyLevels,
    /// A pack file in the player's own folder, which the game may change.
    Own(FileId),
    /// A folder or file elsewhere, which is not managed as a pack.
    Elsewhere(FileId),
}

impl PackId {
    /// Whether it is a pack of the campaign that is not optional.
    pub fn is_main(&self) -> bool {
        matches!(self, Self::Campaign(index) if *index < MAIN_PACKS)
    }

    /// Its place in the campaign.
    pub fn number(&self) -> Option<usize> {
        if let Self::Campaign(index) = self { Some(*index) } else { None }
    }
}

/// Where a level was read from, to read it again or to edit it.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelFile {
    pub id: FileId,
    /// Its place, if the file is a pack.
    pub index: Option<usize>,
    pub legend: Legend,
    /// What reading it had to guess, if the player has not been told.
    pub guesses: Option<String>,
}

/// The files of a shelf, as they were when it was read.
#[derive(Clone, Default, PartialEq)]
pub struct PackStamps(Vec<Result<(FileId, Option<FileStamp>), LevelError>>);

pub struct StoredPack {
    pub id: PackId,
    pub name: String,
    /// Empty for none.
    pub author: String,
    pub levels: Vec<(Level, LevelFile)>,
    /// Files that should have been on it.
    pub errors: Vec<LevelError>,
    pub stamps: PackStamps,
}

pub struct Rescan {
    /// The shelves that there are now, in order, but for the campaign's.
    pub present: Vec<PackId>,
    pub changed: Vec<StoredPack>,
}

impl Store {
    /// Reads the folder or file `from` as the shelf `id`.
    pub fn shelf(&self, id: PackId, from: &FileId, legend: &Legend) -> StoredPack {
        self.read_shelf(id, from, legend, self.stamps(from))
    }

    /// Looks at My levels, the player's packs and `elsewhere`, and reads those that differ from `known`.
    pub fn rescan(&self, known: &[(PackId, PackStamps)], elsewhere: &[FileId]) -> Rescan {
        let mut shelves = vec![(PackId::MyLevels, FileId::folder(Folder::Levels))];
        shelves.extend(self.list(Folder::Packs).into_iter().map(|id| (PackId::Own(id.clone()), id)));
        let folders = elsewhere.iter().filter(|id| self.exists(id));
        shelves.extend(folders.map(|id| (PackId::Elsewhere(id.clone()), id.clone())));

        let mut rescan = Rescan { present: Vec::new(), changed: Vec::new() };
        for (id, from) in shelves {
            let stamps = self.stamps(&from);
            if !known.iter().any(|(other, old)| *other == id && *old == stamps) {
                rescan.changed.push(self.read_shelf(id.clone(), &from, &Legend::default(), stamps));
            }
            rescan.present.push(id);
        }
        rescan
    }

    fn stamps(&self, from: &FileId) -> PackStamps {
        let stamped = |id: FileId| (id.clone(), self.0.stamp(&id));
        PackStamps(self.0.list(from).into_iter().map(|file| file.map(stamped)).collect())
    }

    fn read_shelf(&self, id: PackId, from: &FileId, legend: &Legend, stamps: PackStamps) -> StoredPack {
        let name = if id == PackId::MyLevels { "My levels".into() } else { from.name() };
        let mut shelf = StoredPack {
            id,
            name,
            author: String::new(),
            levels: Vec::new(),
            errors: Vec::new(),
            stamps: stamps.clone(),
        };
        for file in stamps.0 {
            let (id, reading) =
                match file.and_then(|(id, _)| Ok((id.clone(), self.source(&id)?.pack(legend)?))) {
                    Ok(read) => read,
                    Err(error) => {
                        shelf.errors.push(error);
                        continue;
                    }
                };
            let guesses = reading.guesses();
            if id == *from {
                shelf.name = reading.content.name;
                shelf.author = reading.content.author;
            }
            for (index, level) in reading.content.levels.into_iter().enumerate() {
                let index = (reading.form == Form::Pack).then_some(index);
                let file =
                    LevelFile { id: id.clone(), index, legend: legend.clone(), guesses: guesses.clone() };
                shelf.levels.push((level, file));
            }
        }
        shelf
    }
}

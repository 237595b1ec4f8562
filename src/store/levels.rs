//! Opening a level to edit it, saving it, and deleting it.

use std::io;

use super::{Folder, Id, LevelFile, PackPlace, Store};
use crate::level::{Existing, Form, Legend, Level, LevelError, Reading, Sheet, Source};

/// Where Save writes.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// Save has to ask, and offers this.
    Unknown(Option<Id>),
    /// `known` is what the file held when it was last read or written.
    File {
        id: Id,
        known: Option<Vec<u8>>,
    },
    Pack(PackPlace),
}

/// A level that is being written, and where it belongs.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub sheet: Sheet,
    pub comments: Vec<String>,
    pub destination: Destination,
    /// Where it is kept while it is not yet a level.
    pub kept_as: Option<Id>,
}

/// What a save may replace.
#[derive(Clone, Debug, PartialEq)]
pub enum Over {
    Nothing,
    /// Only the file as it was when it was last read or written.
    Known(Option<Vec<u8>>),
    Anything,
}

#[derive(Debug)]
pub enum NotSaved {
    Exists,
    Changed,
    Failed(io::Error),
}

impl Destination {
    pub fn file(&self) -> Option<&Id> {
        match self {
            Self::File { id, .. } => Some(id),
            Self::Unknown(_) | Self::Pack(_) => None,
        }
    }
}

impl Document {
    /// One that belongs nowhere yet.
    pub fn new(sheet: Sheet) -> Self {
        Self { sheet, comments: Vec::new(), destination: Destination::Unknown(None), kept_as: None }
    }

    /// The same, with the comments that were read.
    pub fn read(reading: Reading<Sheet>) -> Reading<Self> {
        let comments = reading.comments.clone();
        reading.map(|sheet| Self { comments, ..Self::new(sheet) })
    }
}

impl Store {
    /// Only a file that is RON and nothing else is ever saved over.
    pub fn document(&self, id: &Id, legend: &Legend) -> Result<Reading<Document>, LevelError> {
        let bytes = self.bytes(id)?;
        let reading = Source::new(&self.address(id), &bytes)?.sheet(legend)?;
        let kept_as = id.is_in(Folder::Drafts).then(|| id.clone());
        let destination = match reading.form {
            _ if kept_as.is_some() => Destination::Unknown(None),
            Form::Ron => Destination::File { id: id.clone(), known: Some(bytes) },
            _ => Destination::Unknown(Some(id.with_extension("ron"))),
        };
        Ok(Document::read(reading).map(|document| Document { destination, kept_as, ..document }))
    }

    /// The level as its file has it now.
    pub fn read_again(&self, file: &LevelFile) -> Result<Level, LevelError> {
        let levels = self.source(&file.id)?.pack(&file.legend)?.content.levels;
        let gone = || LevelError::new(&self.address(&file.id), "this level is no longer in the pack");
        levels.into_iter().nth(file.index.unwrap_or(0)).ok_or_else(gone)
    }

    /// Where to write for a name that was typed: one without an extension gets `.ron`.
    pub fn as_ron(&self, id: Id) -> Id {
        if id.has_extension() || self.is_folder(&id) { id } else { id.with_extension("ron") }
    }

    /// Writes a level or a pack, but never over one that a newer keymaze wrote.
    pub fn save(&self, id: &Id, text: &str, over: &Over) -> Result<(), NotSaved> {
        // A pipe or a device has no size, and reading one could wait for ever.
        let has_contents = self.0.stamp(id).is_some_and(|stamp| !stamp.is_folder && stamp.bytes > 0);
        let old = has_contents.then(|| self.0.read(id).ok()).flatten();
        match over {
            Over::Nothing if self.exists(id) && !self.is_folder(id) => return Err(NotSaved::Exists),
            Over::Known(known) if old.is_some() && old != *known => return Err(NotSaved::Changed),
            _ => {}
        }
        if let Some(old) = old {
            crate::level::refuse_newer(&old).map_err(NotSaved::Failed)?;
        }
        self.0.write(id, text.as_bytes(), Existing::Replace).map_err(NotSaved::Failed)
    }

    /// Keeps what is not a level yet, in its old place among the drafts if it has one.
    pub fn keep_draft(&self, document: &Document) -> io::Result<Id> {
        let text = document.sheet.to_ron(&document.comments);
        match &document.kept_as {
            Some(id) => self.0.write(id, text.as_bytes(), Existing::Replace).map(|()| id.clone()),
            None => self.keep(Folder::Drafts, &document.sheet.details.name, text),
        }
    }

    /// Puts a level among My levels, unless it is there already.
    pub fn keep_level(&self, level: &Level) -> io::Result<Id> {
        let text = level.sheet().to_ron(&[]);
        let is_same = |id: &Id| self.0.read(id).is_ok_and(|own| own == text.as_bytes());
        match self.list(Folder::Levels).into_iter().find(is_same) {
            Some(id) => Ok(id),
            None => self.keep(Folder::Levels, level.name(), text),
        }
    }

    /// For a draft that has become a saved level. One that stays does no harm.
    pub fn drop_draft(&self, id: &Id) {
        let _ = self.0.remove(id);
    }

    /// Deletes one level, and returns the copy in the trash. In a pack file, the others stay.
    pub fn trash_level(&self, file: &LevelFile, level: &Level) -> io::Result<Id> {
        let Some(index) = file.index else { return self.trash(&file.id) };
        let mut reading = self.pack(&file.id)?;
        if reading.content.levels.get(index) != Some(level) {
            return Err(io::Error::other("its file has changed meanwhile"));
        }
        if reading.content.levels.len() == 1 && !file.id.is_in(Folder::Packs) {
            return self.trash(&file.id);
        }
        let kept = self.keep(Folder::Trash, level.name(), level.sheet().to_ron(&[]))?;
        reading.content.levels.remove(index);
        self.write_pack(&file.id, &reading)?;
        Ok(kept)
    }
}

//! Opening a level to edit it, and saving it.

use std::io;

use super::{FileId, Folder, LevelFile, PackPlace, Store, Undo};
use crate::level::{IfExists, Legend, Level, LevelError, ParsedFile, RawLevel, SourceText};

/// Where Save writes.
#[derive(Clone, Debug, PartialEq)]
pub enum SaveDestination {
    /// Save has to ask, and offers this.
    Unknown(Option<FileId>),
    /// `known` is what the file held when it was last read or written.
    File {
        id: FileId,
        known: Option<Vec<u8>>,
    },
    Pack(PackPlace),
}

/// A level that is being written, and where it belongs.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelDocument {
    pub sheet: RawLevel,
    pub comments: Vec<String>,
    pub destination: SaveDestination,
    /// Where it is kept while it is not yet a level.
    pub kept_as: Option<KeptDraft>,
}

/// A file among the drafts.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptDraft {
    id: FileId,
    /// What the file held when it was last read or written.
    known: Vec<u8>,
}

/// What a save may replace.
#[derive(Clone, Debug, PartialEq)]
pub enum OverwritePolicy {
    Nothing,
    /// Only the file as it was when it was last read or written.
    Known(Option<Vec<u8>>),
    /// Any file. What it held goes to the trash.
    Anything,
}

#[derive(Debug)]
pub enum SaveError {
    Exists,
    Changed,
    Failed(io::Error),
}

impl SaveDestination {
    pub fn file(&self) -> Option<&FileId> {
        match self {
            Self::File { id, .. } => Some(id),
            Self::Unknown(_) | Self::Pack(_) => None,
        }
    }
}

impl LevelDocument {
    /// One that belongs nowhere yet.
    pub fn new(sheet: RawLevel) -> Self {
        Self { sheet, comments: Vec::new(), destination: SaveDestination::Unknown(None), kept_as: None }
    }

    pub fn to_ron(&self) -> String {
        self.sheet.to_ron(&self.comments)
    }

    /// The same, with the comments that were read.
    pub fn read(reading: ParsedFile<RawLevel>) -> ParsedFile<Self> {
        let comments = reading.comments.clone();
        reading.map(|sheet| Self { comments, ..Self::new(sheet) })
    }
}

impl Store {
    /// Only a file that is RON and nothing else is ever saved over.
    pub fn document(&self, id: &FileId, legend: &Legend) -> Result<ParsedFile<LevelDocument>, LevelError> {
        let bytes = self.bytes(id)?;
        let source = SourceText::new(&self.address(id), &bytes)?;
        let reading = source.sheet(legend)?;
        let (destination, kept_as) = match (id.is_in(Folder::Drafts), source.why_read_only()) {
            (true, None) => {
                (SaveDestination::Unknown(None), Some(KeptDraft { id: id.clone(), known: bytes }))
            }
            (true, Some(_)) => (SaveDestination::Unknown(None), None),
            (false, None) => (SaveDestination::File { id: id.clone(), known: Some(bytes) }, None),
            (false, Some(_)) => {
                (SaveDestination::Unknown(Some(self.free_id_like(&id.with_extension("ron")))), None)
            }
        };
        Ok(LevelDocument::read(reading).map(|document| LevelDocument { destination, kept_as, ..document }))
    }

    /// The level as its file has it now.
    pub fn read_again(&self, file: &LevelFile) -> Result<Level, LevelError> {
        let levels = self.source(&file.id)?.pack(&file.legend)?.content.levels;
        let gone = || LevelError::new(&self.address(&file.id), "this level is no longer in the pack");
        levels.into_iter().nth(file.index.unwrap_or(0)).ok_or_else(gone)
    }

    /// Where to write for a path that was typed. A full stop in it is part of the name: "Mr. Key.ron".
    pub fn as_ron(&self, id: FileId) -> FileId {
        if id.is_ron() || self.is_folder(&id) { id } else { id.beside(&format!("{}.ron", id.name())) }
    }

    /// The file of My levels whose level has this name, or else a new one.
    pub fn level_named(&self, name: &str) -> FileId {
        let is_named = |id: &FileId| {
            let Ok(source) = self.source(id) else { return false };
            let sheet = source.sheet(&Legend::default());
            source.why_read_only().is_none()
                && sheet.is_ok_and(|reading| reading.content.details.name == name)
        };
        self.list(Folder::Levels)
            .into_iter()
            .find(is_named)
            .unwrap_or_else(|| self.free_id(Folder::Levels, name))
    }

    /// Writes a level or a pack, but never over a file that a newer keymaze wrote or that is read-only. Returns the
    /// way back, if it replaced something other than the known file.
    pub fn save(&self, id: &FileId, text: &str, over: &OverwritePolicy) -> Result<Option<Undo>, SaveError> {
        if *over == OverwritePolicy::Nothing && self.exists(id) && !self.is_folder(id) {
            return Err(SaveError::Exists);
        }
        // A pipe or a device has no size, and reading one could wait for ever.
        let has_contents = self.0.stamp(id).is_some_and(|stamp| !stamp.is_folder && stamp.bytes > 0);
        let old = has_contents.then(|| self.0.read(id)).transpose().map_err(SaveError::Failed)?;
        if matches!(over, OverwritePolicy::Known(known) if old.is_some() && old != *known) {
            return Err(SaveError::Changed);
        }
        if let Some(old) = &old {
            crate::level::refuse_newer(old).map_err(SaveError::Failed)?;
            if let Some(why) = SourceText::new("", old).ok().and_then(|source| source.why_read_only()) {
                return Err(SaveError::Failed(io::Error::other(format!(
                    "{why}, so it is never overwritten"
                ))));
            }
        }
        let written = if old.is_some() && *over == OverwritePolicy::Anything {
            self.replace(id, text.as_bytes()).map(Some)
        } else {
            self.0.write(id, text.as_bytes(), IfExists::Replace).map(|()| None)
        };
        written.map_err(SaveError::Failed)
    }

    /// Hands a file to a browser, which chooses where it goes and never overwrites one.
    pub fn download(&self, id: &FileId, text: &str) -> io::Result<()> {
        self.0.write(id, text.as_bytes(), IfExists::Replace)
    }

    /// Keeps what is not a level yet. It takes its old place among the drafts, unless another copy has written there.
    pub fn keep_draft(&self, document: &LevelDocument) -> io::Result<KeptDraft> {
        let text = document.to_ron();
        let is_unchanged = |old: &&KeptDraft| self.0.read(&old.id).is_ok_and(|bytes| bytes == old.known);
        let id = match document.kept_as.as_ref().filter(is_unchanged) {
            Some(old) => {
                self.0.write(&old.id, text.as_bytes(), IfExists::Replace).map(|()| old.id.clone())?
            }
            None => self.keep(Folder::Drafts, &document.sheet.details.name, &text)?,
        };
        Ok(KeptDraft { id, known: text.into_bytes() })
    }

    /// Puts a level among My levels, unless it is there already.
    pub fn keep_level(&self, level: &Level) -> io::Result<FileId> {
        let text = level.sheet().to_ron(&[]);
        let is_same = |id: &FileId| self.0.read(id).is_ok_and(|own| own == text.as_bytes());
        match self.list(Folder::Levels).into_iter().find(is_same) {
            Some(id) => Ok(id),
            None => self.keep(Folder::Levels, level.name(), text),
        }
    }

    /// For a draft that has become a level, and has been saved in `saved_in`.
    pub fn drop_draft(&self, draft: &KeptDraft, saved_in: &FileId) {
        if draft.id != *saved_in {
            self.remove_if_unchanged(&draft.id, &draft.known);
        }
    }
}

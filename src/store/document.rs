//! A level that is open in the editor, and where it is saved.

use super::FileId;
use crate::level::{Level, ParsedFile, RawLevel};

/// Where the editor's Save command writes.
#[derive(Clone, Debug, PartialEq)]
pub enum SaveDestination {
    /// Save has to ask where to write, and suggests this file, if any.
    Unknown(Option<FileId>),
    /// `known` is what the file held when it was last read or written.
    File {
        id: FileId,
        known: Option<Vec<u8>>,
    },
    Pack(PackPlace),
}

/// A level that is being edited, with its file's comments and where it is saved.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelDocument {
    pub raw: RawLevel,
    pub comments: Vec<String>,
    pub destination: SaveDestination,
    /// The file among the drafts that holds the level while it is not valid yet.
    pub kept_as: Option<KeptDraft>,
}

/// A file in the drafts folder, which holds a level that is not valid yet.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptDraft {
    pub(super) id: FileId,
    /// What the file held when it was last read or written.
    pub(super) known: Vec<u8>,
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
    /// A document that has no file yet.
    pub fn new(raw: RawLevel) -> Self {
        Self { raw, comments: Vec::new(), destination: SaveDestination::Unknown(None), kept_as: None }
    }

    pub fn to_ron(&self) -> String {
        self.raw.to_ron(&self.comments)
    }

    /// A document with the parsed level and its comments, and no file yet.
    pub fn read(parsed: ParsedFile<RawLevel>) -> ParsedFile<Self> {
        let comments = parsed.comments.clone();
        parsed.map(|raw| Self { comments, ..Self::new(raw) })
    }
}

/// A level's place in a pack file.
#[derive(Clone, Debug, PartialEq)]
pub struct PackPlace {
    pub pack: FileId,
    pub index: usize,
    /// The level that was at `index`, as RON. It shows whether the pack has changed there since.
    pub(super) known: String,
}

impl PackPlace {
    pub fn new(pack: FileId, index: usize, level: &Level) -> Self {
        Self { pack, index, known: level.to_raw().to_ron(&[]) }
    }
}

//! Opening a level to edit it or read it again, and saving it: to a file, as a download, as a draft or in My levels.

use std::io;

use super::{FileId, Folder, KeptDraft, LevelDocument, LevelFile, SaveDestination, Store, Undo};
use crate::level::{IfExists, Legend, Level, LevelError, ParsedFile, SourceText};

/// What a save may replace.
#[derive(Clone, Debug, PartialEq)]
pub enum OverwritePolicy {
    Nothing,
    /// Only the file as it was when it was last read or written.
    Known(Option<Vec<u8>>),
    /// Any file. Its old contents go to the trash.
    Anything,
}

#[derive(Debug)]
pub enum SaveError {
    Exists,
    Changed,
    Failed(io::Error),
}

impl Store {
    /// Opens a level for editing. Its file becomes the destination only if it is pure RON and not among the drafts.
    pub fn document(&self, id: &FileId, legend: &Legend) -> Result<ParsedFile<LevelDocument>, LevelError> {
        let bytes = self.bytes(id)?;
        let source = SourceText::new(&self.address(id), &bytes)?;
        let mut parsed = LevelDocument::read(source.raw_level(legend)?);
        let document = &mut parsed.content;
        match (id.is_in(Folder::Drafts), source.why_read_only()) {
            (true, None) => document.kept_as = Some(KeptDraft { id: id.clone(), known: bytes }),
            (true, Some(_)) => {}
            (false, None) => {
                document.destination = SaveDestination::File { id: id.clone(), known: Some(bytes) }
            }
            (false, Some(_)) => {
                let suggested = self.free_id_like(&id.with_extension("ron"));
                document.destination = SaveDestination::Unknown(Some(suggested));
            }
        }
        Ok(parsed)
    }

    /// The level as its file has it now.
    pub fn read_again(&self, file: &LevelFile) -> Result<Level, LevelError> {
        let levels = self.source(&file.id)?.pack(&file.legend)?.content.levels;
        let gone = || LevelError::new(&self.address(&file.id), "this level is no longer in the pack");
        levels.into_iter().nth(file.index.unwrap_or(0)).ok_or_else(gone)
    }

    /// Adds ".ron" to a typed name, unless it has that or names a folder. Other full stops stay: "Mr. Key.ron".
    pub fn as_ron(&self, id: FileId) -> FileId {
        if id.is_ron() || self.is_folder(&id) { id } else { id.beside(&format!("{}.ron", id.name())) }
    }

    /// The id of the file in My levels whose level has this name, or else a free id.
    pub fn level_named(&self, name: &str) -> FileId {
        let is_named = |id: &FileId| {
            let Ok(source) = self.source(id) else { return false };
            let parsed = source.raw_level(&Legend::default());
            source.why_read_only().is_none() && parsed.is_ok_and(|parsed| parsed.content.details.name == name)
        };
        self.list(Folder::Levels)
            .into_iter()
            .find(is_named)
            .unwrap_or_else(|| self.free_id(Folder::Levels, name))
    }

    /// Writes a level or a pack, but never over a file that a newer keymaze wrote, that holds text other than RON, or
    /// whose encoding was guessed. Returns an [`Undo`] if the old contents went to the trash.
    pub fn save(&self, id: &FileId, text: &str, policy: &OverwritePolicy) -> Result<Option<Undo>, SaveError> {
        if *policy == OverwritePolicy::Nothing && self.exists(id) && !self.is_folder(id) {
            return Err(SaveError::Exists);
        }
        // A pipe or a device has no size, and reading one could wait for ever.
        let has_contents = self.storage.stamp(id).is_some_and(|stamp| !stamp.is_folder && stamp.bytes > 0);
        let old = has_contents.then(|| self.storage.read(id)).transpose().map_err(SaveError::Failed)?;
        if matches!(policy, OverwritePolicy::Known(known) if old.is_some() && old != *known) {
            return Err(SaveError::Changed);
        }
        if let Some(source) = old.as_ref().and_then(|old| SourceText::new("", old).ok()) {
            source.refuse_newer().map_err(SaveError::Failed)?;
            if let Some(why) = source.why_read_only() {
                let message = format!("{why}, so it is never overwritten");
                return Err(SaveError::Failed(io::Error::other(message)));
            }
        }
        let written = if old.is_some() && *policy == OverwritePolicy::Anything {
            self.replace(id, text.as_bytes()).map(Some)
        } else {
            self.storage.write(id, text.as_bytes(), IfExists::Replace).map(|()| None)
        };
        written.map_err(SaveError::Failed)
    }

    /// Hands a file to a browser, which chooses where the file goes and never overwrites anything.
    pub fn download(&self, id: &FileId, text: &str) -> io::Result<()> {
        self.storage.write(id, text.as_bytes(), IfExists::Replace)
    }

    /// Saves a document that is not a valid level yet among the drafts. Its earlier draft file is replaced, unless
    /// something else, such as another window of the game, has changed that file.
    pub fn keep_draft(&self, document: &LevelDocument) -> io::Result<KeptDraft> {
        let text = document.to_ron();
        let is_unchanged =
            |old: &&KeptDraft| self.storage.read(&old.id).is_ok_and(|bytes| bytes == old.known);
        let id = match document.kept_as.as_ref().filter(is_unchanged) {
            Some(old) => {
                self.storage.write(&old.id, text.as_bytes(), IfExists::Replace).map(|()| old.id.clone())?
            }
            None => self.create(Folder::Drafts, &document.raw.details.name, &text)?,
        };
        Ok(KeptDraft { id, known: text.into_bytes() })
    }

    /// Puts a level among My levels, unless it is there already.
    pub fn keep_level(&self, level: &Level) -> io::Result<FileId> {
        let text = level.to_raw().to_ron(&[]);
        let is_same = |id: &FileId| self.storage.read(id).is_ok_and(|own| own == text.as_bytes());
        match self.list(Folder::Levels).into_iter().find(is_same) {
            Some(id) => Ok(id),
            None => self.create(Folder::Levels, level.name(), text),
        }
    }

    /// Removes the file of a draft that has become a level and has been saved in `saved_in`.
    pub fn drop_draft(&self, draft: &KeptDraft, saved_in: &FileId) {
        if draft.id != *saved_in {
            self.remove_if_unchanged(&draft.id, &draft.known);
        }
    }
}

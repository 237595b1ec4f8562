//! Where the draft is saved.
//!
//! Generating or pasting a level replaces the draft's level, and Undo brings the first level back. Each level
//! has a destination of its own, so that neither is ever saved over the other.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    draft::Draft,
    store::{KeptDraft, LevelDocument, SaveDestination},
};

/// The destination of each level that the open draft has held.
#[derive(Resource)]
pub(super) struct DraftFiles {
    /// Differs for each draft opened since the game started.
    serial: u64,
    /// Keyed by [`Draft::id`].
    levels: HashMap<u64, DraftFile>,
}

/// Where one level is saved, and the comments in its file.
#[derive(Clone)]
pub(super) struct DraftFile {
    pub destination: SaveDestination,
    pub comments: Vec<String>,
    /// The copy in the folder of drafts, if the draft was saved while it was not a valid level.
    pub kept_as: Option<KeptDraft>,
}

/// Identifies one level of one draft, so that a late answer from the store is not applied to another.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct DraftFileKey {
    serial: u64,
    level: u64,
}

static NO_FILE: DraftFile =
    DraftFile { destination: SaveDestination::Unknown(None), comments: Vec::new(), kept_as: None };

impl DraftFiles {
    /// `previous` belongs to the draft that was open before.
    pub fn new(draft: &Draft, file: DraftFile, previous: Option<&Self>) -> Self {
        let serial = previous.map_or(0, |previous| previous.serial + 1);
        Self { serial, levels: HashMap::from([(draft.id(), file)]) }
    }

    pub fn of(&self, draft: &Draft) -> &DraftFile {
        self.levels.get(&draft.id()).unwrap_or(&NO_FILE)
    }

    pub fn key(&self, draft: &Draft) -> DraftFileKey {
        DraftFileKey { serial: self.serial, level: draft.id() }
    }

    /// `None` if another draft has been opened since the key was made.
    pub fn get_mut(&mut self, key: DraftFileKey) -> Option<&mut DraftFile> {
        (key.serial == self.serial).then(|| self.levels.entry(key.level).or_insert_with(|| NO_FILE.clone()))
    }

    pub fn document(&self, draft: &Draft) -> LevelDocument {
        let DraftFile { destination, comments, kept_as } = self.of(draft).clone();
        LevelDocument { raw: draft.raw_level().clone(), comments, destination, kept_as }
    }

    pub fn is_in_pack(&self, draft: &Draft) -> bool {
        matches!(self.of(draft).destination, SaveDestination::Pack(_))
    }
}

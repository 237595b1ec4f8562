//! Where the draft is saved.
//!
//! Generate or a pasted level puts another level in the draft's place, and Undo brings the first one back. Each has a
//! destination of its own, so that neither is ever saved over the other.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    draft::Draft,
    store::{KeptDraft, LevelDocument, SaveDestination},
};

#[derive(Resource)]
pub(super) struct DraftFiles {
    /// Tells this draft from the others of this run.
    serial: u64,
    /// By [`Draft::identity`].
    levels: HashMap<u64, DraftFile>,
}

/// Where one level belongs, and what its file holds beside it.
#[derive(Clone)]
pub(super) struct DraftFile {
    pub destination: SaveDestination,
    pub comments: Vec<String>,
    pub kept_as: Option<KeptDraft>,
}

/// Names one level of one draft, for an answer from the store that comes late.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct DraftFileKey {
    serial: u64,
    identity: u64,
}

static NOWHERE: DraftFile =
    DraftFile { destination: SaveDestination::Unknown(None), comments: Vec::new(), kept_as: None };

impl DraftFiles {
    /// `previous` is that of the draft which was open before.
    pub fn new(draft: &Draft, filed: DraftFile, previous: Option<&Self>) -> Self {
        let serial = previous.map_or(0, |previous| previous.serial + 1);
        Self { serial, levels: HashMap::from([(draft.identity(), filed)]) }
    }

    pub fn of(&self, draft: &Draft) -> &DraftFile {
        self.levels.get(&draft.identity()).unwrap_or(&NOWHERE)
    }

    pub fn key(&self, draft: &Draft) -> DraftFileKey {
        DraftFileKey { serial: self.serial, identity: draft.identity() }
    }

    /// `None` if another draft has been opened since the key was made.
    pub fn get_mut(&mut self, key: DraftFileKey) -> Option<&mut DraftFile> {
        (key.serial == self.serial)
            .then(|| self.levels.entry(key.identity).or_insert_with(|| NOWHERE.clone()))
    }

    pub fn document(&self, draft: &Draft) -> LevelDocument {
        let DraftFile { destination, comments, kept_as } = self.of(draft).clone();
        LevelDocument { sheet: draft.sheet().clone(), comments, destination, kept_as }
    }

    pub fn is_in_pack(&self, draft: &Draft) -> bool {
        matches!(self.of(draft).destination, SaveDestination::Pack(_))
    }
}

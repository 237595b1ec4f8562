//! Where the draft is saved.
//!
//! Generate or a pasted level puts another level in the draft's place, and Undo brings the first one back. Each has a
//! destination of its own, so that neither is ever saved over the other.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    draft::Draft,
    store::{Destination, Document, KeptDraft},
};

#[derive(Resource)]
pub(super) struct Filing {
    /// Tells this draft from the others of this run.
    serial: u64,
    /// By [`Draft::identity`].
    levels: HashMap<u64, Filed>,
}

/// Where one level belongs, and what its file holds beside it.
#[derive(Clone)]
pub(super) struct Filed {
    pub destination: Destination,
    pub comments: Vec<String>,
    pub kept_as: Option<KeptDraft>,
}

/// Names one level of one draft, for an answer from the store that comes late.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FilingKey {
    serial: u64,
    identity: u64,
}

static NOWHERE: Filed =
    Filed { destination: Destination::Unknown(None), comments: Vec::new(), kept_as: None };

impl Filing {
    /// `previous` is that of the draft which was open before.
    pub fn new(draft: &Draft, filed: Filed, previous: Option<&Self>) -> Self {
        let serial = previous.map_or(0, |previous| previous.serial + 1);
        Self { serial, levels: HashMap::from([(draft.identity(), filed)]) }
    }

    pub fn of(&self, draft: &Draft) -> &Filed {
        self.levels.get(&draft.identity()).unwrap_or(&NOWHERE)
    }

    pub fn key(&self, draft: &Draft) -> FilingKey {
        FilingKey { serial: self.serial, identity: draft.identity() }
    }

    /// `None` if another draft has been opened since the key was made.
    pub fn get_mut(&mut self, key: FilingKey) -> Option<&mut Filed> {
        (key.serial == self.serial)
            .then(|| self.levels.entry(key.identity).or_insert_with(|| NOWHERE.clone()))
    }

    pub fn document(&self, draft: &Draft) -> Document {
        let Filed { destination, comments, kept_as } = self.of(draft).clone();
        Document { sheet: draft.sheet().clone(), comments, destination, kept_as }
    }

    pub fn is_in_pack(&self, draft: &Draft) -> bool {
        matches!(self.of(draft).destination, Destination::Pack(_))
    }
}

//! The events that open the editor or change its draft from another screen.

use bevy::prelude::*;

use super::SpoilerGuard;
use crate::{
    level::{Level, RawLevel},
    store::{LevelDocument, LevelFile},
};

/// Opens the editor on a blank draft.
#[derive(Event, Clone, PartialEq)]
pub struct NewDraft;

/// Opens the editor on a document that has been read already.
#[derive(Event, Clone, PartialEq)]
pub struct StartEditing {
    pub document: LevelDocument,
    pub spoiler_guard: SpoilerGuard,
}

/// Opens the editor on the level's file if that is RON, and otherwise on a copy of the level.
#[derive(Event, Clone, PartialEq)]
pub struct EditLevel {
    pub level: Level,
    pub file: Option<LevelFile>,
    pub spoiler_guard: SpoilerGuard,
}

/// Shows the editor, with the changes that the lab made to the draft as one step that can be undone.
#[derive(Event)]
pub struct ReviseDraft(pub RawLevel);

/// Puts another level in the open draft's place. The new draft is unsaved, and Undo brings the old draft back.
#[derive(Event)]
pub struct ReplaceDraft(pub RawLevel);

/// Closes the editor's draft, because another level is being played.
#[derive(Event)]
pub struct CloseDraft;

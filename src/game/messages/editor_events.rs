//! The events that open the editor, or change or close its draft, from another screen.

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

/// Opens the editor on a level. Saving goes back to its own RON file or its place in the player's pack, or else to a
/// copy.
#[derive(Event, Clone, PartialEq)]
pub struct EditLevel {
    pub level: Level,
    pub file: Option<LevelFile>,
    pub spoiler_guard: SpoilerGuard,
}

/// Shows the editor, with the changes made in the lab (the screen that shows searches) as one step that can be undone.
#[derive(Event)]
pub struct ReviseDraft(pub RawLevel);

/// Puts another level in the open draft's place. The new draft is unsaved, and Undo brings the old draft back.
#[derive(Event)]
pub struct ReplaceDraft(pub RawLevel);

/// Closes the editor's draft, because another level is being played.
#[derive(Event)]
pub struct CloseDraft;

//! Giving up unsaved changes. A copy goes to the trash, which the user knows as Recently deleted.

use std::io;

use bevy::prelude::*;

use super::{
    DraftFiles, OpenDraft, OriginalSpoilerGuard,
    recovery_copy::{RecoveryCopy, open_unsaved},
};
use crate::{
    draft::Draft,
    game::{
        messages::{Action, SpoilerGuard, Toast, act_with},
        services::{
            store_queue::{StoreCommands, StoreQueue},
            trash,
        },
    },
    store::{LevelDocument, Store, Undo},
};

/// Copies unsaved edits to the trash before the draft is replaced, since Undo has them only while the draft is open.
pub(super) fn trash_unsaved_edits(draft: &Draft, queue: &StoreQueue) {
    if draft.has_unsaved_edits() {
        let document = LevelDocument::new(draft.raw_level().clone());
        queue.run(move |store| store.trash_draft(&document), warn_if_not_trashed);
    }
}

fn warn_if_not_trashed(In(result): In<io::Result<Undo>>, mut commands: Commands) {
    if let Err(error) = result {
        commands.trigger(Toast::warning(format!(
            "Your unsaved changes can't be kept in Recently deleted: {error}. Undo brings them back while the draft is open."
        )));
    }
}

/// What the toast's Undo needs to open a discarded draft again.
#[derive(Clone, PartialEq)]
struct DiscardedDraft {
    document: LevelDocument,
    spoiler_guard: SpoilerGuard,
    /// `None` if the copy could not be written to the trash.
    trash_copy: Option<Undo>,
}

/// Copies the draft to the trash, and then runs `action`. If the action is cancelled, the draft is still open
/// and unsaved.
pub(super) fn discard_then(
    In(action): In<Action>,
    draft: Res<OpenDraft>,
    files: Res<DraftFiles>,
    original: Res<OriginalSpoilerGuard>,
    mut commands: Commands,
) {
    let document = files.document(&draft);
    let spoiler_guard = original.0.clone();
    let work = move |store: &Store| {
        (DiscardedDraft { trash_copy: store.trash_draft(&document).ok(), document, spoiler_guard }, action)
    };
    commands.with_store(work, report_discarded);
}

fn report_discarded(
    In((discarded, action)): In<(DiscardedDraft, Action)>,
    mut recovery: ResMut<RecoveryCopy>,
    mut commands: Commands,
) {
    recovery.clear();
    let what = format!("Discarded the changes to “{}”", discarded.document.raw.details.title(40));
    let words = trash::words_for(&what, discarded.trash_copy.is_some());
    commands.trigger(Toast::new(words).with_undo(Some(act_with(reopen, discarded).guarded())));
    commands.queue(action);
}

fn reopen(
    In(DiscardedDraft { document, spoiler_guard, trash_copy }): In<DiscardedDraft>,
    mut commands: Commands,
) {
    commands.run_system_cached_with(open_unsaved, (document, spoiler_guard));
    if let Some(trash_copy) = trash_copy {
        commands.queue(trash::undo(trash_copy));
    }
}

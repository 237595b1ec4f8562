//! Saving the draft. A save that fails leaves the old file whole and the draft open, and says why.

use std::io;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    DraftFiles, Editor, OpenDraft, draft_files::DraftFileKey, external_changes::changed_on_disk_question,
};
use crate::{
    game::{
        messages::{Action, Question, Toast, act_with, back},
        platform::Platform,
        services::{library::ShownPack, preferences::Preferences, store_queue::StoreCommands, trash},
    },
    solver::why_unsolvable,
    store::{
        FileId, Folder, KeptDraft, LevelDocument, OverwritePolicy, PackId, PackPlace, SaveDestination,
        SaveError, Store, Undo,
    },
    words::listed,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<AfterSave>();
}

/// The draft has no file yet, or the user has chosen Save As.
#[derive(Event)]
pub(super) struct AskWhereToSave;

/// A level's file could not be written, so the user needs to choose another.
#[derive(Event)]
pub(super) struct FileWriteFailed {
    pub id: FileId,
    pub level_name: String,
    pub cause: String,
}

/// The action that waits for the save to succeed, such as quitting.
#[derive(Resource, Default)]
struct AfterSave(Option<Action>);

#[derive(SystemParam)]
pub(super) struct DraftSaver<'w, 's> {
    editor: Editor<'w>,
    files: Res<'w, DraftFiles>,
    after_save: ResMut<'w, AfterSave>,
    commands: Commands<'w, 's>,
}

/// Where a save put the draft, or why the save failed.
enum WriteOutcome {
    /// `undo` brings back any level that the write replaced.
    File {
        id: FileId,
        text: String,
        undo: Option<Box<Undo>>,
    },
    InPack {
        place: PackPlace,
        pack_name: String,
    },
    AsDraft(KeptDraft),
    FileRefused(FileId, SaveError),
    PackFailed(FileId, io::Error),
    DraftFailed(io::Error),
}

/// A finished write. It names the draft and the version that were written, since the designer may have gone
/// on drawing, or opened another draft, meanwhile.
struct SaveResult {
    key: DraftFileKey,
    version: u64,
    name: String,
    outcome: WriteOutcome,
    /// Why the saved draft is not a level, or can't be won.
    problem: Option<String>,
}

pub(super) fn save(mut saver: DraftSaver) {
    saver.after_save.0 = None;
    saver.save(false);
}

pub(super) fn save_as(mut saver: DraftSaver) {
    saver.after_save.0 = None;
    saver.save(true);
}

/// Saves, and runs `action` if the save succeeds.
pub(super) fn save_then(In(action): In<Action>, mut saver: DraftSaver) {
    saver.after_save.0 = Some(action);
    saver.save(false);
}

/// Saves to the file `id`, and renames the level to `name`. Without `name`, a new and unnamed level is named
/// after the file.
pub(super) fn save_to(
    In((id, policy, name)): In<(FileId, OverwritePolicy, Option<String>)>,
    mut saver: DraftSaver,
) {
    let mut details = saver.editor.draft.raw_level().details.clone();
    let is_new = saver.files.of(&saver.editor.draft).destination.file().is_none();
    if let Some(name) = name.or_else(|| (details.name.is_empty() && is_new).then(|| id.name_without_ron())) {
        details.name = name;
        saver.editor.draft.set_details(details, false);
    }
    saver.write(move |store, document| {
        let id = if policy == OverwritePolicy::Nothing { store.as_ron(id) } else { id };
        let text = document.to_ron();
        match store.save(&id, &text, &policy) {
            Ok(undo) => WriteOutcome::File { id, text, undo: undo.map(Box::new) },
            Err(error) => WriteOutcome::FileRefused(id, error),
        }
    });
}

impl DraftSaver<'_, '_> {
    fn save(&mut self, asks_where: bool) {
        self.editor.finish_edit();
        // A draft that is not a valid level goes to the folder of drafts, so that it never replaces a level.
        let Ok(level) = self.editor.draft.raw_level().level() else {
            return self.write(|store, document| {
                store.keep_draft(document).map_or_else(WriteOutcome::DraftFailed, WriteOutcome::AsDraft)
            });
        };
        match self.files.of(&self.editor.draft).destination.clone() {
            SaveDestination::File { id, known } if !asks_where => {
                self.commands.run_system_cached_with(save_to, (id, OverwritePolicy::Known(known), None));
            }
            SaveDestination::Pack(place) if !asks_where => {
                self.write(move |store, _| match store.save_in_pack(&place, &level) {
                    Ok((place, pack_name)) => WriteOutcome::InPack { place, pack_name },
                    Err(error) => WriteOutcome::PackFailed(place.pack, error),
                });
            }
            _ => self.commands.trigger(AskWhereToSave),
        }
    }

    fn write(&mut self, write: impl FnOnce(&Store, &LevelDocument) -> WriteOutcome + Send + 'static) {
        let document = self.files.document(&self.editor.draft);
        let key = self.files.key(&self.editor.draft);
        let version = self.editor.draft.version();
        let work = move |store: &Store| {
            let outcome = write(store, &document);
            // Once the level is saved, its copy in the folder of drafts is not needed.
            match (&outcome, &document.kept_as) {
                (WriteOutcome::File { id, .. }, Some(draft)) => store.drop_draft(draft, id),
                (WriteOutcome::InPack { place, .. }, Some(draft)) => store.drop_draft(draft, &place.pack),
                _ => {}
            }
            let problem = match document.raw.level() {
                Ok(level) => why_unsolvable(&level.maze).map(|why| why.to_string()),
                Err(_) => Some(listed(document.raw.errors().into_iter().map(|error| error.message))),
            };
            SaveResult { key, version, name: document.raw.details.name, outcome, problem }
        };
        self.commands.with_store(work, report_result);
    }
}

/// Tells the designer how the save went, even if the draft has been closed meanwhile.
fn report_result(
    In(result): In<SaveResult>,
    platform: Res<Platform>,
    mut preferences: ResMut<Preferences>,
    mut shown_pack: ResMut<ShownPack>,
    mut commands: Commands,
) {
    let saved_to = |place: String| match &result.problem {
        Some(why) => Toast::warning(format!("Saved to {place}. It can't be won yet: {why}.")),
        None => Toast::new(format!("Saved to {place}.")),
    };
    match &result.outcome {
        WriteOutcome::File { id, undo, .. } => {
            preferences.remember_file(id, &platform);
            if id.is_in(Folder::Levels) {
                shown_pack.turn_to(PackId::MyLevels);
            }
            let place = if id.is_in(Folder::Levels) { "My levels".into() } else { platform.address(id) };
            let undo = undo.clone().map(|undo| act_with(undo_replacing, (result.key, *undo)));
            commands.trigger(saved_to(place).with_undo(undo));
        }
        WriteOutcome::InPack { pack_name, .. } => {
            commands.trigger(saved_to(format!("the pack “{pack_name}”")))
        }
        WriteOutcome::AsDraft(_) => {
            let why = result.problem.as_deref().unwrap_or_default();
            commands.trigger(Toast::warning(format!("Kept as a draft, since {why}. Open lists it.")));
        }
        WriteOutcome::FileRefused(id, error) => {
            let address = platform.address(id);
            let overwrite = act_with(save_to, (id.clone(), OverwritePolicy::Anything, None));
            match error {
                SaveError::Exists => commands.trigger(Question::replace(&address, overwrite)),
                SaveError::Changed => {
                    let question = changed_on_disk_question(&address);
                    commands.trigger(question.choice("Save over it", overwrite).choice("Cancel", back()));
                }
                SaveError::Failed(error) => commands.trigger(FileWriteFailed {
                    id: id.clone(),
                    level_name: result.name.clone(),
                    cause: error.to_string(),
                }),
            }
        }
        WriteOutcome::PackFailed(id, error) => commands.trigger(Question::new(
            "The pack can't be saved",
            format!("{}: {error}. Save As can put the level elsewhere.", platform.address(id)),
        )),
        WriteOutcome::DraftFailed(error) => {
            let folder = platform.address(&FileId::folder(Folder::Drafts));
            commands.trigger(Question::new("The draft can't be kept", format!("{folder}: {error}.")));
        }
    }
    commands.run_system_cached_with(record_result, result);
}

/// Notes where the draft is saved and which version, and runs the action that was waiting.
fn record_result(
    In(result): In<SaveResult>,
    mut draft: If<ResMut<OpenDraft>>,
    mut files: ResMut<DraftFiles>,
    mut after_save: ResMut<AfterSave>,
    mut commands: Commands,
) {
    let Some(file) = files.get_mut(result.key) else { return };
    match result.outcome {
        WriteOutcome::File { id, text, .. } => {
            file.destination = SaveDestination::File { id, known: Some(text.into_bytes()) };
            file.kept_as = None;
        }
        WriteOutcome::InPack { place, .. } => {
            file.destination = SaveDestination::Pack(place);
            file.kept_as = None;
        }
        WriteOutcome::AsDraft(kept) => file.kept_as = Some(kept),
        WriteOutcome::FileRefused(..) | WriteOutcome::PackFailed(..) | WriteOutcome::DraftFailed(_) => return,
    }
    if files.key(&draft) == result.key {
        draft.set_saved(Some(result.version));
    }
    if let Some(action) = after_save.0.take() {
        commands.queue(action.guarded());
    }
}

/// Undoes a save over another level: that level gets its file back, and the draft is left without a file.
fn undo_replacing(
    In((key, undo)): In<(DraftFileKey, Undo)>,
    draft: Option<ResMut<OpenDraft>>,
    mut files: ResMut<DraftFiles>,
    mut commands: Commands,
) {
    if let Some(file) = files.get_mut(key) {
        file.destination = SaveDestination::Unknown(None);
    }
    if let Some(mut draft) = draft.filter(|draft| files.key(draft) == key) {
        draft.set_saved(None);
    }
    commands.queue(trash::undo(undo));
}

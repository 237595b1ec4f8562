//! Writing the draft. A save that fails leaves the old file whole and the draft open, and says why.

use std::io;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{DraftFiles, Editor, OpenDraft, filing::DraftFileKey, outside_changes::changed_on_disk, save_as};
use crate::{
    game::{
        messages::{Action, Question, Toast, act_with, back},
        platform::Platform,
        services::{errands::Errands, library::ShownPack, preferences::Preferences, trash},
    },
    solver::obstacle,
    store::{
        FileId, Folder, KeptDraft, LevelDocument, OverwritePolicy, PackId, PackPlace, SaveDestination,
        SaveError, Store, Undo,
    },
    words::listed,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<AfterSave>();
}

/// What is waiting for the save, such as quitting.
#[derive(Resource, Default)]
struct AfterSave(Option<Action>);

#[derive(SystemParam)]
pub(super) struct Saver<'w, 's> {
    desk: Editor<'w>,
    filing: Res<'w, DraftFiles>,
    afterwards: ResMut<'w, AfterSave>,
    commands: Commands<'w, 's>,
}

/// What a write came to.
enum WriteOutcome {
    /// `undo` brings back another level that it has replaced.
    File {
        id: FileId,
        text: String,
        undo: Option<Undo>,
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

/// The designer may have drawn on, or opened another draft, while a slow disk was writing.
struct SaveResult {
    key: DraftFileKey,
    version: u64,
    name: String,
    written: WriteOutcome,
    /// What is amiss with what was written: why it is not a level, or can't be won.
    flaw: Option<String>,
}

pub(super) fn save(mut saver: Saver) {
    saver.afterwards.0 = None;
    saver.save(false);
}

pub(super) fn save_as(mut saver: Saver) {
    saver.afterwards.0 = None;
    saver.save(true);
}

/// Saves, and if that works, does the action.
pub(super) fn save_then(In(action): In<Action>, mut saver: Saver) {
    saver.afterwards.0 = Some(action);
    saver.save(false);
}

/// The level is given `name`, or else the file's if it has none and is new.
pub(super) fn save_to(In((id, over, name)): In<(FileId, OverwritePolicy, Option<String>)>, mut saver: Saver) {
    let mut details = saver.desk.draft.sheet().details.clone();
    let is_new = saver.filing.of(&saver.desk.draft).destination.file().is_none();
    if let Some(name) = name.or_else(|| (details.name.is_empty() && is_new).then(|| id.name_without_ron())) {
        details.name = name;
        saver.desk.draft.set_details(details, false);
    }
    saver.write(move |store, document| {
        let id = if over == OverwritePolicy::Nothing { store.as_ron(id) } else { id };
        let text = document.to_ron();
        match store.save(&id, &text, &over) {
            Ok(undo) => WriteOutcome::File { id, text, undo },
            Err(refusal) => WriteOutcome::FileRefused(id, refusal),
        }
    });
}

impl Saver<'_, '_> {
    fn save(&mut self, asks_where: bool) {
        self.desk.settle();
        // What is not a level never replaces one.
        let Ok(level) = self.desk.draft.sheet().level() else {
            return self.write(|store, document| {
                store.keep_draft(document).map_or_else(WriteOutcome::DraftFailed, WriteOutcome::AsDraft)
            });
        };
        match self.filing.of(&self.desk.draft).destination.clone() {
            SaveDestination::File { id, known } if !asks_where => {
                self.commands.run_system_cached_with(save_to, (id, OverwritePolicy::Known(known), None));
            }
            SaveDestination::Pack(place) if !asks_where => {
                self.write(move |store, _| match store.save_in_pack(&place, &level) {
                    Ok((place, pack_name)) => WriteOutcome::InPack { place, pack_name },
                    Err(error) => WriteOutcome::PackFailed(place.pack, error),
                });
            }
            _ => self.commands.run_system_cached(save_as::ask),
        }
    }

    fn write(&mut self, write: impl FnOnce(&Store, &LevelDocument) -> WriteOutcome + Send + 'static) {
        let document = self.filing.document(&self.desk.draft);
        let key = self.filing.key(&self.desk.draft);
        let version = self.desk.draft.version();
        let work = move |store: &Store| {
            let written = write(store, &document);
            // Once the level is safe, its draft has done its job.
            match (&written, &document.kept_as) {
                (WriteOutcome::File { id, .. }, Some(draft)) => store.drop_draft(draft, id),
                (WriteOutcome::InPack { place, .. }, Some(draft)) => store.drop_draft(draft, &place.pack),
                _ => {}
            }
            let flaw = match document.sheet.level() {
                Ok(level) => obstacle(&level.maze).map(|why| why.to_string()),
                Err(_) => Some(listed(document.sheet.errors().into_iter().map(|error| error.message))),
            };
            SaveResult { key, version, name: document.sheet.details.name, written, flaw }
        };
        self.commands.with_store(work, tell);
    }
}

/// The designer hears of it in any case.
fn tell(
    In(receipt): In<SaveResult>,
    platform: Res<Platform>,
    (mut preferences, mut browsing): (ResMut<Preferences>, ResMut<ShownPack>),
    mut commands: Commands,
) {
    let saved_to = |place: String| match &receipt.flaw {
        Some(why) => Toast::warning(format!("Saved to {place}. It can't be won yet: {why}.")),
        None => Toast::new(format!("Saved to {place}.")),
    };
    match &receipt.written {
        WriteOutcome::File { id, undo, .. } => {
            preferences.remember_file(id, &platform);
            if id.is_in(Folder::Levels) {
                browsing.turn_to(PackId::MyLevels);
            }
            let place = if id.is_in(Folder::Levels) { "My levels".into() } else { platform.address(id) };
            let undo = undo.clone().map(|undo| act_with(undo_replacing, (receipt.key, undo)));
            commands.trigger(saved_to(place).with_undo(undo));
        }
        WriteOutcome::InPack { pack_name, .. } => {
            commands.trigger(saved_to(format!("the pack “{pack_name}”")))
        }
        WriteOutcome::AsDraft(_) => {
            let why = receipt.flaw.as_deref().unwrap_or_default();
            commands.trigger(Toast::warning(format!("Kept as a draft, since {why}. Open lists it.")));
        }
        WriteOutcome::FileRefused(id, refusal) => {
            let address = platform.address(id);
            let overwrite = act_with(save_to, (id.clone(), OverwritePolicy::Anything, None));
            match refusal {
                SaveError::Exists => commands.trigger(Question::replace(&address, overwrite)),
                SaveError::Changed => {
                    commands.trigger(
                        changed_on_disk(&address).choice("Save over it", overwrite).choice("Cancel", back()),
                    );
                }
                SaveError::Failed(error) => {
                    let words = format!(
                        "{address} can't be saved: {error}. The draft is still open, and no file has changed."
                    );
                    let prompt = if id.is_in(Folder::Levels) {
                        save_as::name_prompt(&receipt.name, &platform)
                    } else {
                        save_as::path_prompt(address)
                    };
                    commands.trigger(prompt.failed(words));
                }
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
    commands.run_system_cached_with(file_away, receipt);
}

fn file_away(
    In(receipt): In<SaveResult>,
    mut draft: If<ResMut<OpenDraft>>,
    mut filing: ResMut<DraftFiles>,
    mut afterwards: ResMut<AfterSave>,
    mut commands: Commands,
) {
    let Some(filed) = filing.get_mut(receipt.key) else { return };
    match receipt.written {
        WriteOutcome::File { id, text, .. } => {
            filed.destination = SaveDestination::File { id, known: Some(text.into_bytes()) };
            filed.kept_as = None;
        }
        WriteOutcome::InPack { place, .. } => {
            filed.destination = SaveDestination::Pack(place);
            filed.kept_as = None;
        }
        WriteOutcome::AsDraft(kept) => filed.kept_as = Some(kept),
        WriteOutcome::FileRefused(..) | WriteOutcome::PackFailed(..) | WriteOutcome::DraftFailed(_) => return,
    }
    if filing.key(&draft) == receipt.key {
        draft.set_saved(Some(receipt.version));
    }
    if let Some(action) = afterwards.0.take() {
        commands.queue(action.guarded());
    }
}

/// The level that was replaced gets its file back, and the draft has none again.
fn undo_replacing(
    In((key, undo)): In<(DraftFileKey, Undo)>,
    draft: Option<ResMut<OpenDraft>>,
    mut filing: ResMut<DraftFiles>,
    mut commands: Commands,
) {
    if let Some(filed) = filing.get_mut(key) {
        filed.destination = SaveDestination::Unknown(None);
    }
    if let Some(mut draft) = draft.filter(|draft| filing.key(draft) == key) {
        draft.set_saved(None);
    }
    commands.queue(trash::undo(undo));
}

//! When something else changes the draft's file.

use bevy::prelude::*;

use super::{DraftFiles, Editor, OpenDraft, filing::DraftFileKey, is_editing};
use crate::{
    game::{
        messages::{Dialog, Phase, Question, Toast, act, back},
        platform::Platform,
        services::{clock::Clock, errands::Errands, watch::Watch},
    },
    level::{Legend, LevelError, ParsedFile},
    store::{FileId, LevelDocument, SaveDestination},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, notice.run_if(is_editing).run_if(in_state(Dialog::None)).in_set(Phase::Rules));
}

pub(super) fn changed_on_disk(address: &str) -> Question {
    Question::new(
        "The file has changed on disk",
        format!("Something else has changed {address}, and your draft has changes too."),
    )
}

fn notice(
    desk: Editor,
    filing: Res<DraftFiles>,
    clock: Res<Clock>,
    mut watch: ResMut<Watch>,
    mut commands: Commands,
) {
    if let Some(id) = filing.of(&desk.draft).destination.file().cloned()
        && !desk.tools.is_dragging()
        && watch.take_change(&clock)
    {
        commands.with_store(move |store| (store.bytes(&id).ok(), id), compare);
    }
}

/// The editor's own save leaves the file as the editor knows it, and so is no change.
fn compare(
    In((now, id)): In<(Option<Vec<u8>>, FileId)>,
    desk: Option<Editor>,
    filing: Res<DraftFiles>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    let Some(mut desk) = desk else { return };
    let SaveDestination::File { id: own, known } = &filing.of(&desk.draft).destination else { return };
    if *own != id || *known == now {
        return;
    }
    if now.is_none() {
        desk.draft.set_saved(None);
        commands.trigger(Toast::warning("The file is gone. Save writes it again."));
    } else if desk.draft.is_saved() {
        commands.run_system_cached(load);
    } else {
        let question = changed_on_disk(&platform.address(&id));
        // Save then asks before it replaces the other version.
        commands.trigger(question.choice("Keep my draft", back()).choice("Load the file", act(load)));
    }
}

fn load(draft: Res<OpenDraft>, filing: Res<DraftFiles>, mut commands: Commands) {
    let key = filing.key(&draft);
    if let Some(id) = filing.of(&draft).destination.file().cloned() {
        commands.with_store(move |store| (key, store.document(&id, &Legend::default())), take_theirs);
    }
}

fn take_theirs(
    In((key, reading)): In<(DraftFileKey, Result<ParsedFile<LevelDocument>, LevelError>)>,
    desk: Option<Editor>,
    platform: Res<Platform>,
    mut filing: ResMut<DraftFiles>,
    mut commands: Commands,
) {
    let Some(mut desk) = desk.filter(|desk| filing.key(&desk.draft) == key) else { return };
    let Some(filed) = filing.get_mut(key) else { return };
    match reading.map(|reading| reading.content) {
        Ok(LevelDocument { sheet, comments, destination, .. }) => {
            // Undo brings the designer's version back only for as long as the draft is open.
            let own = LevelDocument::new(desk.draft.sheet().clone());
            if desk.draft.has_unsaved_edits() {
                platform.with_store(move |store| drop(store.trash_draft(&own)));
            }
            desk.command(|_, draft| {
                draft.replace(sheet);
                draft.set_saved(Some(draft.version()));
            });
            filed.comments = comments;
            filed.destination = destination;
            commands.trigger(Toast::new(
                "The file has changed, and was loaded again. Undo brings your version back.",
            ));
        }
        Err(error) => {
            desk.draft.set_saved(None);
            let cause = error.one_line();
            commands.trigger(Toast::warning(format!(
                "The file has changed, and can't be read, so your draft stays. {cause}"
            )));
        }
    }
}

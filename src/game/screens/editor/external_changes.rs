//! Reloading the draft, or asking what to do, when another program changes the draft's file.

use bevy::prelude::*;

use super::{
    DraftFiles, Editor, OpenDraft, discard::trash_unsaved_edits, draft_files::DraftFileKey, is_editing,
};
use crate::{
    game::{
        messages::{Dialog, Phase, Question, Toast, act, back},
        platform::Platform,
        services::{
            file_watch::FileChanged,
            store_queue::{StoreCommands, StoreQueue},
        },
    },
    level::{Legend, LevelError, ParsedFile},
    store::{FileId, LevelDocument, SaveDestination},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<HasFileChanged>()
        .add_observer(|_: On<FileChanged>, mut has_changed: ResMut<HasFileChanged>| has_changed.0 = true)
        .add_systems(
            Update,
            read_changed_file.run_if(is_editing).run_if(in_state(Dialog::None)).in_set(Phase::Rules),
        );
}

/// The draft's file has changed, and has not been read yet. Reading waits until any drag or dialog is over.
#[derive(Resource, Default)]
struct HasFileChanged(bool);

pub(super) fn changed_on_disk_question(address: &str) -> Question {
    Question::new(
        "The file has changed on disk",
        format!("Something else has changed {address}, and your draft has changes too."),
    )
}

fn read_changed_file(
    editor: Editor,
    files: Res<DraftFiles>,
    mut has_changed: ResMut<HasFileChanged>,
    mut commands: Commands,
) {
    if let Some(id) = files.of(&editor.draft).destination.file().cloned()
        && !editor.tools.is_dragging()
        && std::mem::take(&mut has_changed.0)
    {
        commands.with_store(move |store| (store.bytes(&id).ok(), id), react_to_change);
    }
}

/// After the editor's own save the file holds the bytes that the editor knows, so that counts as no change.
fn react_to_change(
    In((on_disk, id)): In<(Option<Vec<u8>>, FileId)>,
    editor: Option<Editor>,
    files: Res<DraftFiles>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    let Some(mut editor) = editor else { return };
    let SaveDestination::File { id: own_id, known } = &files.of(&editor.draft).destination else { return };
    if *own_id != id || *known == on_disk {
        return;
    }
    if on_disk.is_none() {
        editor.draft.set_saved(None);
        commands.trigger(Toast::warning("The file is gone. Save writes it again."));
    } else if editor.draft.is_saved() {
        commands.run_system_cached(reload);
    } else {
        let question = changed_on_disk_question(&platform.address(&id));
        // After "Keep my draft", Save asks before writing over the other program's version.
        commands.trigger(question.choice("Keep my draft", back()).choice("Load the file", act(reload)));
    }
}

fn reload(draft: Res<OpenDraft>, files: Res<DraftFiles>, mut commands: Commands) {
    let key = files.key(&draft);
    if let Some(id) = files.of(&draft).destination.file().cloned() {
        commands
            .with_store(move |store| (key, store.document(&id, &Legend::default())), replace_draft_with_file);
    }
}

fn replace_draft_with_file(
    In((key, parsed)): In<(DraftFileKey, Result<ParsedFile<LevelDocument>, LevelError>)>,
    editor: Option<Editor>,
    queue: Res<StoreQueue>,
    mut files: ResMut<DraftFiles>,
    mut commands: Commands,
) {
    let Some(mut editor) = editor.filter(|editor| files.key(&editor.draft) == key) else { return };
    let Some(file) = files.get_mut(key) else { return };
    match parsed.map(|parsed| parsed.content) {
        Ok(LevelDocument { raw, comments, destination, .. }) => {
            trash_unsaved_edits(&editor.draft, &queue);
            editor.edit(|_, draft| {
                draft.replace(raw);
                draft.set_saved(Some(draft.version()));
            });
            file.comments = comments;
            file.destination = destination;
            commands.trigger(Toast::new(
                "The file has changed, and was loaded again. Undo brings your version back.",
            ));
        }
        Err(error) => {
            editor.draft.set_saved(None);
            let cause = error.one_line();
            commands.trigger(Toast::warning(format!(
                "The file has changed, and can't be read, so your draft stays. {cause}"
            )));
        }
    }
}

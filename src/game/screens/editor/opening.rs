//! Opening, replacing and closing drafts. A draft with unsaved changes is never closed without asking.

use bevy::prelude::*;

use super::{
    DraftFiles, Editor, EditorOverlays, OpenDraft, OriginalSpoilerGuard, Toolbox, discard,
    draft_files::DraftFile, saving,
};
use crate::{
    draft::Draft,
    game::{
        messages::{
            CloseDraft, ConfirmUnsaved, EditLevel, Navigator, NewDraft, Question, ReplaceDraft, ReviseDraft,
            Screen, SpoilerGuard, StartEditing, Toast, act_with, back,
        },
        platform::Platform,
        services::store_queue::{StoreCommands, StoreQueue},
        stage::board::Board,
    },
    level::{LevelError, ParsedFile},
    store::{FileId, Folder, LevelDocument, LevelFile, PackPlace, SaveDestination},
};

pub fn plugin(app: &mut App) {
    app.add_observer(start_editing)
        .add_observer(start_blank)
        .add_observer(edit_level)
        .add_observer(revise_draft.run_if(resource_exists::<OpenDraft>))
        .add_observer(replace_draft.run_if(resource_exists::<OpenDraft>))
        .add_observer(confirm_unsaved)
        .add_observer(|_: On<CloseDraft>, mut commands: Commands| commands.run_system_cached(close_draft))
        .add_systems(OnEnter(Screen::Title), close_draft)
        .add_systems(OnEnter(Screen::Levels), close_draft)
        .add_systems(OnEnter(Screen::Pack), close_draft);
}

fn start_editing(
    start: On<StartEditing>,
    previous: Option<Res<DraftFiles>>,
    platform: Res<Platform>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let LevelDocument { raw, comments, mut destination, kept_as } = start.document.clone();
    if let Some(objection) = Board::size_error(&raw.tiles) {
        return commands.trigger(Question::new("That level is too large to edit", objection));
    }
    let is_outside = matches!(
        destination,
        SaveDestination::File { id: FileId::Outside(_), .. }
            | SaveDestination::Unknown(Some(FileId::Outside(_)))
    );
    // A web page can't write to a file that the user opened, so Save asks for a name in My levels.
    if is_outside && !platform.saves_files {
        destination = SaveDestination::Unknown(None);
    }
    let draft = Draft::new(raw);
    let file = DraftFile { destination, comments, kept_as };
    commands.insert_resource(DraftFiles::new(&draft, file, previous.as_deref()));
    commands.insert_resource(OpenDraft(draft));
    commands.insert_resource(Toolbox::default());
    commands.insert_resource(EditorOverlays {
        route: start.spoiler_guard == SpoilerGuard(None),
        critique: false,
        shows_more: false,
        rival: None,
        saved_view: None,
    });
    commands.insert_resource(OriginalSpoilerGuard(start.spoiler_guard.clone()));
    navigator.go(Screen::Editor);
}

fn start_blank(_: On<NewDraft>, mut commands: Commands) {
    let document = LevelDocument::new(Draft::blank_level(String::new()));
    commands.trigger(StartEditing { document, spoiler_guard: SpoilerGuard(None) });
}

fn edit_level(edit: On<EditLevel>, mut commands: Commands) {
    let EditLevel { level, file, spoiler_guard } = edit.clone();
    let mut document = LevelDocument::new(level.to_raw());
    match file {
        Some(LevelFile { id, index: None, legend, .. }) => {
            return commands
                .with_store(move |store| (store.document(&id, &legend), spoiler_guard), start_with_file);
        }
        Some(LevelFile { id, index: Some(index), .. }) if id.is_in(Folder::Packs) => {
            document.destination = SaveDestination::Pack(PackPlace::new(id, index, &level));
        }
        _ => commands.trigger(Toast::new("This is a copy. Saving makes it one of your own levels.")),
    }
    commands.trigger(StartEditing { document, spoiler_guard });
}

fn start_with_file(
    In((parsed, spoiler_guard)): In<(Result<ParsedFile<LevelDocument>, LevelError>, SpoilerGuard)>,
    mut commands: Commands,
) {
    match parsed {
        Ok(parsed) => {
            Toast::tell_guesses(&parsed, &mut commands);
            commands.trigger(StartEditing { document: parsed.content, spoiler_guard });
        }
        Err(error) => commands.trigger(Question::about(error)),
    }
}

fn revise_draft(revision: On<ReviseDraft>, mut editor: Editor, mut navigator: Navigator) {
    editor.edit(|_, draft| draft.replace(revision.0.clone()));
    navigator.go(Screen::Editor);
}

fn replace_draft(
    other: On<ReplaceDraft>,
    mut editor: Editor,
    queue: Res<StoreQueue>,
    mut navigator: Navigator,
) {
    editor.finish_edit();
    discard::trash_unsaved_edits(&editor.draft, &queue);
    editor.edit(|_, draft| draft.start_new_level(other.0.clone()));
    navigator.close();
}

fn confirm_unsaved(confirm: On<ConfirmUnsaved>, draft: Option<Res<OpenDraft>>, mut commands: Commands) {
    let action = confirm.0.clone();
    let Some(draft) = draft.filter(|draft| !draft.is_saved()) else { return commands.queue(action) };
    let body = format!("“{}” has changes that are not saved.", draft.raw_level().details.title(60));
    commands.trigger(
        Question::new("Save your changes?", body)
            .choice("Save", act_with(saving::save_then, action.clone()))
            .choice("Discard", act_with(discard::discard_then, action))
            .choice("Cancel", back()),
    );
}

/// The editor's other resources stay until the next draft replaces them.
fn close_draft(mut commands: Commands) {
    commands.remove_resource::<OpenDraft>();
}

//! Opening drafts and closing them. Nothing closes one with unsaved changes without asking.

use bevy::prelude::*;

use super::{
    DraftFiles, Editor, EditorOverlays, OpenDraft, Original, Toolbox, filing::DraftFile, recovery, saving,
};
use crate::{
    draft::Draft,
    game::{
        messages::{
            CloseDraft, ConfirmUnsaved, EditLevel, Navigator, NewDraft, Question, ReplaceDraft, ReviseDraft,
            Screen, SpoilerGuard, StartEditing, Toast, act_with, back,
        },
        platform::Platform,
        services::errands::Errands,
        stage::board::Board,
    },
    level::{LevelError, ParsedFile},
    store::{FileId, Folder, LevelDocument, LevelFile, PackPlace, SaveDestination},
};

pub fn plugin(app: &mut App) {
    app.add_observer(start)
        .add_observer(start_blank)
        .add_observer(edit_level)
        .add_observer(revise.run_if(resource_exists::<OpenDraft>))
        .add_observer(replace.run_if(resource_exists::<OpenDraft>))
        .add_observer(guard)
        .add_observer(|_: On<CloseDraft>, mut commands: Commands| commands.run_system_cached(close))
        .add_systems(OnEnter(Screen::Title), close)
        .add_systems(OnEnter(Screen::Levels), close)
        .add_systems(OnEnter(Screen::Pack), close);
}

fn start(
    start: On<StartEditing>,
    previous: Option<Res<DraftFiles>>,
    platform: Res<Platform>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let LevelDocument { sheet, comments, mut destination, kept_as } = start.document.clone();
    if let Some(objection) = Board::objection(&sheet.tiles) {
        return commands.trigger(Question::new("That level is too large to edit", objection));
    }
    let is_outside = matches!(
        destination,
        SaveDestination::File { id: FileId::Outside(_), .. }
            | SaveDestination::Unknown(Some(FileId::Outside(_)))
    );
    // A page can't write to the file that it was handed, so Save asks for a name in My levels.
    if is_outside && !platform.saves_files {
        destination = SaveDestination::Unknown(None);
    }
    let draft = Draft::new(sheet);
    commands.insert_resource(DraftFiles::new(
        &draft,
        DraftFile { destination, comments, kept_as },
        previous.as_deref(),
    ));
    commands.insert_resource(OpenDraft(draft));
    commands.insert_resource(Toolbox::default());
    commands.insert_resource(EditorOverlays {
        route: start.secret == SpoilerGuard(None),
        critique: false,
        rival: None,
        view: None,
    });
    commands.insert_resource(Original(start.secret.clone()));
    navigator.go(Screen::Editor);
}

fn start_blank(_: On<NewDraft>, mut commands: Commands) {
    let document = LevelDocument::new(Draft::blank_sheet(String::new()));
    commands.trigger(StartEditing { document, secret: SpoilerGuard(None) });
}

fn edit_level(edit: On<EditLevel>, mut commands: Commands) {
    let EditLevel { level, file, secret } = edit.clone();
    let mut document = LevelDocument::new(level.sheet());
    match file {
        Some(LevelFile { id, index: None, legend, .. }) => {
            return commands.with_store(move |store| (store.document(&id, &legend), secret), start_with_file);
        }
        Some(LevelFile { id, index: Some(index), .. }) if id.is_in(Folder::Packs) => {
            document.destination = SaveDestination::Pack(PackPlace::new(id, index, &level));
        }
        _ => commands.trigger(Toast::new("This is a copy. Saving makes it one of your own levels.")),
    }
    commands.trigger(StartEditing { document, secret });
}

fn start_with_file(
    In((reading, secret)): In<(Result<ParsedFile<LevelDocument>, LevelError>, SpoilerGuard)>,
    mut commands: Commands,
) {
    match reading {
        Ok(reading) => {
            Toast::tell_guesses(&reading, &mut commands);
            commands.trigger(StartEditing { document: reading.content, secret });
        }
        Err(error) => commands.trigger(Question::about(error)),
    }
}

fn revise(revision: On<ReviseDraft>, mut desk: Editor, mut navigator: Navigator) {
    desk.command(|_, draft| draft.replace(revision.0.clone()));
    navigator.go(Screen::Editor);
}

fn replace(other: On<ReplaceDraft>, mut desk: Editor, platform: Res<Platform>, mut navigator: Navigator) {
    desk.settle();
    // Undo brings the old level back only for as long as the draft is open.
    if desk.draft.has_unsaved_edits() {
        let document = LevelDocument::new(desk.draft.sheet().clone());
        platform.with_store(move |store| drop(store.trash_draft(&document)));
    }
    desk.command(|_, draft| draft.begin_another(other.0.clone()));
    navigator.close();
}

fn guard(guard: On<ConfirmUnsaved>, draft: Option<Res<OpenDraft>>, mut commands: Commands) {
    let action = guard.0.clone();
    let Some(draft) = draft.filter(|draft| !draft.is_saved()) else { return commands.queue(action) };
    let body = format!("“{}” has changes that are not saved.", draft.sheet().details.title(60));
    commands.trigger(
        Question::new("Save your changes?", body)
            .choice("Save", act_with(saving::save_then, action.clone()))
            .choice("Discard", act_with(recovery::discard_then, action))
            .choice("Cancel", back()),
    );
}

/// The other resources stay until the next draft replaces them, and nothing reads them meanwhile.
fn close(mut commands: Commands) {
    commands.remove_resource::<OpenDraft>();
}

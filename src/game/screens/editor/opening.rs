//! Opening drafts and closing them. Nothing closes one with unsaved changes without asking.

use bevy::prelude::*;

use super::{Desk, Filing, OpenDraft, Original, Showing, Toolbox, recovery, saving};
use crate::{
    draft::Draft,
    game::{
        messages::{
            CloseDraft, EditLevel, Guard, Navigator, NewDraft, Question, ReviseDraft, Screen, Secret,
            StartEditing, Toast, act_with, back,
        },
        services::{errands::Errands, watch::Watch},
        stage::board::Board,
    },
    level::{LevelError, Reading},
    store::{Destination, Document, Folder, LevelFile, PackPlace},
};

pub fn plugin(app: &mut App) {
    app.add_observer(start)
        .add_observer(start_blank)
        .add_observer(edit_level)
        .add_observer(revise.run_if(resource_exists::<OpenDraft>))
        .add_observer(guard)
        .add_observer(|_: On<CloseDraft>, mut commands: Commands| commands.run_system_cached(close))
        .add_systems(OnEnter(Screen::Title), close)
        .add_systems(OnEnter(Screen::Levels), close)
        .add_systems(OnEnter(Screen::Pack), close);
}

fn start(
    start: On<StartEditing>,
    mut serial: Local<u64>,
    mut watch: ResMut<Watch>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let Document { sheet, comments, destination, kept_as } = start.document.clone();
    if let Some(objection) = Board::objection(&sheet.tiles) {
        return commands.trigger(Question::new("That level is too large to edit", objection));
    }
    *serial += 1;
    watch.follow(destination.file());
    commands.insert_resource(OpenDraft(Draft::new(sheet)));
    commands.insert_resource(Toolbox::default());
    commands.insert_resource(Filing { serial: *serial, destination, comments, kept_as });
    commands.insert_resource(Showing {
        route: start.secret == Secret(None),
        critique: false,
        rival: None,
        view: None,
    });
    commands.insert_resource(Original(start.secret.clone()));
    navigator.go(Screen::Editor);
}

fn start_blank(_: On<NewDraft>, mut commands: Commands) {
    let document = Document::new(Draft::blank_sheet(String::new()));
    commands.trigger(StartEditing { document, secret: Secret(None) });
}

fn edit_level(edit: On<EditLevel>, mut commands: Commands) {
    let EditLevel { level, file, secret } = edit.clone();
    let mut document = Document::new(level.sheet());
    match file {
        Some(LevelFile { id, index: None, legend, .. }) => {
            return commands.with_store(move |store| (store.document(&id, &legend), secret), start_with_file);
        }
        Some(LevelFile { id, index: Some(index), .. }) if id.is_in(Folder::Packs) => {
            document.destination = Destination::Pack(PackPlace::new(id, index, &level));
        }
        _ => commands.trigger(Toast::new("This is a copy. Saving makes it one of your own levels.")),
    }
    commands.trigger(StartEditing { document, secret });
}

fn start_with_file(
    In((reading, secret)): In<(Result<Reading<Document>, LevelError>, Secret)>,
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

fn revise(revision: On<ReviseDraft>, mut desk: Desk, mut navigator: Navigator) {
    desk.command(|_, draft| draft.replace(revision.0.clone()));
    if navigator.screen() == Screen::Editor { navigator.close() } else { navigator.go(Screen::Editor) }
}

fn guard(guard: On<Guard>, draft: Option<Res<OpenDraft>>, mut commands: Commands) {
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

/// The others stay until the next draft replaces them, and nothing reads them meanwhile.
fn close(mut commands: Commands) {
    commands.remove_resource::<OpenDraft>();
}

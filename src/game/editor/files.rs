//! Opening drafts and closing them. Nothing closes one with unsaved changes without asking.

use std::path::Path;

use bevy::prelude::*;

use super::{Editor, Home};
use crate::{
    draft::Draft,
    game::{
        board::Board,
        input::Action,
        library::{LevelFile, Open, Watcher},
        saving::{Preferences, Profile},
        screens::{Navigator, Screen},
        ui::{Prompt, Purpose, Question, Toast},
    },
    launch::Place,
    level::{Form, Level, Source, read_file},
    profile::{Folder, LevelId, PackPlace, Settings},
};

pub fn plugin(app: &mut App) {
    app.add_observer(act)
        .add_observer(open_file)
        .add_observer(edit_level)
        .add_observer(guard)
        .add_systems(OnEnter(Screen::Title), close)
        .add_systems(OnEnter(Screen::Levels), close)
        .add_systems(OnEnter(Screen::Pack), close);
}

#[derive(Event, Clone, Debug, PartialEq)]
pub enum FileAction {
    New,
    Open,
    Save,
    SaveAs,
    /// Saves, and if that works, does this.
    SaveThen(Box<Action>),
    /// Lets the changes go, and does this.
    Discard(Box<Action>),
    /// Saves over this file, which the designer has agreed to.
    Overwrite(std::path::PathBuf),
    TakeTheirs,
    KeepMine,
    OfferRecovery,
    Recover,
    DropRecovery,
}

/// Does the action, after asking about an unsaved draft if there is one.
#[derive(Event)]
pub struct Guard(pub Action);

/// Opens the editor on a level's own file if it has one in RON, and else on a copy.
#[derive(Event)]
pub struct EditLevel {
    pub level: Level,
    pub file: Option<LevelFile>,
    /// A player, and not its designer, is opening it, so its route may be a secret.
    pub from_play: bool,
}

/// Makes this the open draft.
pub(super) fn begin(
    In(editor): In<Editor>,
    mut watcher: ResMut<Watcher>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    if let Some(objection) = Board::objection(editor.draft.tiles()) {
        return commands.trigger(Question::new("That level is too large to edit", objection));
    }
    watcher.watch(editor.file().map(|file| file.as_path()));
    commands.insert_resource(editor);
    navigator.go(Screen::Editor);
}

fn close(mut commands: Commands) {
    commands.remove_resource::<Editor>();
}

fn guard(guard: On<Guard>, editor: Option<Res<Editor>>, mut commands: Commands) {
    let action = guard.0.clone();
    let Some(editor) = editor.filter(|editor| editor.needs_saving()) else { return commands.queue(action) };
    let question = Question::new(
        "Save your changes?",
        format!("“{}” has changes that are not saved.", editor.draft.sheet().details.title(60)),
    )
    .choice("Save", Action::File(FileAction::SaveThen(Box::new(action.clone()))))
    .choice("Discard", Action::File(FileAction::Discard(Box::new(action))))
    .choice("Cancel", Action::Back);
    commands.trigger(question);
}

fn act(
    action: On<FileAction>,
    (profile, preferences): (Res<Profile>, Res<Preferences>),
    editor: Option<ResMut<Editor>>,
    mut commands: Commands,
) {
    match (&*action, editor) {
        (FileAction::New, _) => {
            commands.run_system_cached_with(begin, Editor::new(Draft::blank(), Home::Nowhere(None)))
        }
        (FileAction::Open, _) => {
            let own =
                [Folder::Drafts, Folder::Levels].into_iter().flat_map(|folder| profile.home.files(folder));
            let mut offers: Vec<_> =
                preferences.recent_files.iter().filter(|file| file.is_file()).take(12).cloned().collect();
            let others: Vec<_> = own.filter(|file| !offers.contains(file)).collect();
            offers.extend(others);
            commands.trigger(Prompt { offers, ..Prompt::new(Purpose::Open, "") });
        }
        (FileAction::Discard(action), Some(mut editor)) => {
            // The draft counts as saved only for this action. If that comes to nothing, it is unsaved again.
            editor.draft.set_saved(true);
            let (action, revision) = ((**action).clone(), editor.draft.revision());
            commands.queue(move |world: &mut World| {
                let quits = action == Action::Quit;
                action.fire(world);
                if let Some(mut editor) = world
                    .get_resource_mut::<Editor>()
                    .filter(|editor| !quits && revision > 0 && editor.draft.revision() == revision)
                {
                    editor.draft.set_saved(false);
                }
            });
        }
        _ => {}
    }
}

fn open_file(
    open: On<Open>,
    navigator: Navigator,
    profile: Res<Profile>,
    mut preferences: ResMut<Preferences>,
    mut commands: Commands,
) {
    if open.place != Place::Editor {
        return;
    }
    // Only the command line starts a level at a new path. In the Open dialog that is a slip.
    if let Some(path) =
        open.file.clone().filter(|path| navigator.screen() == Screen::Loading && !path.exists())
    {
        let mut sheet = Draft::blank().sheet().clone();
        sheet.details.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        return commands
            .run_system_cached_with(begin, Editor::new(Draft::new(sheet), Home::File { path, known: None }));
    }
    let Some(reading) = open.read(Source::sheet, &mut commands) else { return };
    let in_drafts = |path: &Path| path.starts_with(profile.home.folder(Folder::Drafts));
    let home = match open.file.clone() {
        Some(path) if in_drafts(&path) => Home::Nowhere(None),
        Some(path) if reading.form == Form::Ron => Home::File { known: read_file(&path).ok(), path },
        path => Home::Nowhere(path.map(|path| path.with_extension("ron"))),
    };
    open.file.iter().for_each(|file| Settings::remember(&mut preferences.recent_files, file.clone()));
    let kept_as = open.file.clone().filter(|path| in_drafts(path));
    commands.run_system_cached_with(
        begin,
        Editor { comments: reading.comments, kept_as, ..Editor::new(Draft::new(reading.content), home) },
    );
}

fn edit_level(edit: On<EditLevel>, profile: Res<Profile>, mut commands: Commands) {
    let is_under = |path: &Path, folder: Folder| path.starts_with(profile.home.folder(folder));
    let draft = Draft::new(edit.level.sheet());
    match edit.file.clone() {
        Some(LevelFile { path, index: None, legend, .. }) => {
            commands.trigger(Open::file(Place::Editor, path, legend))
        }
        Some(LevelFile { path, index: Some(index), .. }) if is_under(&path, Folder::Packs) => {
            commands.run_system_cached_with(
                begin,
                Editor::new(draft, Home::Pack(PackPlace::new(path, index, &edit.level))),
            );
        }
        _ => {
            commands.trigger(Toast::new("This is a copy. Saving makes it one of your own levels."));
            commands.run_system_cached_with(begin, Editor::new(draft, Home::Nowhere(None)));
        }
    }
    let id = LevelId::of(&edit.level.maze);
    let is_own = edit.file.as_ref().is_some_and(|file| is_under(&file.path, Folder::Levels));
    if edit.from_play && !is_own && profile.progress.stars(&id) < 3 {
        commands.queue(|world: &mut World| {
            if let Some(mut editor) = world.get_resource_mut::<Editor>() {
                (editor.show_route, editor.copy_of) = (false, Some(id));
            }
        });
    }
}

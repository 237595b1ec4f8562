//! A dialog that asks for a name or a path. A path can always be typed; the system's dialog is an extra.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{FieldId, Tone, Typed, Widget, show_dialog, theme::*};
use crate::{
    game::{
        Step,
        input::Action,
        screens::{Dialog, Navigator},
        solver::{self, Answered, Solver},
    },
    words::{brief, printable},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(solver::plugin::<Browsed>)
        .add_observer(open)
        .add_observer(act)
        .add_observer(take_text)
        .add_observer(take_browsed)
        .add_systems(
            Update,
            describe.pipe(show_dialog).run_if(in_state(Dialog::Prompt)).in_set(Step::Describe),
        );
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    SaveAs,
    NewPack,
    RenamePack,
    RenameLevel(usize),
    AddToPack,
    ExportPack,
}

impl Purpose {
    /// The title and the button.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("Open", "Open"),
            Self::SaveAs => ("Save As", "Save"),
            Self::NewPack => ("Name the new pack", "Create"),
            Self::RenamePack => ("Rename the pack", "Rename"),
            Self::RenameLevel(_) => ("Rename the level", "Rename"),
            Self::AddToPack => ("Add a level", "Add"),
            Self::ExportPack => ("Export the pack as one file", "Export"),
        }
    }

    fn is_path(self) -> bool {
        matches!(self, Self::Open | Self::AddToPack | Self::SaveAs | Self::ExportPack)
    }
}

/// Trigger one to ask it.
#[derive(Event, Clone)]
pub struct Prompt {
    pub purpose: Purpose,
    pub text: String,
    pub error: Option<String>,
    /// Files that one click chooses.
    pub offers: Vec<PathBuf>,
}

impl Prompt {
    pub fn new(purpose: Purpose, text: impl ToString) -> Self {
        Self { purpose, text: text.to_string(), error: None, offers: Vec::new() }
    }

    pub fn failed(self, error: String) -> Self {
        Self { error: Some(error), ..self }
    }
}

/// With the folder of the path that it offered.
#[derive(Resource)]
struct Asked(Prompt, PathBuf);

#[derive(Event, Clone, Debug, PartialEq)]
pub enum PromptAction {
    Submit,
    Browse,
    Take(PathBuf),
}

/// The answer. The dialog has closed; trigger a prompt again to ask again.
#[derive(Event)]
pub struct Submitted {
    pub purpose: Purpose,
    pub text: String,
    /// A bare name goes into the folder that was offered.
    folder: PathBuf,
}

impl Submitted {
    /// Without the quotes that a file manager copies, and with `~` for the home folder.
    pub fn path(&self) -> PathBuf {
        let path = Path::new(self.text.trim_matches('"'));
        let path = path
            .strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map_or(path.to_owned(), |(rest, home)| home.join(rest));
        let path = self.folder.join(path);
        std::path::absolute(&path).unwrap_or(path)
    }

    /// The path to write to: one without an extension gets `.ron`.
    pub fn ron_path(&self) -> PathBuf {
        let path = self.path();
        if path.extension().is_none() && !path.is_dir() { path.with_extension("ron") } else { path }
    }
}

/// What the system's dialog gave, and whether it came back too fast to have been shown.
struct Browsed(Option<PathBuf>, bool);

fn open(prompt: On<Prompt>, mut navigator: Navigator, mut commands: Commands) {
    commands.insert_resource(Asked(
        prompt.clone(),
        Path::new(&prompt.text).parent().unwrap_or(Path::new("")).to_owned(),
    ));
    navigator.open(Dialog::Prompt);
}

fn take_text(typed: On<Typed>, mut asked: If<ResMut<Asked>>) {
    if typed.field == FieldId::Prompt {
        asked.0.0.text.clone_from(&typed.text);
    }
}

fn act(
    action: On<PromptAction>,
    asked: Res<Asked>,
    mut browser: ResMut<Solver<Browsed>>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let purpose = asked.0.purpose;
    let text = match &*action {
        PromptAction::Submit => asked.0.text.trim().to_owned(),
        PromptAction::Take(path) => path.display().to_string(),
        PromptAction::Browse if browser.is_working() => return,
        PromptAction::Browse => {
            let typed = PathBuf::from(&asked.0.text);
            return browser.ask(move |_| {
                let (opened, dialog) =
                    (Instant::now(), rfd::FileDialog::new().set_directory(typed.parent().unwrap_or(&typed)));
                let path = match purpose {
                    Purpose::Open | Purpose::AddToPack => dialog.pick_file(),
                    _ => dialog
                        .set_file_name(typed.file_name().unwrap_or_default().to_string_lossy())
                        .save_file(),
                };
                Browsed(path, opened.elapsed() < Duration::from_millis(400))
            });
        }
    };
    if !text.is_empty() {
        browser.forget();
        navigator.close();
        commands.trigger(Submitted { purpose, text, folder: asked.1.clone() });
    }
}

fn take_browsed(_: On<Answered<Browsed>>, browser: Res<Solver<Browsed>>, mut asked: ResMut<Asked>) {
    match browser.answer() {
        Some(Browsed(Some(path), _)) => asked.0.text = path.display().to_string(),
        Some(Browsed(None, true)) => {
            asked.0.error = Some("No file dialog is available here. Type the path.".into())
        }
        _ => {}
    }
}

fn describe(asked: Res<Asked>) -> Widget {
    let Prompt { purpose, text: value, error, offers } = &asked.0;
    let ((title, verb), submit) = (purpose.words(), Action::Prompt(PromptAction::Submit));
    let offer = |path: &PathBuf| {
        let name = brief(&path.file_name().unwrap_or_default().to_string_lossy(), 32);
        let folder = small(brief(&path.parent().unwrap_or(path).to_string_lossy(), 44)).one_line();
        chip(name, Action::Prompt(PromptAction::Take(path.clone()))).clip().with(folder)
    };
    let entry = row().with(column().grow().with(field(FieldId::Prompt, value, Some(submit.clone()))));
    let content = column()
        .with(heading(title))
        .with(entry.maybe(purpose.is_path().then(|| button("Browse…", Action::Prompt(PromptAction::Browse)))))
        .maybe(error.as_ref().map(|error| text(printable(error)).tone(Tone::Bad)))
        .maybe((!offers.is_empty()).then(|| scrolling(column().gap(0.5).with_all(offers.iter().map(offer)))))
        .with(footer().with(button(verb, submit).primary()).with(button("Cancel", Action::Back)));
    dialog(title, 640.0, content)
}

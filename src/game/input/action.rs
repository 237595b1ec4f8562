//! Everything that a key, a button or a gamepad can ask for. Each feature observes its own kind.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::game::{
    board::ViewAction,
    editor::{EditAction, FileAction, Guard},
    lab::LabAction,
    library::{OpenPath, OpenText},
    menus::{GenerateAction, LevelsAction, PackAction, SettingsAction},
    play::PlayAction,
    review::ReviewAction,
    screens::{Dialog, Navigator, Screen},
    ui::{FocusAction, PromptAction},
};

pub fn plugin(app: &mut App) {
    app.add_observer(navigate);
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Go(Screen),
    Open(Dialog),
    /// Closes the dialog, or else leaves the menu screen.
    Back,
    Quit,
    /// Closes the dialog, and then does this.
    Choose(Box<Action>),
    /// Closes the editor, asking about unsaved work, and then does this.
    Guarded(Box<Action>),
    OpenPath(PathBuf),
    OpenText(String),
    Namesake(crate::game::library::Namesake),
    Paste,
    Focus(FocusAction),
    Prompt(PromptAction),
    View(ViewAction),
    Levels(LevelsAction),
    Pack(PackAction),
    Settings(SettingsAction),
    Generate(GenerateAction),
    Play(PlayAction),
    Review(ReviewAction),
    Edit(EditAction),
    File(FileAction),
    Lab(LabAction),
}

#[derive(Event)]
enum Navigate {
    Go(Screen),
    Open(Dialog),
    Back,
}

impl Action {
    pub fn chosen(self) -> Self {
        Self::Choose(Box::new(self))
    }

    pub fn guarded(self) -> Self {
        Self::Guarded(Box::new(self))
    }

    pub fn fire(self, world: &mut World) {
        match self {
            Self::Go(screen) => world.trigger(Navigate::Go(screen)),
            Self::Open(dialog) => world.trigger(Navigate::Open(dialog)),
            Self::Back => world.trigger(Navigate::Back),
            Self::Quit => drop(world.write_message(AppExit::Success)),
            Self::Choose(action) => {
                Self::Open(Dialog::None).fire(world);
                action.fire(world);
            }
            Self::Guarded(action) => world.trigger(Guard(*action)),
            Self::OpenPath(path) => world.trigger(OpenPath(path)),
            Self::OpenText(text) => world.trigger(OpenText(text)),
            Self::Paste => world.trigger(crate::game::clipboard::Paste),
            Self::Namesake(choice) => world.trigger(choice),
            Self::Focus(action) => world.trigger(action),
            Self::Prompt(action) => world.trigger(action),
            Self::View(action) => world.trigger(action),
            Self::Levels(action) => world.trigger(action),
            Self::Pack(action) => world.trigger(action),
            Self::Settings(action) => world.trigger(action),
            Self::Generate(action) => world.trigger(action),
            Self::Play(action) => world.trigger(action),
            Self::Review(action) => world.trigger(action),
            Self::Edit(action) => world.trigger(action),
            Self::File(action) => world.trigger(action),
            Self::Lab(action) => world.trigger(action),
        }
        world.flush();
    }
}

/// So that a system can write `commands.queue(action)`.
impl Command for Action {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.fire(world);
    }
}

fn navigate(event: On<Navigate>, mut navigator: Navigator) {
    match *event {
        Navigate::Go(screen) => navigator.go(screen),
        Navigate::Open(dialog) => navigator.open(dialog),
        Navigate::Back if navigator.dialog() != Dialog::None => navigator.close(),
        Navigate::Back if navigator.screen() == Screen::Pack => navigator.go(Screen::Levels),
        Navigate::Back if navigator.screen() == Screen::Levels => navigator.go(Screen::Title),
        Navigate::Back => {}
    }
}

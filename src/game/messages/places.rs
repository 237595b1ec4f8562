//! Which screen is showing, which dialog lies over it, and the means to change them.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Action, GoUp, act, act_with};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Until the campaign's assets are in.
    #[default]
    Loading,
    Title,
    Levels,
    Pack,
    Progress,
    Play,
    Plan,
    Review,
    Editor,
    Lab,
}

impl Screen {
    pub fn has_board(self) -> bool {
        matches!(self, Self::Play | Self::Plan | Self::Review | Self::Editor | Self::Lab)
    }
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialog {
    #[default]
    None,
    Question,
    Prompt,
    Controls,
    Settings,
    Recipe,
    Calendar,
    Generating,
    Pause,
    /// Its panel is part of the screen, so that it leaves the board in sight.
    Won,
    History,
    EditorMenu,
    Details,
    Size,
    Suggest,
    Furnish,
    AddLevel,
    /// Level select's list of packs, where there is no room for it at the side.
    Packs,
    Examples,
    /// Asks what the characters of an imported maze are.
    Foreign,
    /// The drafts that were not saved when the game stopped.
    Recovery,
    RecentlyDeleted,
}

/// Where a binding applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyContext {
    Anywhere,
    /// While a button has the focus.
    Menu,
    /// The title screen and level select.
    Levels,
    Pack,
    Board,
    Play,
    Won,
    Plan,
    Review,
    Editor,
    Lab,
}

impl KeyContext {
    /// The contexts of a screen, the most particular first.
    pub fn of(screen: Screen) -> &'static [Self] {
        match screen {
            Screen::Loading => &[],
            Screen::Title | Screen::Levels => &[Self::Levels, Self::Menu, Self::Anywhere],
            Screen::Pack => &[Self::Pack, Self::Menu, Self::Anywhere],
            Screen::Play => &[Self::Play, Self::Board, Self::Anywhere],
            Screen::Progress => &[Self::Menu, Self::Anywhere],
            Screen::Plan => &[Self::Plan, Self::Board, Self::Anywhere],
            Screen::Review => &[Self::Review, Self::Board, Self::Anywhere],
            Screen::Editor => &[Self::Editor, Self::Board, Self::Anywhere],
            Screen::Lab => &[Self::Lab, Self::Board, Self::Anywhere],
        }
    }

    /// Players' own keys are stored under these, so they never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Anywhere => "anywhere",
            Self::Menu => "menu",
            Self::Levels => "levels",
            Self::Pack => "pack",
            Self::Board => "board",
            Self::Play => "play",
            Self::Won => "won",
            Self::Plan => "plan",
            Self::Review => "review",
            Self::Editor => "editor",
            Self::Lab => "lab",
        }
    }
}

#[derive(SystemParam)]
pub struct Navigator<'w> {
    screen: Res<'w, State<Screen>>,
    dialog: Res<'w, State<Dialog>>,
    next_screen: ResMut<'w, NextState<Screen>>,
    next_dialog: ResMut<'w, NextState<Dialog>>,
}

impl Navigator<'_> {
    pub fn screen(&self) -> Screen {
        **self.screen
    }

    pub fn dialog(&self) -> Dialog {
        **self.dialog
    }

    /// The screen and the dialog, once any change that has been asked for is made.
    pub fn destination(&self) -> (Screen, Dialog) {
        let screen = if let NextState::Pending(next) = *self.next_screen { next } else { self.screen() };
        let dialog = if let NextState::Pending(next) = *self.next_dialog { next } else { self.dialog() };
        (screen, dialog)
    }

    /// Going to the present screen enters it afresh, as going on to the next level does.
    pub fn go(&mut self, screen: Screen) {
        self.next_screen.set(screen);
        self.close();
    }

    pub fn open(&mut self, dialog: Dialog) {
        self.next_dialog.set(dialog);
    }

    pub fn close(&mut self) {
        self.open(Dialog::None);
    }
}

/// Whether an action has just asked for another screen or dialog.
pub fn is_changing(world: &World) -> bool {
    !matches!(world.resource::<NextState<Screen>>(), NextState::Unchanged)
        || !matches!(world.resource::<NextState<Dialog>>(), NextState::Unchanged)
}

pub fn go(screen: Screen) -> Action {
    act_with(|In(screen): In<Screen>, mut navigator: Navigator| navigator.go(screen), screen)
}

pub fn open(dialog: Dialog) -> Action {
    act_with(|In(dialog): In<Dialog>, mut navigator: Navigator| navigator.open(dialog), dialog)
}

/// Closes the dialog, or else leaves the menu screen.
pub fn back() -> Action {
    act(|mut navigator: Navigator| match (navigator.dialog(), navigator.screen()) {
        (Dialog::None, Screen::Pack) => navigator.go(Screen::Levels),
        (Dialog::None, Screen::Levels | Screen::Progress) => navigator.go(Screen::Title),
        (Dialog::None, _) => {}
        _ => navigator.close(),
    })
}

/// Makes `action` the way up from a screen with a board.
pub fn on_leaving(app: &mut App, screen: Screen, action: Action) {
    let leave = move |_: On<GoUp>, mut commands: Commands| commands.queue(action.clone());
    app.add_observer(leave.run_if(in_state(screen)));
}

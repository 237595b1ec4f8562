//! The two Bevy states, [`Screen`] and the [`Dialog`] over it, and the sets of key bindings that apply on each screen.

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Nothing is shown until the campaign's assets have loaded.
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
    /// The generator's choices, for the editor or for Endless (a run of generated levels).
    Recipe,
    Calendar,
    Generating,
    Pause,
    /// A level has been won. The panel is part of the play screen, so that the board stays in sight.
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
    Legend,
    /// The drafts that were not saved when the game stopped.
    Recovery,
    RecentlyDeleted,
}

/// Where a key binding applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyContext {
    Anywhere,
    /// On a screen with no board, in a dialog, and while a button has the focus.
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
    /// The contexts while the win panel is showing, the most particular first.
    pub const AFTER_A_WIN: &[Self] = &[Self::Won, Self::Menu, Self::Board, Self::Anywhere];

    /// Whether some screen has both contexts, so that one key can't serve both.
    pub fn shares_a_screen_with(self, other: Self) -> bool {
        [
            Screen::Levels,
            Screen::Pack,
            Screen::Play,
            Screen::Plan,
            Screen::Review,
            Screen::Editor,
            Screen::Lab,
        ]
        .map(Self::of)
        .iter()
        .chain([&Self::AFTER_A_WIN])
        .any(|contexts| contexts.contains(&self) && contexts.contains(&other))
    }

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

    /// The key bindings that players choose are stored under these names, so the names never change.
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

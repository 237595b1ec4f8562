//! Which screen is showing, which dialog lies over it, and the means to change them.

use bevy::{ecs::system::SystemParam, prelude::*};

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Dialog>();
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Until the campaign's assets are in.
    #[default]
    Loading,
    Title,
    Levels,
    Pack,
    Play,
    Review,
    Editor,
    Lab,
}

impl Screen {
    pub fn has_board(self) -> bool {
        matches!(self, Self::Play | Self::Review | Self::Editor | Self::Lab)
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
    Daily,
    Generating,
    Pause,
    Won,
    EditorMenu,
    Details,
    Size,
    Examples,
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

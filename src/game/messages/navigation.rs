//! Changing the screen, opening and closing dialogs, and quitting.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Action, Dialog, Screen, act, act_with, send};

/// Reads and changes the [`Screen`] and the [`Dialog`].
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

    /// Goes to `screen`, and closes any dialog. Going to the present screen enters it afresh, as for the next level.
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

/// Closes the dialog. With no dialog, it goes from a pack to level select, and from there or progress to the title.
pub fn back() -> Action {
    act(|mut navigator: Navigator| match (navigator.dialog(), navigator.screen()) {
        (Dialog::None, Screen::Pack) => navigator.go(Screen::Levels),
        (Dialog::None, Screen::Levels | Screen::Progress) => navigator.go(Screen::Title),
        (Dialog::None, _) => {}
        _ => navigator.close(),
    })
}

/// Leaves the present screen, if it has a board, as the screen's own Back button would.
#[derive(Event)]
pub struct LeaveScreen;

/// Registers `action` as what [`LeaveScreen`] does on `screen`.
pub fn on_leaving(app: &mut App, screen: Screen, action: Action) {
    let leave = move |_: On<LeaveScreen>, mut commands: Commands| commands.queue(action.clone());
    app.add_observer(leave.run_if(in_state(screen)));
}

/// Ends the game, after asking about any of the player's data that could not be saved.
#[derive(Event, Clone, PartialEq)]
pub struct Quit;

pub fn quit() -> Action {
    send(Quit).guarded()
}

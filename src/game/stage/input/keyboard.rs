//! Who gets a key press: a text field, a control that is being rebound, the editor's grid, or a binding.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::InputFocus,
    prelude::*,
    text::EditableText,
};

use super::{
    DoubleClickGuard,
    repeat::{self, KeyRepeat, RepeatSource},
    typing,
};
use crate::{
    game::{
        messages::{Dialog, Navigator, Screen},
        platform::Modifiers,
        stage::keymap::{Keymap, Press, Rebinding, rebind},
    },
    maze::Tile,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Keyboard>();
}

#[derive(Resource, Default)]
pub struct Keyboard {
    /// Space drags the editor's view.
    pub space_is_down: bool,
    pub(super) is_foreign: bool,
}

/// In the editor, a press whose text is a tile paints, and does nothing else.
#[derive(Event)]
pub struct TileTyped(pub Tile);

pub(super) fn handle(
    In((input, modifiers)): In<(KeyboardInput, Modifiers)>,
    (mut keyboard, mut held, mut guard): (ResMut<Keyboard>, ResMut<KeyRepeat>, ResMut<DoubleClickGuard>),
    focus: Res<InputFocus>,
    mut fields: Query<&mut EditableText>,
    mut commands: Commands,
) {
    if input.logical_key == Key::Space {
        keyboard.space_is_down = input.state.is_pressed();
    }
    // A Mac's browser reports no release while Cmd is down, so any key may have been let go unseen.
    if input.logical_key == Key::Super {
        keyboard.space_is_down = false;
        held.release_keys();
    }
    if !input.state.is_pressed() {
        held.release(RepeatSource::Key(input.key_code));
        held.release(RepeatSource::Shortcut(input.key_code));
        return;
    }
    guard.forget();
    if matches!(
        input.logical_key,
        Key::Control | Key::Super | Key::Alt | Key::AltGraph | Key::Shift | Key::CapsLock
    ) {
        return;
    }
    let press = Press::new(&input, modifiers, keyboard.is_foreign);
    keyboard.is_foreign = press.shows_foreign_layout().unwrap_or(keyboard.is_foreign);
    let field = focus.get().and_then(|focus| fields.get_mut(focus).ok());
    if field.is_some_and(|mut field| typing::type_into(&mut field, &press, &mut commands)) {
        return;
    }
    // Text fields follow the system's key repeat, and so do shortcuts with Ctrl or Cmd, whose release may never come.
    // Everything else repeats by `repeat`.
    match (input.repeat, modifiers.command) {
        (false, _) => commands.run_system_cached_with(act_on_press, (input.key_code, press)),
        (true, true) => commands.run_system_cached_with(repeat_shortcut, press),
        (true, false) => {}
    }
}

fn repeat_shortcut(In(press): In<Press>, keymap: Keymap, held: Res<KeyRepeat>, mut commands: Commands) {
    if let Some(binding) = keymap.for_press(&press).filter(|binding| held.has_shortcut(&binding.action)) {
        commands.queue(binding.action);
    }
}

fn act_on_press(
    In((code, press)): In<(KeyCode, Press)>,
    keymap: Keymap,
    navigator: Navigator,
    mut rebinding: ResMut<Rebinding>,
    mut commands: Commands,
) {
    let is_drawing = navigator.destination() == (Screen::Editor, Dialog::None);
    if let Some(binding) = rebinding.0.take() {
        if press.by_place != "Esc" {
            commands.run_system_cached_with(rebind, (binding, press));
        }
    } else if let Some(tile) = press.tile().filter(|_| is_drawing && !keymap.is_players_own(&press)) {
        commands.trigger(TileTyped(tile));
    } else if let Some(binding) = keymap.for_press(&press) {
        let source =
            if press.modifiers.command { RepeatSource::Shortcut(code) } else { RepeatSource::Key(code) };
        commands.run_system_cached_with(repeat::press, (source, binding));
    }
}

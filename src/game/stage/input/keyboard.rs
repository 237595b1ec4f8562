//! Who gets a key press: a text field, a control that is being rebound, the editor's grid, or a binding.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::InputFocus,
    prelude::*,
    text::EditableText,
};

use super::{
    pointer::Echo,
    repeat::{self, Held, Source},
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
    (mut keyboard, mut held, mut echo): (ResMut<Keyboard>, ResMut<Held>, ResMut<Echo>),
    focus: Res<InputFocus>,
    mut fields: Query<&mut EditableText>,
    mut commands: Commands,
) {
    if input.logical_key == Key::Space {
        keyboard.space_is_down = input.state.is_pressed();
    }
    if !input.state.is_pressed() {
        return held.release(Source::Key(input.key_code));
    }
    echo.forget();
    if matches!(
        input.logical_key,
        Key::Control | Key::Super | Key::Alt | Key::AltGraph | Key::Shift | Key::CapsLock
    ) {
        return;
    }
    let press = Press::new(&input, modifiers, keyboard.is_foreign);
    keyboard.is_foreign = press.shows_foreign_layout().unwrap_or(keyboard.is_foreign);
    let field = focus.get().and_then(|focus| fields.get_mut(focus).ok());
    // Text fields follow the system's key repeat. Everything else repeats by `repeat`.
    if !field.is_some_and(|mut field| typing::type_into(&mut field, &press, &mut commands)) && !input.repeat {
        commands.run_system_cached_with(act_on_press, (input.key_code, press));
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
        commands.run_system_cached_with(repeat::press, (Source::Key(code), binding));
    }
}

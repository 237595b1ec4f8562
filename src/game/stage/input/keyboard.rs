//! Who gets a key press: a text field, a control that is being rebound, the editor's grid, or a binding.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::InputFocus,
    prelude::*,
    text::EditableText,
};

use super::{
    DoubleClickGuard, Keyboard,
    repeat::{self, KeyRepeat, RepeatSource},
    text_fields,
};
use crate::{
    game::{
        messages::{Dialog, Navigator, Screen},
        platform::Modifiers,
        stage::keymap::{Keymap, Press, Rebinding, rebind},
    },
    maze::Tile,
};

/// A tile's character was typed in the editor. Such a press only paints, unless the player has bound it to a control.
#[derive(Event)]
pub struct TileTyped(pub Tile);

pub(super) fn handle_key(
    In((input, modifiers)): In<(KeyboardInput, Modifiers)>,
    mut keyboard: ResMut<Keyboard>,
    mut key_repeat: ResMut<KeyRepeat>,
    mut guard: ResMut<DoubleClickGuard>,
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
        key_repeat.release_keys();
    }
    if !input.state.is_pressed() {
        key_repeat.release(RepeatSource::Key(input.key_code));
        key_repeat.release(RepeatSource::Shortcut(input.key_code));
        return;
    }
    guard.forget();
    if matches!(
        input.logical_key,
        Key::Control | Key::Super | Key::Alt | Key::AltGraph | Key::Shift | Key::CapsLock
    ) {
        return;
    }
    let press = Press::new(&input, modifiers, keyboard.is_non_latin_layout);
    keyboard.is_non_latin_layout = press.reveals_non_latin_layout().unwrap_or(keyboard.is_non_latin_layout);
    let field = focus.get().and_then(|focus| fields.get_mut(focus).ok());
    if field.is_some_and(|mut field| text_fields::type_into(&mut field, &press, &mut commands)) {
        return;
    }
    // Text fields follow the system's key repeat, and so do shortcuts with Ctrl or Cmd, whose release may never come.
    // Every other key is repeated by `repeat.rs`.
    match (input.repeat, modifiers.command) {
        (false, _) => commands.run_system_cached_with(act_on_press, (input.key_code, press)),
        (true, true) => commands.run_system_cached_with(repeat_shortcut, press),
        (true, false) => {}
    }
}

fn repeat_shortcut(In(press): In<Press>, keymap: Keymap, key_repeat: Res<KeyRepeat>, mut commands: Commands) {
    if let Some(binding) = keymap.for_press(&press).filter(|binding| key_repeat.has_shortcut(&binding.action))
    {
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
        // Esc cancels, unless it is one of the control's default keys.
        if press.physical_name != "Esc" || binding.keys.contains(&press.physical_name) {
            commands.run_system_cached_with(rebind, (binding, press));
        }
    } else if let Some(tile) = press.tile().filter(|_| is_drawing && !keymap.is_custom_key(&press)) {
        commands.trigger(TileTyped(tile));
    } else if let Some(binding) = keymap.for_press(&press) {
        let source =
            if press.modifiers.command { RepeatSource::Shortcut(code) } else { RepeatSource::Key(code) };
        commands.run_system_cached_with(repeat::press_binding, (source, binding));
    }
}

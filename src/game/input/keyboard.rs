//! A key press: what it is called on this layout, and who gets it.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::InputFocus,
    platform::collections::HashMap,
    prelude::*,
};

use super::{
    Action, Keymap, Pointer, Rebinding, keymap,
    repeat::{Held, Source},
    typing,
};
use crate::{
    game::{
        editor::EditAction,
        screens::{Dialog, Screen},
    },
    maze::Tile,
};

/// The modifiers that are down, and Space, which drags the editor's view.
#[derive(Resource, Default)]
pub struct Modifiers(HashMap<KeyCode, Key>);

impl Modifiers {
    pub fn has(&self, key: &Key) -> bool {
        self.0.values().any(|held| held == key)
    }
}

pub struct Press {
    /// "Ctrl+Z", by the key's place on a US keyboard.
    pub by_place: String,
    /// The same by what the layout prints on it, unless that is not Latin.
    pub by_letter: Option<String>,
    pub text: Option<String>,
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Press {
    pub fn new(input: &KeyboardInput, modifiers: &Modifiers) -> Self {
        let command = modifiers.has(if cfg!(target_os = "macos") { &Key::Super } else { &Key::Control });
        let (alt, shift) = (modifiers.has(&Key::Alt), modifiers.has(&Key::Shift));
        let name = |key: &str, shift: bool| {
            let key =
                ["Key", "Digit", "Arrow"].iter().fold(key, |key, prefix| key.trim_start_matches(prefix));
            let key = match key {
                "Escape" => "Esc",
                "Comma" => ",",
                "Period" => ".",
                "BracketLeft" => "[",
                "BracketRight" => "]",
                other => other,
            };
            [(command, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+"), (true, key)]
                .into_iter()
                .filter(|part| part.0)
                .map(|part| part.1)
                .collect()
        };
        let by_letter = match &input.logical_key {
            // Shift is part of how a sign such as + is typed.
            Key::Character(text) => text
                .is_ascii()
                .then(|| name(&text.to_uppercase(), shift && text.contains(char::is_alphabetic))),
            Key::Unidentified(_) | Key::Dead(_) => None,
            named => Some(name(&format!("{named:?}"), shift)),
        };
        let text = input
            .text
            .as_deref()
            .filter(|text| !command && !text.contains(char::is_control))
            .map(String::from);
        Self { by_place: name(&format!("{:?}", input.key_code), shift), by_letter, text, command, alt, shift }
    }

    /// The tile that this press types. A layout without Latin letters types them by their US places.
    pub fn tile(&self) -> Option<Tile> {
        let typed = self.text.as_ref()?.chars().next()?;
        let by_place = match self.by_place.as_str() {
            _ if typed.is_ascii_digit() => None,
            "Shift+2" => Some('@'),
            "Shift+3" => Some('#'),
            "Shift+4" => Some('$'),
            name => name.trim_start_matches("Shift+").parse::<char>().ok().filter(|_| typed.is_alphabetic()),
        };
        let in_case = |ch: char| if typed.is_lowercase() { ch.to_ascii_lowercase() } else { ch };
        // Alt with a letter is a shortcut, but on macOS it is also how some layouts type @ and #.
        Tile::from_char(typed)
            .or_else(|| Tile::from_char(in_case(by_place?)))
            .filter(|_| !self.alt || !typed.is_alphabetic())
    }
}

pub fn handle(world: &mut World, input: &KeyboardInput) {
    if !input.state.is_pressed() {
        world.resource_mut::<Modifiers>().0.remove(&input.key_code);
        return world.resource_mut::<Held>().release(Source::Key(input.key_code));
    }
    let is_modifier = matches!(
        input.logical_key,
        Key::Control | Key::Super | Key::Alt | Key::AltGraph | Key::Shift | Key::CapsLock
    );
    if is_modifier || input.logical_key == Key::Space {
        world.resource_mut::<Modifiers>().0.insert(input.key_code, input.logical_key.clone());
    }
    world.resource_mut::<Pointer>().end_double_click();
    let press = Press::new(input, world.resource());
    // Text fields follow the system's key repeat. Everything else repeats by `repeat`.
    if is_modifier || typing::type_into_field(world, &press) || input.repeat {
        return;
    }
    if let Some(binding) = world.resource_mut::<Rebinding>().0.take() {
        if press.by_place != "Esc" {
            keymap::rebind(world, binding, &press);
        }
    } else if let Some(tile) = press.tile().filter(|_| is_drawing(world)) {
        world.resource_mut::<InputFocus>().clear();
        Action::Edit(EditAction::Type(tile)).fire(world);
    } else if let Some(binding) = Keymap::now(world).for_press(&press) {
        Held::press(world, Source::Key(input.key_code), binding);
    }
}

pub fn is_drawing(world: &World) -> bool {
    *world.resource::<State<Screen>>() == Screen::Editor && *world.resource::<State<Dialog>>() == Dialog::None
}

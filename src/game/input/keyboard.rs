//! A key press: what it is called on this layout, and who gets it.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::InputFocus,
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

/// What the system says is in force at a key press. One is written for each.
#[derive(Message, Clone, Copy, Default)]
pub struct Modifiers {
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
    pub shift: bool,
}

#[derive(Resource, Default)]
pub struct Keyboard {
    /// Space drags the editor's view.
    pub space_is_down: bool,
    /// The last letter key showed that the layout has no Latin letters. No system says so outright.
    is_foreign: bool,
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
    is_foreign: bool,
}

impl Press {
    pub fn new(input: &KeyboardInput, modifiers: Modifiers, keyboard: &Keyboard) -> Self {
        let Modifiers { command, alt, shift } = modifiers;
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
        let by_place = name(&format!("{:?}", input.key_code), shift);
        Self { by_place, by_letter, text, command, alt, shift, is_foreign: keyboard.is_foreign }
    }

    /// The letter that a US keyboard has on this key.
    fn letter_by_place(&self) -> Option<char> {
        self.by_place.rsplit('+').next()?.parse::<char>().ok().filter(char::is_ascii_alphabetic)
    }

    /// The tile that this press types. A layout without Latin letters types them by their US places.
    pub fn tile(&self) -> Option<Tile> {
        let typed = self.text.as_ref()?.chars().next()?;
        let by_place = match self.by_place.as_str() {
            _ if typed.is_alphabetic() => self.letter_by_place(),
            _ if !self.is_foreign => None,
            "Shift+2" => Some('@'),
            "Shift+3" => Some('#'),
            "Shift+4" => Some('$'),
            _ => None,
        };
        let in_case = |ch: char| if typed.is_lowercase() { ch.to_ascii_lowercase() } else { ch };
        // Alt with a letter is a shortcut, but on macOS it is also how some layouts type @ and #.
        Tile::from_char(typed)
            .or_else(|| Tile::from_char(in_case(by_place?)))
            .filter(|_| !self.alt || !typed.is_alphabetic())
    }
}

pub fn handle(world: &mut World, input: &KeyboardInput, modifiers: Modifiers) {
    if input.logical_key == Key::Space {
        world.resource_mut::<Keyboard>().space_is_down = input.state.is_pressed();
    }
    if !input.state.is_pressed() {
        return world.resource_mut::<Held>().release(Source::Key(input.key_code));
    }
    let is_modifier = matches!(
        input.logical_key,
        Key::Control | Key::Super | Key::Alt | Key::AltGraph | Key::Shift | Key::CapsLock
    );
    world.resource_mut::<Pointer>().end_double_click();
    let press = Press::new(input, modifiers, world.resource());
    if let (Key::Character(printed), Some(_), false) =
        (&input.logical_key, press.letter_by_place(), press.alt)
        && printed.contains(char::is_alphabetic)
    {
        // The Latin script's last block ends here.
        world.resource_mut::<Keyboard>().is_foreign = printed.contains(|ch: char| ch > '\u{24f}');
    }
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

//! A key press, and what it is called on this layout.

use bevy::input::keyboard::{Key, KeyboardInput};

use crate::{
    game::platform::Modifiers,
    maze::{Key as TileKey, Tile},
};

#[derive(Clone)]
pub struct Press {
    /// "Ctrl+Z", by the key's place on a US keyboard.
    pub by_place: String,
    /// The same by what the layout prints on it, unless that is not Latin.
    pub by_letter: Option<String>,
    pub text: Option<String>,
    pub modifiers: Modifiers,
    /// The layout has no Latin letters.
    is_foreign: bool,
}

/// Players' own keys are stored under these names, which follow the W3C's.
fn name(key: &str, modifiers: Modifiers) -> String {
    let key = ["Key", "Digit", "Arrow"].iter().fold(key, |key, prefix| key.trim_start_matches(prefix));
    let key = match key {
        "Escape" => "Esc",
        "Comma" => ",",
        "Period" => ".",
        "BracketLeft" => "[",
        "BracketRight" => "]",
        other => other,
    };
    let held = [(modifiers.command, "Ctrl+"), (modifiers.alt, "Alt+"), (modifiers.shift, "Shift+")];
    held.into_iter().filter(|&(is_held, _)| is_held).map(|(_, name)| name).chain([key]).collect()
}

/// Bevy's variants are named after the W3C's codes and keys.
fn variant(value: &impl bevy::reflect::enums::Enum) -> &str {
    value.variant_name()
}

impl Press {
    pub fn new(input: &KeyboardInput, modifiers: Modifiers, is_foreign: bool) -> Self {
        let by_letter = match &input.logical_key {
            // Shift is part of how a sign such as + is typed.
            Key::Character(text) => {
                let shift = modifiers.shift && text.contains(char::is_alphabetic);
                text.is_ascii().then(|| name(&text.to_uppercase(), Modifiers { shift, ..modifiers }))
            }
            Key::Unidentified(_) | Key::Dead(_) => None,
            named => Some(name(variant(named), modifiers)),
        };
        let text =
            input.text.as_deref().filter(|text| !modifiers.command && !text.contains(char::is_control));
        Self {
            by_place: name(variant(&input.key_code), modifiers),
            by_letter,
            text: text.map(String::from),
            modifiers,
            is_foreign,
        }
    }

    /// Whether this press shows that the layout has no Latin letters, if it shows anything. No system says so outright.
    pub fn shows_foreign_layout(&self) -> Option<bool> {
        const LAST_LATIN: char = '\u{24f}';
        let typed = self.text.as_ref()?.chars().next()?;
        (typed.is_alphabetic() && !self.modifiers.alt && self.letter_by_place().is_some())
            .then_some(typed > LAST_LATIN)
    }

    /// The letter that a US keyboard has on this key.
    fn letter_by_place(&self) -> Option<char> {
        self.by_place.rsplit('+').next()?.parse::<char>().ok().filter(char::is_ascii_alphabetic)
    }

    /// The tile that this press types. A layout without Latin letters types them by their US places.
    pub fn tile(&self) -> Option<Tile> {
        let typed = self.text.as_ref()?.chars().next()?;
        // Alt with a letter is a shutter or a shortcut, but on macOS it is also how some layouts type @ and #.
        if self.modifiers.alt && (typed.is_alphabetic() || !typed.is_ascii()) {
            let key =
                TileKey::from_letter(typed).or_else(|| TileKey::from_letter(self.letter_by_place()?))?;
            return Tile::Shutter(key).with_letter(key);
        }
        // The digits that write shutters in a file choose tools.
        if typed.is_ascii_digit() {
            return None;
        }
        let by_place = match self.by_place.as_str() {
            _ if typed.is_lowercase() => self.letter_by_place().map(|letter| letter.to_ascii_lowercase()),
            _ if typed.is_alphabetic() => self.letter_by_place(),
            "Shift+2" if self.is_foreign => Some('@'),
            "Shift+3" if self.is_foreign => Some('#'),
            "Shift+4" if self.is_foreign => Some('$'),
            _ => None,
        };
        Tile::from_char(typed).or_else(|| Tile::from_char(by_place?))
    }
}

//! A key press, and its names on the keyboard's layout.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    reflect::enums::Enum,
};

use crate::{
    game::platform::Modifiers,
    maze::{Key as TileKey, Tile},
};

#[derive(Clone)]
pub struct Press {
    /// A name such as "Ctrl+Z", by the key's position on a US keyboard.
    pub physical_name: String,
    /// The name by what the layout prints on the key. `None` for a dead key, or a character that is not ASCII.
    pub logical_name: Option<String>,
    pub text: Option<String>,
    pub modifiers: Modifiers,
    /// The layout has no Latin letters.
    is_non_latin_layout: bool,
}

/// A key's name, such as "Ctrl+Z", from the name of Bevy's variant, which is the W3C's. Players' own keys are stored
/// under these names.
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

impl Press {
    pub fn new(input: &KeyboardInput, modifiers: Modifiers, is_non_latin_layout: bool) -> Self {
        let logical_name = match &input.logical_key {
            // Shift is part of how a sign such as + is typed.
            Key::Character(text) => {
                let shift = modifiers.shift && text.contains(char::is_alphabetic);
                text.is_ascii().then(|| name(&text.to_uppercase(), Modifiers { shift, ..modifiers }))
            }
            Key::Unidentified(_) | Key::Dead(_) => None,
            named => Some(name(named.variant_name(), modifiers)),
        };
        let text =
            input.text.as_deref().filter(|text| !modifiers.command && !text.contains(char::is_control));
        Self {
            physical_name: name(input.key_code.variant_name(), modifiers),
            logical_name,
            text: text.map(String::from),
            modifiers,
            is_non_latin_layout,
        }
    }

    /// Whether the layout has no Latin letters, if this press tells. No operating system reports that directly.
    pub fn reveals_non_latin_layout(&self) -> Option<bool> {
        const LAST_LATIN: char = '\u{24f}';
        let typed = self.text.as_ref()?.chars().next()?;
        (typed.is_alphabetic() && !self.modifiers.alt && self.physical_letter().is_some())
            .then_some(typed > LAST_LATIN)
    }

    /// The letter that a US keyboard has on this key.
    fn physical_letter(&self) -> Option<char> {
        self.physical_name.rsplit('+').next()?.parse::<char>().ok().filter(char::is_ascii_alphabetic)
    }

    /// The tile that this press types. A layout without Latin letters types tiles by the keys' US positions.
    pub fn tile(&self) -> Option<Tile> {
        let typed = self.text.as_ref()?.chars().next()?;
        // Alt with a letter is a shutter or a shortcut, but on macOS it is also how some layouts type @ and #.
        if self.modifiers.alt && (typed.is_alphabetic() || !typed.is_ascii()) {
            let key =
                TileKey::from_letter(typed).or_else(|| TileKey::from_letter(self.physical_letter()?))?;
            return Tile::Shutter(key).with_letter(key);
        }
        // Digits stand for shutters in a file, but in the editor they choose tools.
        if typed.is_ascii_digit() {
            return None;
        }
        let us_character = match self.physical_name.as_str() {
            _ if typed.is_lowercase() => self.physical_letter().map(|letter| letter.to_ascii_lowercase()),
            _ if typed.is_alphabetic() => self.physical_letter(),
            "Shift+2" if self.is_non_latin_layout => Some('@'),
            "Shift+3" if self.is_non_latin_layout => Some('#'),
            "Shift+4" if self.is_non_latin_layout => Some('$'),
            _ => None,
        };
        Tile::from_char(typed).or_else(|| Tile::from_char(us_character?))
    }
}

//! Simulated keyboard and mouse input, sent as the window would report it.

use std::time::Duration;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    window::WindowEvent,
};

use super::Headless;
use crate::game::platform::{Platform, is_mac};

impl Headless {
    /// Presses and releases each of the keys, such as `"Down . Ctrl+S"`, within one frame, and settles.
    pub fn press(&mut self, keys: &str) {
        self.send_keys(keys);
        self.settle();
    }

    /// Like [`Self::press`], but runs no frame.
    pub fn send_keys(&mut self, keys: &str) {
        for chord in keys.split_whitespace() {
            let names: Vec<&str> = if chord == "+" { vec![chord] } else { chord.split('+').collect() };
            for name in &names {
                self.send_key(name, ButtonState::Pressed);
            }
            for name in names.iter().rev() {
                self.send_key(name, ButtonState::Released);
            }
        }
    }

    /// Copies `text`, as another program would.
    pub fn put_on_clipboard(&mut self, text: &str) {
        let check = |written: Result<(), String>| written.expect("the harness has a clipboard of its own");
        self.app.world().resource::<Platform>().clipboard.write(text.into(), Box::new(check));
    }

    /// Moves the pointer over a cell of the board, counted from 0.
    pub fn hover(&mut self, row: i32, col: i32) {
        self.point_at(self.point_of_cell(row, col));
    }

    /// Presses or releases a mouse button.
    pub fn mouse(&mut self, button: MouseButton, pressed: bool) {
        let state = if pressed { ButtonState::Pressed } else { ButtonState::Released };
        self.send(MouseButtonInput { button, state, window: self.window });
    }

    /// Clicks the last label that reads `label`.
    ///
    /// # Panics
    /// If no such label is visible.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.point_of(label));
    }

    /// Waits for long enough that the next click or tap is not the second half of a double click.
    pub fn wait_out_double_click(&mut self) {
        self.skip_time(Duration::from_millis(500));
        self.frame();
    }

    pub(in crate::game) fn click_at(&mut self, position: Vec2) {
        self.wait_out_double_click();
        self.point_at(position);
        self.mouse(MouseButton::Left, true);
        self.mouse(MouseButton::Left, false);
        self.settle();
    }

    pub(in crate::game) fn point_at(&mut self, position: Vec2) {
        self.send(CursorMoved { window: self.window, position, delta: None });
    }

    pub(in crate::game) fn send(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    pub(in crate::game) fn send_raw_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = match &logical_key {
            Key::Character(text) => Some(text.clone()),
            Key::Space => Some(" ".into()),
            _ => None,
        };
        match logical_key {
            Key::Control | Key::Super => self.modifiers.command = state.is_pressed(),
            Key::Alt => self.modifiers.alt = state.is_pressed(),
            Key::Shift => self.modifiers.shift = state.is_pressed(),
            _ => {}
        }
        if state.is_pressed() {
            self.app.world_mut().write_message(self.modifiers);
        }
        self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window: self.window });
    }

    /// Presses or releases the key of this name on a US layout.
    pub(in crate::game) fn send_key(&mut self, name: &str, state: ButtonState) {
        use bevy::reflect::enums::DynamicEnum;
        let (code, logical) = match name {
            "Ctrl" if is_mac() => ("SuperLeft".to_owned(), "Super".to_owned()),
            "Ctrl" => ("ControlLeft".into(), "Control".into()),
            "Shift" | "Alt" => (format!("{name}Left"), name.into()),
            "Esc" => ("Escape".into(), "Escape".into()),
            "Up" | "Down" | "Left" | "Right" => (format!("Arrow{name}"), format!("Arrow{name}")),
            _ if name.chars().count() > 1 => (name.into(), name.into()),
            _ if name.starts_with(|ch: char| ch.is_ascii_digit()) => (format!("Digit{name}"), String::new()),
            _ if name.starts_with(|ch: char| ch.is_ascii_alphabetic()) => {
                (format!("Key{}", name.to_uppercase()), String::new())
            }
            _ => ("IntlRo".into(), String::new()),
        };
        let named = |name: &str| DynamicEnum::new(name, ());
        let logical = if logical.is_empty() {
            Some(Key::Character(name.into()))
        } else {
            Key::from_reflect(&named(&logical))
        };
        let (Some(code), Some(logical)) = (KeyCode::from_reflect(&named(&code)), logical) else {
            panic!("no key is called {name}")
        };
        self.send_raw_key(code, logical, state);
    }
}

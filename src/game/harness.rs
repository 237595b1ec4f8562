//! The whole game without a window or a graphics card, for tests and benchmarks: press keys, click,
//! and read what a player would see.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    window::WindowEvent,
    winit::WinitPlugin,
};

use super::{board::View, pace::Pace, screens::Screen, ui};
use crate::{
    launch::{Launch, Place},
    maze::Cell,
    profile::Home,
};

/// The game, a frame at a time. Each frame lasts a sixtieth of a second.
pub struct Headless {
    pub(super) app: App,
    pub(super) window: Entity,
    pub(super) modifiers: super::input::Modifiers,
}

/// So that tests leave the real one alone.
#[derive(Default)]
struct PrivateClipboard(std::sync::Mutex<String>);

impl super::clipboard::Owner for PrivateClipboard {
    fn read(&self) -> Option<String> {
        self.0.lock().ok().map(|text| text.clone())
    }

    fn write(&self, text: String) -> Result<(), String> {
        self.0.lock().map(|mut held| *held = text).map_err(|error| error.to_string())
    }
}

impl Headless {
    /// As `keymaze COMMAND FILE` would start, with `home` as `KEYMAZE_HOME`.
    pub fn start(command: &str, file: Option<&Path>, home: &Path) -> Self {
        let place = match command {
            "play" => Place::Play,
            "edit" => Place::Editor,
            "lab" => Place::Lab,
            _ => Place::Title,
        };
        let no_renderer = RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        };
        let engine = super::window::engine().set(no_renderer).disable::<WinitPlugin>().disable::<LogPlugin>();
        let mut app = App::new();
        app.add_plugins(engine);
        super::add_game(
            &mut app,
            Home::under(home),
            Launch { place, file: file.map(Path::to_owned), ..default() },
        );
        app.world_mut().resource_mut::<super::pace::Clock>().began = None;
        app.world_mut().resource_mut::<super::clipboard::Clipboard>().owner =
            std::sync::Arc::new(PrivateClipboard::default());
        app.finish();
        app.cleanup();
        let window = app
            .world_mut()
            .query_filtered::<Entity, With<Window>>()
            .single(app.world())
            .expect("there is one window");
        let mut game = Self { app, window, modifiers: default() };
        game.wait_until("the first screen", |game| {
            *game.app.world().resource::<State<Screen>>() != Screen::Loading
        });
        game.settle();
        game
    }

    /// Runs one frame.
    pub fn frame(&mut self) {
        self.app.update();
    }

    /// Runs frames until the game would go to sleep, or for two seconds of its time.
    pub fn settle(&mut self) {
        for _ in 0..120 {
            self.frame();
            // The clipboard's thread needs real time.
            if self
                .app
                .world()
                .resource::<super::clipboard::Clipboard>()
                .holds_input_up(self.app.world().resource())
            {
                std::thread::sleep(Duration::from_millis(20));
                continue;
            }
            if !self.app.world().resource::<Pace>().is_awake() {
                break;
            }
        }
    }

    /// Runs frames until `done` holds, which may take another thread.
    ///
    /// # Panics
    /// After half a minute, with what the screen says.
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&mut Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(
                began.elapsed() < Duration::from_secs(30),
                "waited in vain for {what}; the screen says: {}",
                self.text()
            );
            std::thread::sleep(Duration::from_millis(1));
            self.frame();
        }
    }

    /// Waits until the screen says this.
    pub fn see(&mut self, words: &str) {
        self.wait_until(words, |game| game.text().contains(words));
    }

    /// Every text on the screen, in order, with `|` between.
    pub fn text(&mut self) -> String {
        self.labels().into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("|")
    }

    /// How many entities there are.
    pub fn entities(&mut self) -> usize {
        self.app.world_mut().query::<Entity>().iter(self.app.world()).count()
    }

    /// Presses and releases each of the keys, such as `"Down . Ctrl+S"`, within one frame, and settles.
    pub fn press(&mut self, keys: &str) {
        self.send_keys(keys);
        self.settle();
    }

    /// Like [`Self::press`], but runs no frame.
    pub fn send_keys(&mut self, keys: &str) {
        for chord in keys.split_whitespace() {
            let names: Vec<&str> = if chord == "+" { vec![chord] } else { chord.split('+').collect() };
            names.iter().for_each(|name| self.send_key(name, ButtonState::Pressed));
            names.iter().rev().for_each(|name| self.send_key(name, ButtonState::Released));
        }
    }

    /// Moves the pointer over a cell of the board, counted from 0.
    pub fn hover(&mut self, row: i32, col: i32) {
        self.point_at(self.app.world().resource::<View>().point_of(Cell::new(row, col)));
    }

    /// Presses or releases a mouse button.
    pub fn mouse(&mut self, button: MouseButton, pressed: bool) {
        let state = if pressed { ButtonState::Pressed } else { ButtonState::Released };
        self.send(MouseButtonInput { button, state, window: self.window });
    }

    /// Clicks the last label that reads `label`.
    ///
    /// # Panics
    /// If there is none.
    pub fn click(&mut self, label: &str) {
        let found = self
            .labels()
            .into_iter()
            .rfind(|(_, text)| text == label)
            .and_then(|(entity, _)| ui::rect_of(self.app.world(), entity));
        let Some(rect) = found else { panic!("no “{label}” on the screen: {}", self.text()) };
        self.point_at(rect.center());
        self.mouse(MouseButton::Left, true);
        self.mouse(MouseButton::Left, false);
        self.settle();
    }

    pub(super) fn point_at(&mut self, position: Vec2) {
        self.send(CursorMoved { window: self.window, position, delta: None });
    }

    pub(super) fn send(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    pub(super) fn send_raw_key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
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

    /// On a US layout.
    pub(super) fn send_key(&mut self, name: &str, state: ButtonState) {
        use bevy::reflect::enums::DynamicEnum;
        let (code, logical) = match name {
            "Ctrl" if cfg!(target_os = "macos") => ("SuperLeft".to_owned(), "Super".to_owned()),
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

    fn labels(&mut self) -> Vec<(Entity, String)> {
        let world = self.app.world_mut();
        let mut roots: Vec<(Entity, i32)> =
            world.query::<(Entity, &GlobalZIndex)>().iter(world).map(|(entity, z)| (entity, z.0)).collect();
        roots.sort_by_key(|&(_, z)| -z);
        let (mut stack, mut labels): (Vec<Entity>, _) =
            (roots.into_iter().map(|(entity, _)| entity).collect(), Vec::new());
        while let Some(entity) = stack.pop() {
            labels.extend(
                world
                    .get::<Text>(entity)
                    .filter(|text| !text.is_empty())
                    .map(|text| (entity, text.0.clone())),
            );
            stack
                .extend(world.get::<Children>(entity).into_iter().flat_map(|children| children.iter().rev()));
        }
        labels
    }
}

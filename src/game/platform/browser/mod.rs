//! A page in a browser. Each file here is one half of a thing, and a script in `web/game` is the other.

mod clipboard;
mod files;
mod graphics;
mod storage;
mod tab;
mod waker;
mod workers;

use std::sync::Arc;

use bevy::{app::PluginGroupBuilder, prelude::*};
pub use waker::Waker;
use wasm_bindgen::prelude::*;

use super::{Platform, SAMPLE_RATE, time::SystemClock};
use crate::{
    level::LevelError,
    store::{FileId, Store},
};

#[wasm_bindgen(raw_module = "./device.js")]
extern "C" {
    /// Whether Cmd does what Ctrl does elsewhere.
    #[wasm_bindgen(js_name = isMac)]
    pub fn is_mac() -> bool;
    #[wasm_bindgen(js_name = isHandheld)]
    fn is_handheld() -> bool;
    #[wasm_bindgen(js_name = localDate)]
    fn local_date() -> String;
    #[wasm_bindgen(js_name = freshSeed)]
    fn random_seed() -> u32;
}

#[wasm_bindgen(raw_module = "./full-screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasFullScreen)]
    pub fn has_full_screen() -> bool;
    #[wasm_bindgen(js_name = askForFullScreen)]
    fn ask_for_full_screen(on: bool);
}

#[wasm_bindgen(raw_module = "./speaker.js")]
extern "C" {
    fn play(voice: u8, samples: &[f32], rate: u32);
}

pub const HAS_SOUND: bool = true;

pub fn plugin(app: &mut App) {
    app.add_plugins((files::plugin, graphics::plugin, tab::plugin, workers::plugin));
}

pub fn default_plugins() -> PluginGroupBuilder {
    DefaultPlugins.build()
}

pub fn window() -> Window {
    Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // Phones refuse a surface above 4096 pixels, which the usual first size can be at their scale.
        resolution: (360, 360).into(),
        // That would swallow the paste event and reloading. `input.js` prevents only what the game needs.
        prevent_default_event_handling: false,
        ..default()
    }
}

/// Bevy would fill the screen with the canvas alone, without the text fields over it. The page tells what came of it.
pub fn set_full_screen(_: &mut Window, on: bool) {
    ask_for_full_screen(on);
}

/// The page has looked for WebGL2 before it loaded the game.
pub fn check_machine() -> Result<(), String> {
    Ok(())
}

#[derive(Clone)]
pub struct Machine;

impl Machine {
    /// The browser's storage answers at once.
    pub fn run_errand(&self, work: impl FnOnce()) {
        work();
    }
}

impl Platform {
    pub fn of(app: &App) -> Self {
        Self {
            clipboard: Arc::new(clipboard::SystemClipboard),
            link_base: Some(tab::address()),
            is_handheld: is_handheld(),
            saves_files: false,
            store: Store::new(Arc::new(storage::LocalStorage)),
            time: SystemClock::real(),
            waker: Waker::of(app),
            machine: Machine,
        }
    }

    /// Only another tab can change a file, and the page tells of that with `FromPage::Changed`.
    pub fn watch(&self, _file: Option<&FileId>, _on_change: impl Fn()) {}

    pub fn watch_store(&self, _on_change: impl Fn()) {}

    /// A panic stops the whole game here, and the page says so.
    pub fn on_store_panic(&self, _listener: impl Fn()) {}
}

pub fn today() -> jiff::civil::Date {
    local_date().parse().unwrap_or_default()
}

pub fn fresh_seed() -> u64 {
    random_seed().into()
}

/// A file that can't be read is no fault of the page, so the console does not hear of it.
pub fn tell_terminal(_: &LevelError) {}

pub fn play_samples(voice: u8, samples: Vec<f32>, _: &mut Commands) {
    play(voice, &samples, SAMPLE_RATE);
}

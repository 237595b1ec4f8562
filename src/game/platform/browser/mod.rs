//! The platform in a browser. The JavaScript modules that these files call are in `web/game`.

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
    profile::SystemWishes,
    store::{FileId, Store},
};

#[wasm_bindgen(raw_module = "./device.js")]
extern "C" {
    /// Whether Cmd does what Ctrl does elsewhere.
    #[wasm_bindgen(js_name = isMac)]
    pub fn is_mac() -> bool;
    #[wasm_bindgen(js_name = isHandheld)]
    fn is_handheld() -> bool;
    #[wasm_bindgen(js_name = wantsReducedMotion)]
    fn wants_reduced_motion() -> bool;
    #[wasm_bindgen(js_name = wantsMoreContrast)]
    fn wants_more_contrast() -> bool;
    #[wasm_bindgen(js_name = localTime)]
    fn local_time_text() -> String;
    #[wasm_bindgen(js_name = freshSeed)]
    fn random_seed() -> u32;
}

#[wasm_bindgen(raw_module = "./full-screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasFullScreen)]
    pub fn has_full_screen() -> bool;
    #[wasm_bindgen(js_name = requestFullScreen)]
    fn request_full_screen(on: bool);
}

#[wasm_bindgen(raw_module = "./audio.js")]
extern "C" {
    fn play(voice: u8, samples: &[f32], rate: u32);
}

pub const HAS_SOUND: bool = true;

/// The keys that a browser keeps for its windows and tabs, and those that `input.js` leaves to it.
pub const KEPT_KEYS: &[&str] = &[
    "Ctrl+N",
    "Ctrl+Shift+N",
    "Ctrl+T",
    "Ctrl+Shift+T",
    "Ctrl+W",
    "Ctrl+Shift+W",
    "Ctrl+Q",
    "Ctrl+Tab",
    "Ctrl+Shift+Tab",
    "Ctrl+L",
    "Ctrl+I",
    "Ctrl+Shift+I",
    "Ctrl+J",
    "Ctrl+Shift+J",
    "Ctrl++",
    "Ctrl+=",
    "Ctrl+-",
    "Ctrl+0",
    "F12",
];

#[wasm_bindgen(raw_module = "./gamepads.js")]
extern "C" {
    #[wasm_bindgen(js_name = onGamepadChange)]
    fn on_gamepad_change(listener: JsValue);
}

pub fn plugin(app: &mut App) {
    app.add_plugins((files::plugin, graphics::plugin, tab::plugin, workers::plugin));
    // Bevy polls gamepads once a frame, and a sleeping game has no frames.
    on_gamepad_change(Closure::<dyn Fn()>::new(|| Waker.wake()).into_js_value());
}

/// Adds gamepads, which the desktop has only with a feature.
pub fn add_own_plugins(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    plugins.add(bevy::gilrs::GilrsPlugin)
}

pub fn window() -> Window {
    Window {
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        // Phones refuse a surface above 4096 pixels, which the default size can exceed at their scale factor.
        resolution: (360, 360).into(),
        // Preventing all defaults would swallow the paste event and reloading. `input.js` prevents only what the game
        // needs.
        prevent_default_event_handling: false,
        ..default()
    }
}

/// Asks the page for full screen, since Bevy would show the canvas alone, without the text fields over it. The result
/// comes back as `FromPage::FullScreen`.
pub fn set_full_screen(_: &mut Window, on: bool) {
    request_full_screen(on);
}

/// Adds Bevy's plugins. The page has looked for WebGL2 before it loaded the game.
pub fn add_engine(app: &mut App, plugins: PluginGroupBuilder) -> Result<(), String> {
    // Errors go to the console. Bevy's `LogPlugin` would add its filter language to the download.
    tracing_wasm::set_as_global_default();
    tracing_log::LogTracer::init().map_err(|error| error.to_string())?;
    app.add_plugins(plugins);
    Ok(())
}

/// The parts of [`Platform`] that only the browser has: none.
#[derive(Clone)]
pub struct Machine;

impl Machine {
    /// Runs `task` at once, since the browser's storage does not block.
    pub fn run_io(&self, task: impl FnOnce()) {
        task();
    }
}

impl Platform {
    pub fn of(app: &App) -> Self {
        Self {
            clipboard: Arc::new(clipboard::BrowserClipboard),
            link_base: Some(tab::address()),
            is_handheld: is_handheld(),
            wishes: Some(SystemWishes {
                reduced_motion: wants_reduced_motion(),
                more_contrast: wants_more_contrast(),
            }),
            saves_files: false,
            store: Store::new(Arc::new(storage::LocalStorage)),
            time: SystemClock::real(),
            waker: Waker::of(app),
            machine: Machine,
        }
    }

    /// Does nothing. Only another tab can change a file, and the page reports that with `FromPage::Changed`.
    pub fn watch(&self, _file: Option<&FileId>, _on_change: impl Fn()) {}

    pub fn watch_store(&self, _on_change: impl Fn()) {}

    /// Does nothing. In a browser a panic stops the whole game, and the page says so.
    pub fn on_store_panic(&self, _listener: impl Fn()) {}
}

pub fn local_time() -> jiff::civil::DateTime {
    local_time_text().parse().unwrap_or_default()
}

pub fn fresh_seed() -> u64 {
    random_seed().into()
}

/// Does nothing. A level that can't be read is no fault of the page, so the console shows no error.
pub fn log_error(_: &LevelError) {}

pub fn play_samples(voice: u8, samples: Vec<f32>, _: &mut Commands) {
    play(voice, &samples, SAMPLE_RATE);
}

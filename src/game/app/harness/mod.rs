//! The whole game without a window or a graphics card, for tests and benchmarks: press keys, click,
//! and read what a player would see.

mod input;
mod labels;

use std::{
    path::Path,
    time::{Duration, Instant},
};

use bevy::{
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    winit::WinitPlugin,
};

use crate::{
    game::{
        messages::Screen,
        platform::{EnginePlugins, Modifiers, Platform},
        services::{callbacks::AwaitedCallbacks, frame_pacing::FramePacing},
    },
    launch::{Launch, StartScreen},
};

/// The game, a frame at a time. Each frame lasts a sixtieth of a second.
pub struct Headless {
    pub(in crate::game) app: App,
    pub(in crate::game) window: Entity,
    pub(in crate::game) modifiers: Modifiers,
}

impl Headless {
    /// Starts the game as `keymaze COMMAND FILE` would, with `home` as `KEYMAZE_HOME`.
    pub fn start(command: &str, file: Option<&Path>, home: &Path) -> Self {
        let screen = match command {
            "play" => StartScreen::Play,
            "edit" => StartScreen::Editor,
            "lab" => StartScreen::Lab,
            _ => StartScreen::Title,
        };
        let launch = Launch { screen, file: file.map(Path::to_owned), ..default() };
        Self::with_platform(Platform::under(home), launch)
    }

    pub(in crate::game) fn with_platform(platform: Platform, launch: Launch) -> Self {
        let no_renderer = RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        };
        let mut app = App::new();
        app.add_plugins(EnginePlugins.set(no_renderer).disable::<WinitPlugin>().disable::<LogPlugin>());
        super::add_game(&mut app, platform, launch);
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

    /// Runs one frame. If input is waiting for the disk, the disk finishes first, and so takes none of the game's time.
    pub fn frame(&mut self) {
        if self.is_waiting() {
            self.app.world().resource::<Platform>().wait_for_store();
        }
        self.skip_time(Duration::from_secs(1) / 60);
        self.app.update();
    }

    /// Lets time pass without a frame.
    pub fn skip_time(&mut self, time: Duration) {
        self.app.world_mut().resource_mut::<Platform>().skip(time);
    }

    /// Runs frames until the game would go to sleep, or for two seconds of its time.
    pub fn settle(&mut self) {
        for _ in 0..120 {
            self.frame();
            if !self.app.world().resource::<FramePacing>().is_awake() && !self.is_waiting() {
                break;
            }
        }
        self.app.world().resource::<Platform>().wait_for_store();
    }

    /// Runs frames until `done` holds, which may depend on another thread.
    ///
    /// # Panics
    /// After half a minute, with the text on the screen.
    #[track_caller]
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

    /// How many entities there are.
    pub fn entities(&mut self) -> usize {
        self.app.world_mut().query::<Entity>().iter(self.app.world()).count()
    }

    /// Whether input is held up until a store task has answered.
    fn is_waiting(&self) -> bool {
        self.app.world().resource::<AwaitedCallbacks>().holds_input_up(self.app.world().resource())
    }
}

//! Linux, macOS and Windows: files, threads and the system's dialogs.

#[cfg(feature = "sound")]
mod audio;
mod clipboard;
mod dialogs;
mod io_thread;
mod job_pools;
mod waker;
mod watcher;
mod window;

use std::{path::Path, sync::Arc};

#[cfg(feature = "sound")]
pub use audio::play_samples;
use bevy::prelude::*;
pub use waker::Waker;
pub use window::{add_engine, add_own_plugins, has_full_screen, set_full_screen, window};

use super::{Platform, time::SystemClock};
pub(super) use crate::generator::fresh_seed;
use crate::{
    level::{BASE_VARIABLE, LevelError},
    store::{DiskStorage, FileId, Store},
};

pub const HAS_SOUND: bool = cfg!(feature = "sound");

/// The keys that never reach the game.
pub const KEPT_KEYS: &[&str] = &[];

pub fn plugin(app: &mut App) {
    app.add_plugins(window::plugin);
    #[cfg(feature = "sound")]
    app.add_plugins(audio::plugin);
}

/// The parts of [`Platform`] that only the desktop has.
#[derive(Clone, Default)]
pub struct Machine {
    /// `None` when nothing is stored in files.
    disk: Option<DiskStorage>,
    io_thread: Arc<io_thread::IoThread>,
    job_pools: Arc<job_pools::JobPools>,
    file_watcher: watcher::Watcher,
    store_watcher: watcher::Watcher,
}

impl Machine {
    pub fn run_io(&self, task: impl FnOnce() + Send + 'static) {
        self.io_thread.run(task);
    }
}

impl Platform {
    /// The real platform. `app` must have Bevy's window plugins already.
    pub fn of(app: &App) -> Self {
        let disk = users_folders();
        let waker = Waker::of(app);
        #[cfg(feature = "gamepad")]
        waker.wake_for_gamepads();
        Self {
            clipboard: Arc::new(clipboard::SystemClipboard::default()),
            link_base: std::env::var(BASE_VARIABLE).ok(),
            is_handheld: false,
            wishes: None,
            saves_files: true,
            store: Store::new(Arc::new(disk.clone())),
            time: SystemClock::real(),
            waker,
            machine: Machine { disk: Some(disk), ..default() },
        }
    }

    /// The id of a file that was dropped on the window, or named on the command line.
    pub fn id_of(&self, path: &Path) -> FileId {
        match &self.machine.disk {
            Some(disk) => disk.id(path),
            None => self.locate(&path.to_string_lossy(), None),
        }
    }

    /// `listener` is called after a store task has panicked. Later tasks still run.
    pub fn on_store_panic(&self, listener: impl Fn() + Send + Sync + 'static) {
        self.machine.io_thread.on_panic(listener);
    }

    /// The link that the game was opened by. On the desktop a link comes as an argument, like a file.
    pub fn first_link(&self) -> Option<String> {
        None
    }
}

#[cfg(any(test, feature = "harness"))]
impl Platform {
    /// For tests: files under `home`, a private clipboard, and a manual clock.
    pub fn under(home: &Path) -> Self {
        let disk = DiskStorage::new(home, home);
        let mut platform = Self::over(Arc::new(disk.clone()));
        platform.machine.disk = Some(disk);
        platform
    }

    /// Like [`Self::under`], over any storage.
    pub fn over(storage: Arc<dyn crate::store::Storage>) -> Self {
        Self {
            clipboard: Arc::new(super::clipboard::TestClipboard::default()),
            link_base: None,
            is_handheld: false,
            wishes: None,
            saves_files: true,
            store: Store::new(storage),
            time: SystemClock::manual(),
            waker: default(),
            machine: default(),
        }
    }

    /// Waits until the store has done all that was asked of it.
    pub fn wait_for_store(&self) {
        let (done, is_done) = std::sync::mpsc::channel();
        self.run_store_task(move |_| done.send(()).unwrap_or_default());
        is_done.recv().unwrap_or_default();
    }
}

/// Whether Cmd does what Ctrl does elsewhere.
pub fn is_mac() -> bool {
    cfg!(target_os = "macos")
}

pub fn local_time() -> jiff::civil::DateTime {
    jiff::ZonedDateTime::now().datetime()
}

pub fn log_error(error: &LevelError) {
    error!("\n{error}");
}

#[cfg(not(feature = "sound"))]
pub fn play_samples(_voice: u8, _samples: Vec<f32>, _: &mut Commands) {}

fn users_folders() -> DiskStorage {
    if let Some(home) = std::env::var_os("KEYMAZE_HOME").filter(|folder| !folder.is_empty()) {
        return DiskStorage::new(home.as_ref(), home.as_ref());
    }
    match directories::ProjectDirs::from("", "", "keymaze") {
        Some(folders) => DiskStorage::new(folders.config_dir(), folders.data_dir()),
        None => DiskStorage::new(".keymaze".as_ref(), ".keymaze".as_ref()),
    }
}

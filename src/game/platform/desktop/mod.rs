//! Linux, macOS and Windows: files, threads and the system's dialogs.

mod clerk;
mod clipboard;
mod dialogs;
mod display;
#[cfg(feature = "sound")]
mod speaker;
mod waker;
mod watcher;
mod window;
mod workers;

use std::{path::Path, sync::Arc};

use bevy::prelude::*;
pub use display::check_machine;
#[cfg(feature = "sound")]
pub use speaker::play_samples;
pub use waker::Waker;
pub use window::{default_plugins, has_full_screen, set_full_screen, window};

use super::{Platform, time::SystemClock};
pub(super) use crate::generator::fresh_seed;
use crate::{
    level::{BASE_VARIABLE, LevelError},
    store::{DiskStorage, FileId, Store},
};

pub const HAS_SOUND: bool = cfg!(feature = "sound");

pub fn plugin(app: &mut App) {
    app.add_plugins(window::plugin);
    #[cfg(feature = "sound")]
    app.add_plugins(speaker::plugin);
}

#[derive(Clone, Default)]
pub struct Machine {
    /// `None` when nothing is stored in files.
    disk: Option<DiskStorage>,
    clerk: Arc<clerk::IoThread>,
    workers: Arc<workers::Workers>,
    file_watcher: watcher::Watcher,
    store_watcher: watcher::Watcher,
}

impl Machine {
    pub fn run_errand(&self, work: impl FnOnce() + Send + 'static) {
        self.clerk.run(work);
    }
}

impl Platform {
    /// This machine, for a game whose window `app` has.
    pub fn of(app: &App) -> Self {
        let disk = users_folders();
        let waker = Waker::of(app);
        #[cfg(feature = "gamepad")]
        waker.wake_for_gamepads();
        Self {
            clipboard: Arc::new(clipboard::SystemClipboard::default()),
            link_base: std::env::var(BASE_VARIABLE).ok(),
            is_handheld: false,
            saves_files: true,
            store: Store::new(Arc::new(disk.clone())),
            time: SystemClock::real(),
            waker,
            machine: Machine { disk: Some(disk), ..default() },
        }
    }

    /// Of a file that was dropped on the window, or named on the command line.
    pub fn id_of(&self, path: &Path) -> FileId {
        match &self.machine.disk {
            Some(disk) => disk.id(path),
            None => self.locate(&path.to_string_lossy(), None),
        }
    }

    /// `listener` is called after any work of [`Self::with_store`] has panicked. The work after it is still done.
    pub fn on_store_panic(&self, listener: impl Fn() + Send + Sync + 'static) {
        self.machine.clerk.on_panic(listener);
    }

    /// The link that the game was opened by. Here, the command line brings that.
    pub fn first_link(&self) -> Option<String> {
        None
    }
}

#[cfg(any(test, feature = "harness"))]
impl Platform {
    /// For tests: files under `home`, a clipboard of its own, and a clock that is set by hand.
    pub fn under(home: &Path) -> Self {
        let disk = DiskStorage::new(home, home);
        let mut platform = Self::over(Arc::new(disk.clone()));
        platform.machine.disk = Some(disk);
        platform
    }

    pub fn over(storage: Arc<dyn crate::store::Storage>) -> Self {
        Self {
            clipboard: Arc::new(super::clipboard::TestClipboard::default()),
            link_base: None,
            is_handheld: false,
            saves_files: true,
            store: Store::new(storage),
            time: SystemClock::by_hand(),
            waker: default(),
            machine: default(),
        }
    }

    /// Waits until the store has done all that was asked of it.
    pub fn wait_for_store(&self) {
        let (done, is_done) = std::sync::mpsc::channel();
        self.with_store(move |_| done.send(()).unwrap_or_default());
        is_done.recv().unwrap_or_default();
    }
}

/// Whether Cmd does what Ctrl does elsewhere.
pub fn is_mac() -> bool {
    cfg!(target_os = "macos")
}

pub fn today() -> jiff::civil::Date {
    jiff::ZonedDateTime::now().date()
}

pub fn tell_terminal(error: &LevelError) {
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

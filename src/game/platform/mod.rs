//! The one seam to the machine: storage, threads, the clock, the clipboard, file dialogs and the watcher.
//!
//! Whatever could take time answers later, through a callback that may run on any thread.

mod clerk;
mod clipboard;
mod dialogs;
mod display;
mod time;
mod waker;
mod watcher;
pub mod window;
mod workers;

use std::{path::Path, sync::Arc, time::Duration};

use bevy::prelude::*;
pub use clipboard::Clipboard;
pub use dialogs::Chosen;
pub use waker::Waker;
pub use window::Modifiers;
pub use workers::Order;

use crate::store::{Disk, Id, Storage, Store};

/// Whether Cmd does what Ctrl does elsewhere.
pub const IS_MAC: bool = cfg!(target_os = "macos");

#[derive(Resource, Clone)]
pub struct Platform {
    pub clipboard: Arc<dyn Clipboard>,
    store: Store,
    /// `None` when nothing is stored in files.
    disk: Option<Disk>,
    time: time::Time,
    waker: waker::Waker,
    clerk: Arc<clerk::Clerk>,
    workers: Arc<workers::Workers>,
    watcher: watcher::Watcher,
}

impl Platform {
    /// This machine, for a game whose window `app` has.
    pub fn desktop(app: &App) -> Self {
        let disk = users_folders();
        let waker = waker::Waker::of(app);
        #[cfg(feature = "gamepad")]
        waker.wake_for_gamepads();
        Self::new(
            Arc::new(disk.clone()),
            Some(disk),
            Arc::new(clipboard::System::default()),
            time::Time::real(),
            waker,
        )
    }

    /// For tests: files under `home`, a clipboard of its own, and a clock that is set by hand.
    #[cfg(any(test, feature = "harness"))]
    pub fn under(home: &Path) -> Self {
        let disk = Disk::new(home, home);
        Self { disk: Some(disk.clone()), ..Self::over(Arc::new(disk)) }
    }

    #[cfg(any(test, feature = "harness"))]
    pub fn over(storage: Arc<dyn Storage>) -> Self {
        Self::new(storage, None, Arc::new(clipboard::Private::default()), time::Time::by_hand(), default())
    }

    fn new(
        storage: Arc<dyn Storage>,
        disk: Option<Disk>,
        clipboard: Arc<dyn Clipboard>,
        time: time::Time,
        waker: waker::Waker,
    ) -> Self {
        let store = Store::new(storage);
        Self { clipboard, store, disk, time, waker, clerk: default(), workers: default(), watcher: default() }
    }

    /// Only for before the first frame, since it waits.
    pub fn load<T>(&self, read: fn(&Store, &mut Vec<String>) -> T, warnings: &mut Vec<String>) -> T {
        read(&self.store, warnings)
    }

    /// The only way to the store. The work is done off the frame, after all that was asked for before it.
    pub fn with_store(&self, work: impl FnOnce(&Store) + Send + 'static) {
        let store = self.store.clone();
        self.clerk.run(move || work(&store));
    }

    /// Waits until the store has done all that was asked of it.
    #[cfg(any(test, feature = "harness"))]
    pub fn wait_for_store(&self) {
        let (done, is_done) = std::sync::mpsc::channel();
        self.with_store(move |_| done.send(()).unwrap_or_default());
        is_done.recv().unwrap_or_default();
    }

    pub fn address(&self, id: &Id) -> String {
        self.store.address(id)
    }

    pub fn lasting_address(&self, id: &Id) -> Option<String> {
        self.store.lasting_address(id)
    }

    pub fn locate(&self, address: &str, beside: Option<&Id>) -> Id {
        self.store.locate(address, beside)
    }

    /// Of a file that was dropped on the window, or named on the command line.
    pub fn id_of(&self, path: &Path) -> Id {
        self.disk.as_ref().map_or_else(|| self.locate(&path.to_string_lossy(), None), |disk| disk.id(path))
    }

    /// For other threads.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// No timer ticks while the game sleeps.
    pub fn wake_in(&self, delay: Duration) {
        self.waker.wake_in(delay);
    }
}

fn users_folders() -> Disk {
    if let Some(home) = std::env::var_os("KEYMAZE_HOME").filter(|folder| !folder.is_empty()) {
        return Disk::new(home.as_ref(), home.as_ref());
    }
    match directories::ProjectDirs::from("", "", "keymaze") {
        Some(folders) => Disk::new(folders.config_dir(), folders.data_dir()),
        None => Disk::new(".keymaze".as_ref(), ".keymaze".as_ref()),
    }
}

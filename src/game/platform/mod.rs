//! The one seam to the machine: storage, workers, the clock, the clipboard, file dialogs, sound and the watcher.
//!
//! `desktop` and `browser` offer the same things, and a build has one of them. Whatever could take time answers
//! later, through a callback that may run on any thread.

#[cfg(target_family = "wasm")]
mod browser;
mod clipboard;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod page;
mod time;
pub mod window;

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
#[cfg(target_family = "wasm")]
use browser as machine;
pub use clipboard::ClipboardBackend;
#[cfg(test)]
pub use clipboard::ClipboardCallback;
#[cfg(not(target_family = "wasm"))]
use desktop as machine;
pub use machine::{
    HAS_SOUND, Waker, check_machine, has_full_screen, is_mac, play_samples, set_full_screen, tell_terminal,
};
pub use page::{FromPage, PageField, PageState};
pub use window::Modifiers;

use crate::{
    jobs::{AnyAnswer, AnyJob, JobProgress},
    solver::Budget,
    store::{FileId, Store},
};

/// A page can't quit, has no folders, and may be closed at any moment.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

pub const SAMPLE_RATE: u32 = 44_100;

#[derive(Resource, Clone)]
pub struct Platform {
    pub clipboard: Arc<dyn ClipboardBackend>,
    /// The address of the page that links lead to.
    pub link_base: Option<String>,
    /// Fingers are its main way of pointing.
    pub is_handheld: bool,
    /// Files outside the game's own folders can be saved. A page can only download them.
    pub saves_files: bool,
    store: Store,
    time: time::SystemClock,
    waker: Waker,
    machine: machine::Machine,
}

/// A job, and who waits for it.
pub struct JobRequest {
    pub job: AnyJob,
    /// Cancelling it ends the job, or keeps it from starting.
    pub budget: Budget,
    pub report: Box<dyn Fn(JobProgress) + Send>,
    pub deliver: Box<dyn FnOnce(AnyAnswer) + Send>,
}

/// What came of a file dialog.
pub enum FileDialogResult {
    File(FileId),
    Nothing,
    NoDialog,
}

impl Platform {
    /// Only for before the first frame, since it waits.
    pub fn load<T>(&self, read: impl FnOnce(&Store) -> T) -> T {
        read(&self.store)
    }

    /// The only way to the store. The work is done after all that was asked for before it.
    pub fn with_store(&self, work: impl FnOnce(&Store) + Send + 'static) {
        let store = self.store.clone();
        self.machine.run_errand(move || work(&store));
    }

    pub fn address(&self, id: &FileId) -> String {
        self.store.address(id)
    }

    pub fn lasting_address(&self, id: &FileId) -> Option<String> {
        self.store.lasting_address(id)
    }

    pub fn locate(&self, address: &str, beside: Option<&FileId>) -> FileId {
        self.store.locate(address, beside)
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

//! All that differs between the desktop and a browser: the window or web page, storage, threads, the clock, the
//! clipboard, file dialogs, sound and watching files.
//!
//! `desktop` and `browser` offer the same things, and a build has one of them. Whatever could take time answers
//! later, through a callback that may run on any thread.

#[cfg(target_family = "wasm")]
mod browser;
mod clipboard;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod engine;
mod page;
mod pipeline_2d;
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
pub use engine::EnginePlugins;
pub use machine::{
    HAS_SOUND, KEPT_KEYS, Waker, add_engine, has_full_screen, is_mac, log_error, play_samples,
    set_full_screen,
};
pub use page::{ElementKind, FromPage, PageElement, PageMirror, PageState};
pub use window::Modifiers;

use crate::{
    jobs::{AnyAnswer, AnyJob, JobProgress},
    profile::SystemWishes,
    solver::Budget,
    store::{FileId, Store},
};

/// A page can't quit, has no folders, and may be closed at any moment.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

pub const SAMPLE_RATE: u32 = 44_100;

/// The game's only way to storage, threads, the clock and the clipboard. Tests make a `Platform` of their own.
#[derive(Resource, Clone)]
pub struct Platform {
    pub clipboard: Arc<dyn ClipboardBackend>,
    /// The address of the page that links lead to.
    pub link_base: Option<String>,
    /// The device is a phone or a tablet: its main pointer is a finger.
    pub is_handheld: bool,
    /// What the system asks of every program. `None` on the desktop, where the game can't tell.
    pub wishes: Option<SystemWishes>,
    /// Files outside the game's own folders can be saved. A page can only download them.
    pub saves_files: bool,
    store: Store,
    time: time::SystemClock,
    waker: Waker,
    machine: machine::Machine,
}

/// A job (slow work, such as solving) to start, with the callbacks for its progress and its answer.
pub struct JobRequest {
    pub job: AnyJob,
    /// Cancelling this budget ends the job, or keeps it from starting.
    pub budget: Budget,
    pub report: Box<dyn Fn(JobProgress) + Send>,
    pub deliver: Box<dyn FnOnce(AnyAnswer) + Send>,
}

pub enum FileDialogResult {
    File(FileId),
    Cancelled,
    /// The system has no file dialog.
    NoDialog,
}

impl Platform {
    /// Runs `task` after all earlier tasks: on a thread on the desktop, and at once in a browser. The rest of the game
    /// goes through `StoreQueue`.
    pub fn run_store_task(&self, task: impl FnOnce(&Store) + Send + 'static) {
        let store = self.store.clone();
        self.machine.run_io(move || task(&store));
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

    /// Lets another thread wake the game.
    pub fn waker(&self) -> Waker {
        self.waker.clone()
    }

    /// Runs a frame after `delay`. Bevy's timers can't do that, since they don't tick while the game sleeps.
    pub fn wake_in(&self, delay: Duration) {
        self.waker.wake_in(delay);
    }
}

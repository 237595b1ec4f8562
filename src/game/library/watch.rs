//! Noticing that the open level's file has changed.
//!
//! Bevy's own watcher covers only the folders that it knew at the start. This one watches the file's
//! folder and not the file, since editors save by renaming a new file into place.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use bevy::prelude::*;
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::game::pace::Waker;

/// A save is several events, and the file may be half written between them.
const QUIET: Duration = Duration::from_millis(80);

pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<Waker>().clone();
    app.insert_resource(Watcher { watching: None, last_event: default(), waker });
}

#[derive(Resource)]
pub struct Watcher {
    watching: Option<(PathBuf, RecommendedWatcher)>,
    last_event: Arc<Mutex<Option<Instant>>>,
    waker: Waker,
}

impl Watcher {
    /// Where watching fails, the level just does not reload.
    pub fn watch(&mut self, file: Option<&Path>) {
        let file = file.map(|file| file.canonicalize().unwrap_or_else(|_| file.to_owned()));
        if self.watching.as_ref().map(|(watched, _)| watched) == file.as_ref() {
            return;
        }
        self.last_event = default();
        let (last_event, waker) = (self.last_event.clone(), self.waker.clone());
        self.watching = file.and_then(|file| {
            let name = file.file_name()?.to_owned();
            let concerns = move |event: &notify::Event| {
                !event.kind.is_access() && event.paths.iter().any(|path| path.file_name() == Some(&name))
            };
            let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if let (Ok(true), Ok(mut last_event)) = (event.as_ref().map(&concerns), last_event.lock()) {
                    *last_event = Some(Instant::now());
                    waker.wake_in(2 * QUIET);
                }
            })
            .ok()?;
            watcher.watch(file.parent()?, RecursiveMode::NonRecursive).ok()?;
            Some((file, watcher))
        });
    }

    /// Whether the file has changed since this last said so.
    pub fn take_change(&self) -> bool {
        self.last_event.lock().is_ok_and(|mut last| last.take_if(|last| last.elapsed() >= QUIET).is_some())
    }
}

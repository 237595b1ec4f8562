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
    app.insert_resource(Watcher { file: None, watcher: None, last_event: default(), waker });
}

#[derive(Resource)]
pub struct Watcher {
    file: Option<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    last_event: Arc<Mutex<Option<Instant>>>,
    waker: Waker,
}

/// Whether `file`, or a folder on the way to it, may have changed. When events were lost, anything may have.
fn concerns(event: &notify::Result<notify::Event>, file: &Path) -> bool {
    let Ok(event) = event else { return true };
    event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(|path| file.starts_with(path)))
}

impl Watcher {
    pub fn watch(&mut self, file: Option<&Path>) {
        if self.file.as_deref() != file {
            self.file = file.map(Path::to_owned);
            self.last_event = default();
            self.watcher = self.start();
        }
    }

    /// Whether the file has changed since this last said so.
    pub fn take_change(&mut self) -> bool {
        let is_quiet = |last: &mut Instant| last.elapsed() >= QUIET;
        let changed = self.last_event.lock().is_ok_and(|mut last| last.take_if(is_quiet).is_some());
        if changed {
            // A watch ends with its folder, so it is set up again for the folders that are there now.
            self.watcher = self.start();
        }
        changed
    }

    /// Watches the nearest two folders above the file that exist. Where that fails, nothing reloads.
    fn start(&self) -> Option<RecommendedWatcher> {
        let given = self.file.as_deref()?;
        let (existing, real) = given.ancestors().find_map(|path| Some((path, path.canonicalize().ok()?)))?;
        let file: PathBuf =
            real.components().chain(given.strip_prefix(existing).ok()?.components()).collect();
        let (last_event, waker, watched) = (self.last_event.clone(), self.waker.clone(), file.clone());
        let mut watcher = notify::recommended_watcher(move |event| {
            if concerns(&event, &watched)
                && let Ok(mut last_event) = last_event.lock()
            {
                *last_event = Some(Instant::now());
                waker.wake_in(2 * QUIET);
            }
        })
        .ok()?;
        for folder in file.ancestors().skip(1).filter(|folder| folder.is_dir()).take(2) {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        Some(watcher)
    }
}

#[cfg(test)]
mod tests {
    use notify::{Event, EventKind, event::Flag};

    use super::*;

    #[test]
    fn lost_events_count_as_a_change_and_another_file_does_not() {
        let file = Path::new("/levels/one.ron");
        assert!(concerns(&Ok(Event::new(EventKind::Other).set_flag(Flag::Rescan)), file));
        assert!(!concerns(&Ok(Event::new(EventKind::Any).add_path("/levels/two.ron".into())), file));
    }
}

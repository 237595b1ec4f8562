//! Noticing that one file has changed, or anything in the game's own folders.
//!
//! Bevy's own watcher covers only the folders that it knew at the start. This module watches a file's
//! folder and not the file, since editors save by renaming a new file into place.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::game::platform::Platform;
use crate::store::{FileId, Folder};

#[derive(Clone, Default)]
pub struct Watcher(Arc<Mutex<Option<RecommendedWatcher>>>);

/// Whether `file`, or a folder on the way to it, may have changed. When events were lost, anything may have.
fn concerns(event: &notify::Result<notify::Event>, file: &Path) -> bool {
    let Ok(event) = event else { return true };
    event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(|path| file.starts_with(path)))
}

impl Platform {
    /// Watches `file` in place of the file that was watched before. A watch ends if the file's folder is deleted, so
    /// call this again after a change. Where watching fails, no change is ever reported.
    pub fn watch(&self, file: Option<&FileId>, on_change: impl Fn() + Send + 'static) {
        let path = file.zip(self.machine.disk.as_ref()).map(|(id, disk)| disk.path(id));
        let Watcher(slot) = self.machine.file_watcher.clone();
        self.machine.io_thread.run(move || {
            if let Ok(mut slot) = slot.lock() {
                *slot = path.and_then(|path| start(&path, on_change));
            }
        });
    }

    /// Watches the game's own folders, which another window of the game may write to. Only folders that exist can be
    /// watched, so call this again after a change. The first call's `on_change` stays in use.
    pub fn watch_store(&self, on_change: impl Fn() + Send + 'static) {
        let Some(disk) = self.machine.disk.clone() else { return };
        let Watcher(slot) = self.machine.store_watcher.clone();
        self.machine.io_thread.run(move || {
            let Ok(mut slot) = slot.lock() else { return };
            let listener = move |event: notify::Result<notify::Event>| {
                if !event.is_ok_and(|event| event.kind.is_access()) {
                    on_change();
                }
            };
            *slot = slot.take().or_else(|| notify::recommended_watcher(listener).ok());
            let Some(watcher) = slot.as_mut() else { return };
            // The other folders are created inside these two, so these two must exist for that to be noticed.
            for folder in [Folder::Config, Folder::Data] {
                let _ = std::fs::create_dir_all(disk.path(&FileId::folder(folder)));
            }
            for folder in [Folder::Config, Folder::Data].into_iter().chain(Folder::NAMED) {
                let _ = watcher.watch(&disk.path(&FileId::folder(folder)), RecursiveMode::NonRecursive);
            }
        });
    }
}

/// Watches the nearest two folders above the file that exist.
fn start(given: &Path, on_change: impl Fn() + Send + 'static) -> Option<RecommendedWatcher> {
    let (existing, real) = given.ancestors().find_map(|path| Some((path, path.canonicalize().ok()?)))?;
    let file: PathBuf = real.components().chain(given.strip_prefix(existing).ok()?.components()).collect();
    let watched = file.clone();
    let mut watcher = notify::recommended_watcher(move |event| {
        if concerns(&event, &watched) {
            on_change();
        }
    })
    .ok()?;
    for folder in file.ancestors().skip(1).filter(|folder| folder.is_dir()).take(2) {
        let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
    }
    Some(watcher)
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

//! The system's dialog for choosing a file.

use std::{
    thread,
    time::{Duration, Instant},
};

use crate::{
    game::platform::{FileDialogResult, Platform},
    store::FileId,
};

impl Platform {
    /// Shows the dialog, in the folder of `near`. A dialog for saving also offers the name of `near`.
    pub fn choose_file(
        &self,
        near: &FileId,
        for_saving: bool,
        reply: impl FnOnce(FileDialogResult) + Send + 'static,
    ) {
        let Some(disk) = self.machine.disk.clone() else { return reply(FileDialogResult::NoDialog) };
        let near = disk.path(near);
        thread::spawn(move || {
            let opened = Instant::now();
            let dialog = rfd::FileDialog::new().set_directory(near.parent().unwrap_or(&near));
            let path = if for_saving {
                dialog.set_file_name(near.file_name().unwrap_or_default().to_string_lossy()).save_file()
            } else {
                dialog.pick_file()
            };
            reply(match path {
                Some(path) => FileDialogResult::File(disk.id(&path)),
                // rfd says the same for Cancel and for a missing dialog, but nobody cancels this fast.
                None if opened.elapsed() < Duration::from_millis(400) => FileDialogResult::NoDialog,
                None => FileDialogResult::Cancelled,
            });
        });
    }
}

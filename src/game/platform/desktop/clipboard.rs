//! The system's clipboard. Reading it waits for another program, so a thread does that.

use std::{
    sync::{Mutex, PoisonError},
    thread,
};

use bevy::clipboard::ClipboardError;

use crate::game::platform::clipboard::{ClipboardBackend, ClipboardCallback};

/// Keeps Bevy's clipboard alive, since on Linux copied text is lost when the clipboard that copied it is dropped.
#[derive(Default)]
pub struct SystemClipboard(Mutex<Option<bevy::clipboard::Clipboard>>);

impl ClipboardBackend for SystemClipboard {
    fn read(&self, reply: ClipboardCallback<String>) {
        thread::spawn(|| {
            reply(match bevy::clipboard::Clipboard::default().fetch_text().poll_result() {
                Some(Ok(text)) => Ok(text),
                Some(Err(ClipboardError::ContentNotAvailable)) | None => Ok(String::new()),
                Some(Err(error)) => Err(error.to_string()),
            });
        });
    }

    fn write(&self, text: String, reply: ClipboardCallback<()>) {
        let mut clipboard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        reply(clipboard.get_or_insert_default().set_text(text).map_err(|error| error.to_string()));
    }
}

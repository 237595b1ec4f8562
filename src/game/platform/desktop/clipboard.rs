//! The system's clipboard. Reading it waits for another program, so a thread does that.

use std::{sync::Mutex, thread};

use crate::game::platform::Clipboard;

/// What it has copied lasts only as long as it does.
#[derive(Default)]
pub struct System(Mutex<Option<bevy::clipboard::Clipboard>>);

impl Clipboard for System {
    fn read(&self, reply: Box<dyn FnOnce(Option<String>) + Send>) {
        thread::spawn(|| {
            let text = bevy::clipboard::Clipboard::default().fetch_text().poll_result();
            reply(text.and_then(Result::ok));
        });
    }

    fn write(&self, text: String) -> Result<(), String> {
        let mut clipboard = self.0.lock().map_err(|error| error.to_string())?;
        clipboard.get_or_insert_default().set_text(text).map_err(|error| error.to_string())
    }
}

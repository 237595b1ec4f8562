//! The system's clipboard. Reading it waits for another program, so a thread does that.

use std::{sync::Mutex, thread};

pub trait Clipboard: Send + Sync {
    /// `reply` may be called late, or never.
    fn read(&self, reply: Box<dyn FnOnce(Option<String>) + Send>);

    fn write(&self, text: String) -> Result<(), String>;
}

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

/// So that tests leave the real one alone.
#[cfg(any(test, feature = "harness"))]
#[derive(Default)]
pub struct Private(Mutex<String>);

#[cfg(any(test, feature = "harness"))]
impl Clipboard for Private {
    fn read(&self, reply: Box<dyn FnOnce(Option<String>) + Send>) {
        reply(self.0.lock().ok().map(|text| text.clone()));
    }

    fn write(&self, text: String) -> Result<(), String> {
        *self.0.lock().map_err(|error| error.to_string())? = text;
        Ok(())
    }
}

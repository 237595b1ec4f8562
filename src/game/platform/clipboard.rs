//! What the game needs of a clipboard.

pub trait Clipboard: Send + Sync {
    /// `reply` may be called late, or never.
    fn read(&self, reply: Box<dyn FnOnce(Option<String>) + Send>);

    fn write(&self, text: String) -> Result<(), String>;
}

/// So that tests leave the real one alone.
#[cfg(any(test, feature = "harness"))]
#[derive(Default)]
pub struct Private(std::sync::Mutex<String>);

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

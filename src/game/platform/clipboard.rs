//! What the game needs of a clipboard.

/// It may be called late, or never. An error says why the clipboard can't be used.
pub type Reply<T> = Box<dyn FnOnce(Result<T, String>) + Send>;

pub trait Clipboard: Send + Sync {
    /// The text is empty if the clipboard holds none.
    fn read(&self, reply: Reply<String>);

    fn write(&self, text: String, reply: Reply<()>);

    /// Whether reading may wait for the person to allow it, however long that takes.
    fn asks_permission(&self) -> bool {
        false
    }
}

/// So that tests leave the real one alone.
#[cfg(any(test, feature = "harness"))]
#[derive(Default)]
pub struct Private(std::sync::Mutex<String>);

#[cfg(any(test, feature = "harness"))]
impl Clipboard for Private {
    fn read(&self, reply: Reply<String>) {
        reply(self.0.lock().map(|text| text.clone()).map_err(|error| error.to_string()));
    }

    fn write(&self, text: String, reply: Reply<()>) {
        reply(self.0.lock().map(|mut held| *held = text).map_err(|error| error.to_string()));
    }
}

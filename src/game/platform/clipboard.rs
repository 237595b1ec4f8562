//! What the game needs of a clipboard.

/// It may be called late, or never. An error says why the clipboard can't be used.
pub type ClipboardCallback<T> = Box<dyn FnOnce(Result<T, String>) + Send>;

pub trait ClipboardBackend: Send + Sync {
    /// The text is empty if the clipboard holds none.
    fn read(&self, reply: ClipboardCallback<String>);

    fn write(&self, text: String, reply: ClipboardCallback<()>);

    /// Whether reading may wait for the person to allow it, however long that takes.
    fn asks_permission(&self) -> bool {
        false
    }
}

/// So that tests leave the real one alone.
#[cfg(any(test, feature = "harness"))]
#[derive(Default)]
pub struct TestClipboard(std::sync::Mutex<String>);

#[cfg(any(test, feature = "harness"))]
impl ClipboardBackend for TestClipboard {
    fn read(&self, reply: ClipboardCallback<String>) {
        reply(self.0.lock().map(|text| text.clone()).map_err(|error| error.to_string()));
    }

    fn write(&self, text: String, reply: ClipboardCallback<()>) {
        reply(self.0.lock().map(|mut held| *held = text).map_err(|error| error.to_string()));
    }
}

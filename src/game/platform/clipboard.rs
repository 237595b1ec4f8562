//! What the game needs of a clipboard.

/// Gets the result of reading or writing the clipboard. It may be called late, or never.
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

/// A clipboard in memory, so that tests leave the system's clipboard alone.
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

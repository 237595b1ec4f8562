//! The browser's clipboard.

use wasm_bindgen::prelude::*;

use crate::game::platform::clipboard::{ClipboardBackend, ClipboardCallback};

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = readText)]
    fn read_text(reply: JsValue);
    #[wasm_bindgen(js_name = writeText)]
    fn write_text(text: &str, reply: JsValue);
}

const REFUSED: &str = "the browser does not allow it";

pub struct BrowserClipboard;

impl ClipboardBackend for BrowserClipboard {
    fn read(&self, reply: ClipboardCallback<String>) {
        read_text(Closure::once_into_js(move |text: Option<String>| reply(text.ok_or(REFUSED.into()))));
    }

    /// If the browser refuses, the page also shows the text, to be copied by hand.
    fn write(&self, text: String, reply: ClipboardCallback<()>) {
        let done = move |is_copied: bool| reply(if is_copied { Ok(()) } else { Err(REFUSED.into()) });
        write_text(&text, Closure::once_into_js(done));
    }

    fn asks_permission(&self) -> bool {
        true
    }
}

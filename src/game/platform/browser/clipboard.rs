//! The browser's clipboard.

use wasm_bindgen::prelude::*;

use crate::game::platform::Clipboard;

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = readText)]
    fn read_text(reply: JsValue);
    #[wasm_bindgen(js_name = writeText)]
    fn write_text(text: &str);
}

pub struct System;

impl Clipboard for System {
    fn read(&self, reply: Box<dyn FnOnce(Option<String>) + Send>) {
        read_text(Closure::once_into_js(move |text: Option<String>| reply(text)));
    }

    /// If the browser refuses, the page shows the text, to be copied by hand.
    fn write(&self, text: String) -> Result<(), String> {
        write_text(&text);
        Ok(())
    }
}

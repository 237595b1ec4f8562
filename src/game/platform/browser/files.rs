//! The player's own files: chosen in a dialog or dropped on the page.

use std::{path::Path, sync::mpsc};

use bevy::{prelude::*, window::WindowEvent};
use wasm_bindgen::prelude::*;

use super::Waker;
use crate::{
    game::platform::{FileDialogResult, Platform, window::Reporting},
    store::FileId,
};

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = openFileChooser)]
    fn open_file_chooser(reply: JsValue);
    #[wasm_bindgen(js_name = onFileDropped)]
    fn on_file_dropped(listener: JsValue);
}

pub fn plugin(app: &mut App) {
    let (sender, names) = mpsc::channel();
    let listener = move |name: String| {
        let _ = sender.send(name);
        Waker.wake();
    };
    on_file_dropped(Closure::<dyn Fn(String)>::new(listener).into_js_value());
    app.insert_non_send(DroppedFiles(names)).add_systems(First, report_drops.in_set(Reporting));
}

/// The names of dropped files that the game has not been told of yet.
struct DroppedFiles(mpsc::Receiver<String>);

/// Sends the same event for a dropped file as the desktop's window would.
fn report_drops(
    drops: NonSend<DroppedFiles>,
    window: Single<Entity, With<Window>>,
    mut events: MessageWriter<WindowEvent>,
) {
    for name in drops.0.try_iter() {
        events.write(FileDragAndDrop::DroppedFile { window: *window, path_buf: name.into() }.into());
    }
}

impl Platform {
    /// A page knows a file only by its name.
    pub fn id_of(&self, path: &Path) -> FileId {
        FileId::outside(path)
    }

    /// Shows the browser's file chooser. It is never used for saving, since an export is a download.
    pub fn choose_file(
        &self,
        _near: &FileId,
        _for_saving: bool,
        reply: impl FnOnce(FileDialogResult) + 'static,
    ) {
        open_file_chooser(Closure::once_into_js(move |name: Option<String>| {
            reply(
                name.map_or(FileDialogResult::Cancelled, |name| {
                    FileDialogResult::File(FileId::outside(name))
                }),
            );
        }));
    }
}

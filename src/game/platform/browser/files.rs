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
    fn choose(reply: JsValue);
    #[wasm_bindgen(js_name = takeDrops)]
    fn take_drops(listener: JsValue);
}

pub fn plugin(app: &mut App) {
    let (sender, names) = mpsc::channel();
    let listener = move |name: String| {
        let _ = sender.send(name);
        Waker.wake();
    };
    take_drops(Closure::<dyn Fn(String)>::new(listener).into_js_value());
    app.insert_non_send(Drops(names)).add_systems(First, report_drops.in_set(Reporting));
}

struct Drops(mpsc::Receiver<String>);

/// As the desktop's window would.
fn report_drops(
    drops: NonSend<Drops>,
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

    /// It is never asked for saving, since an export is a download.
    pub fn choose_file(
        &self,
        _near: &FileId,
        _for_saving: bool,
        reply: impl FnOnce(FileDialogResult) + 'static,
    ) {
        choose(Closure::once_into_js(move |name: Option<String>| {
            reply(
                name.map_or(FileDialogResult::Nothing, |name| FileDialogResult::File(FileId::outside(name))),
            );
        }));
    }
}

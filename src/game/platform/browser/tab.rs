//! The tab: its title, its address, its history and the inputs over the canvas.

use std::sync::mpsc;

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use super::Waker;
use crate::game::platform::{FromPage, PageState, Platform};

#[wasm_bindgen(raw_module = "./tab.js")]
extern "C" {
    pub fn address() -> String;
    fn show(page: &str);
}

#[wasm_bindgen(raw_module = "./post.js")]
extern "C" {
    fn listen(listener: JsValue);
}

pub fn plugin(app: &mut App) {
    let (sender, letters) = mpsc::channel();
    let listener = move |letter: String| {
        let _ = sender.send(letter);
        Waker.wake();
    };
    listen(Closure::<dyn Fn(String)>::new(listener).into_js_value());
    app.insert_non_send(PageMessages(letters))
        .add_systems(PreUpdate, pass_on)
        .add_systems(Last, show_page.run_if(resource_changed::<PageState>));
}

struct PageMessages(mpsc::Receiver<String>);

/// One a frame, so that each finds what the one before has changed.
fn pass_on(letters: NonSend<PageMessages>, page: Res<PageState>, mut commands: Commands) -> Result {
    if page.has_started
        && let Ok(letter) = letters.0.try_recv()
    {
        commands.trigger(serde_json::from_str::<FromPage>(&letter)?);
        Waker.wake();
    }
    Ok(())
}

fn show_page(page: Res<PageState>) -> Result {
    if page.has_started {
        show(&serde_json::to_string(&*page)?);
    }
    Ok(())
}

impl Platform {
    /// The link that the game was opened by.
    pub fn first_link(&self) -> Option<String> {
        Some(address()).filter(|address| address.split_once('#').is_some_and(|(_, code)| !code.is_empty()))
    }
}

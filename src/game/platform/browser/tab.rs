//! Talking to the page's JavaScript: sending it the [`PageState`] and the [`PageMirror`], and receiving
//! its [`FromPage`] messages.

use std::sync::mpsc;

use bevy::prelude::*;
use wasm_bindgen::prelude::*;

use super::Waker;
use crate::game::platform::{FromPage, PageMirror, PageState, Platform};

#[wasm_bindgen(raw_module = "./tab.js")]
extern "C" {
    pub fn address() -> String;
    #[wasm_bindgen(js_name = showPage)]
    fn show_page(json: &str);
}

#[wasm_bindgen(raw_module = "./mirror.js")]
extern "C" {
    #[wasm_bindgen(js_name = showMirror)]
    fn show_mirror(json: &str);
}

#[wasm_bindgen(raw_module = "./messages.js")]
extern "C" {
    #[wasm_bindgen(js_name = onPageMessage)]
    fn on_page_message(listener: JsValue);
}

pub fn plugin(app: &mut App) {
    let (sender, messages) = mpsc::channel();
    let listener = move |message: String| {
        let _ = sender.send(message);
        Waker.wake();
    };
    on_page_message(Closure::<dyn Fn(String)>::new(listener).into_js_value());
    app.insert_non_send(PageMessages(messages))
        .init_resource::<PageMirror>()
        .add_systems(PreUpdate, trigger_next_message)
        .add_systems(Last, publish_mirror.run_if(resource_changed::<PageMirror>))
        .add_systems(Last, publish_page_state.run_if(resource_changed::<PageState>));
}

/// The [`FromPage`] messages, as JSON, that the game has not handled yet.
struct PageMessages(mpsc::Receiver<String>);

/// Triggers one message a frame, so that each message sees what the message before it has changed.
fn trigger_next_message(
    messages: NonSend<PageMessages>,
    page: Res<PageState>,
    mut commands: Commands,
) -> Result {
    if page.has_started
        && let Ok(message) = messages.0.try_recv()
    {
        commands.trigger(serde_json::from_str::<FromPage>(&message)?);
        Waker.wake();
    }
    Ok(())
}

fn publish_page_state(page: Res<PageState>) -> Result {
    if page.has_started {
        show_page(&serde_json::to_string(&*page)?);
    }
    Ok(())
}

fn publish_mirror(mirror: Res<PageMirror>) -> Result {
    show_mirror(&serde_json::to_string(&*mirror)?);
    Ok(())
}

impl Platform {
    /// The link that the game was opened by.
    pub fn first_link(&self) -> Option<String> {
        Some(address()).filter(|address| address.split_once('#').is_some_and(|(_, code)| !code.is_empty()))
    }
}

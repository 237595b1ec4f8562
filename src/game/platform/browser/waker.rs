//! Waking the game, which sleeps between events.

use std::{cell::OnceCell, time::Duration};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: &JsValue, milliseconds: f64);
}

thread_local! {
    /// The JavaScript function that wakes the event loop.
    static WAKE_CALLBACK: OnceCell<JsValue> = const { OnceCell::new() };
}

#[derive(Clone)]
pub struct Waker;

impl Waker {
    pub fn of(app: &App) -> Self {
        let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
        // The loop is gone only when the game has stopped.
        let wake_callback =
            Closure::<dyn Fn()>::new(move || proxy.send_event(WinitUserEvent::WakeUp).unwrap_or(()));
        WAKE_CALLBACK.with(|cell| cell.set(wake_callback.into_js_value()).unwrap_or(()));
        Self
    }

    pub fn wake(&self) {
        self.wake_in(Duration::ZERO);
    }

    pub fn wake_in(&self, delay: Duration) {
        if let Some(wake_callback) = WAKE_CALLBACK.with(|cell| cell.get().cloned()) {
            set_timeout(&wake_callback, delay.as_secs_f64() * 1000.0);
        }
    }
}

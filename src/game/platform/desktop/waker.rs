//! Waking the game, which sleeps between events, from another thread or after a delay.

use std::{
    collections::BTreeSet,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

/// Asks the event loop for a frame. The default waker does nothing, for a game without a window.
#[derive(Clone, Default)]
pub struct Waker(Option<mpsc::Sender<Instant>>);

impl Waker {
    pub fn of(app: &App) -> Self {
        let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
        let (sender, alarms) = mpsc::channel();
        thread::spawn(move || wake_at_alarms(&alarms, &proxy));
        Self(Some(sender))
    }

    pub fn wake(&self) {
        self.wake_in(Duration::ZERO);
    }

    pub fn wake_in(&self, delay: Duration) {
        if let Some(alarms) = &self.0 {
            let _ = alarms.send(Instant::now() + delay);
        }
    }

    /// Bevy polls gamepads once a frame, and a sleeping game has no frames. So a thread listens too.
    #[cfg(feature = "gamepad")]
    pub fn wake_for_gamepads(&self) {
        let waker = self.clone();
        thread::spawn(move || {
            let Ok(mut gamepads) = gilrs::Gilrs::new() else { return };
            loop {
                match gamepads.next_event_blocking(None) {
                    Some(_) => waker.wake(),
                    None => thread::sleep(Duration::from_millis(5)),
                }
            }
        });
    }
}

fn wake_at_alarms(alarms: &mpsc::Receiver<Instant>, proxy: &EventLoopProxy<WinitUserEvent>) {
    let mut pending: BTreeSet<Instant> = BTreeSet::new();
    loop {
        let wait =
            pending.first().map_or(Duration::MAX, |next| next.saturating_duration_since(Instant::now()));
        match alarms.recv_timeout(wait) {
            Ok(alarm) => {
                pending.insert(alarm);
            }
            Err(RecvTimeoutError::Timeout) => {
                pending.pop_first();
                // The loop is gone only when the game is closing.
                let _ = proxy.send_event(WinitUserEvent::WakeUp);
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

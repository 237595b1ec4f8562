//! When frames run. The game sleeps unless something moves, and other threads can wake it.

use std::{
    thread,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    window::RequestRedraw,
    winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent},
};

use super::saving::Preferences;

pub fn plugin(app: &mut App) {
    let waker = Waker(app.world().get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()));
    app.insert_resource(waker)
        .insert_resource(Pace { frames: 10, seconds: 0.0, animation: 0.0 })
        .insert_resource(Clock { began: Some(Instant::now()), now: Duration::ZERO })
        .add_systems(First, tick)
        .add_systems(Last, request_frame);
}

/// The time at which this frame began. Everything that measures from an event reads this one.
///
/// Bevy's `Time` is taken when the frame before was drawn, so after a rest it is stale by the whole rest.
#[derive(Resource)]
pub struct Clock {
    /// `None` for a clock that is set by hand.
    pub began: Option<Instant>,
    pub now: Duration,
}

impl Clock {
    pub fn now(&self) -> Duration {
        self.now
    }
}

#[derive(Resource)]
pub struct Pace {
    /// How many more frames will run in any case.
    frames: u8,
    /// The length of this frame, not counting any rest before it.
    pub seconds: f32,
    /// The same at the player's animation speed. With animation off it is long enough to finish anything.
    pub animation: f32,
}

impl Pace {
    /// Layout and the camera each follow a change by a frame, so one more frame is not enough.
    pub fn stay_awake(&mut self) {
        self.frames = self.frames.max(3);
    }

    pub fn is_awake(&self) -> bool {
        self.frames > 0
    }
}

#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl Waker {
    pub fn wake(&self) {
        // The loop is gone only when the game is closing.
        let _ = self.0.as_ref().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp));
    }

    /// Bevy's timers don't tick while the game sleeps.
    pub fn wake_in(&self, delay: Duration) {
        if self.0.is_some() {
            let waker = self.clone();
            thread::spawn(move || {
                thread::sleep(delay);
                waker.wake();
            });
        }
    }
}

pub fn tick(mut clock: ResMut<Clock>, mut pace: ResMut<Pace>, preferences: Res<Preferences>) {
    let before = clock.now;
    clock.now = clock.began.map_or(before + Duration::from_secs(1) / 60, |began| began.elapsed());
    pace.seconds = if pace.is_awake() { (clock.now - before).as_secs_f32().min(0.1) } else { 1.0 / 60.0 };
    pace.frames = pace.frames.saturating_sub(1);
    pace.animation = match preferences.animation_speed {
        0 => 1000.0,
        percent => pace.seconds * percent as f32 / 100.0,
    };
}

fn request_frame(pace: Res<Pace>, mut redraw: MessageWriter<RequestRedraw>) {
    if pace.is_awake() {
        redraw.write(RequestRedraw);
    }
}

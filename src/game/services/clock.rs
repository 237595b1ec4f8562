//! The one clock for everything that measures the time since an event.
//!
//! Bevy's `Time` is taken when the previous frame was drawn, so after the game has slept it is stale by the whole sleep.

use std::time::Duration;

use bevy::prelude::*;

use crate::game::platform::Platform;

pub fn plugin(app: &mut App) {
    app.init_resource::<Clock>().add_systems(First, tick);
}

#[derive(Resource, Default)]
pub struct Clock {
    /// When this frame began.
    pub now: Duration,
    /// When the previous frame began.
    pub before: Duration,
}

pub fn tick(mut clock: ResMut<Clock>, platform: Res<Platform>) {
    *clock = Clock { now: platform.now(), before: clock.now };
}

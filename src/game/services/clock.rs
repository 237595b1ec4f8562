//! The one clock for everything that measures from an event.
//!
//! Bevy's `SystemClock` is taken when the frame before was drawn, so after a rest it is stale by the whole rest.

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
    /// When the one before did.
    pub before: Duration,
}

pub fn tick(mut clock: ResMut<Clock>, platform: Res<Platform>) {
    *clock = Clock { now: platform.now(), before: clock.now };
}

//! Decides when frames run, and measures them. The game sleeps unless something moves.

use std::time::Duration;

use bevy::{prelude::*, window::RequestRedraw};

use super::{
    clock::{self, Clock},
    preferences::Preferences,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(FramePacing { frames: 10, seconds: 0.0, animation: 0.0, input_time: Duration::ZERO })
        .add_systems(First, measure_frame.after(clock::tick))
        .add_systems(Last, request_frame);
}

#[derive(Resource)]
pub struct FramePacing {
    /// How many more frames will run in any case.
    frames: u8,
    /// The time since the previous frame began, up to a tenth of a second. After a sleep it is taken as 1/60.
    pub seconds: f32,
    /// `seconds`, scaled by the player's animation speed. With animation off, it is long enough to finish any animation.
    pub animation: f32,
    /// The earliest time at which this frame's input can have been made. Input events carry no time, and during a slow
    /// frame they have to wait.
    pub input_time: Duration,
}

impl FramePacing {
    /// Asks for three more frames. One is not enough, since the layout and the camera each follow a change a frame late.
    pub fn stay_awake(&mut self) {
        self.frames = self.frames.max(3);
    }

    pub fn is_awake(&self) -> bool {
        self.frames > 0
    }
}

pub fn measure_frame(mut pace: ResMut<FramePacing>, clock: Res<Clock>, preferences: Res<Preferences>) {
    pace.seconds =
        if pace.is_awake() { (clock.now - clock.before).as_secs_f32().min(0.1) } else { 1.0 / 60.0 };
    pace.input_time = if pace.is_awake() { clock.before } else { clock.now };
    pace.frames = pace.frames.saturating_sub(1);
    pace.animation = match preferences.animation_speed {
        0 => 1000.0,
        percent => pace.seconds * percent as f32 / 100.0,
    };
}

fn request_frame(pace: Res<FramePacing>, mut redraw: MessageWriter<RequestRedraw>) {
    if pace.is_awake() {
        redraw.write(RequestRedraw);
    }
}

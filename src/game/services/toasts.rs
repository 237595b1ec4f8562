//! Which toast is showing, and for how long.

use std::{collections::HashSet, time::Duration};

use bevy::prelude::*;

use super::clock::Clock;
use crate::game::{
    messages::{Phase, Screen, Toast},
    platform::Platform,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Toasts>()
        .add_observer(start)
        .add_systems(Update, (end, give_warnings).chain().in_set(Phase::Rules));
}

#[derive(Resource, Default)]
pub struct Toasts {
    pub showing: Option<Toast>,
    since: Duration,
    until: Duration,
    warned: HashSet<String>,
    /// Warnings for the next frame, so that those which come together are shown together.
    pub warnings: Vec<String>,
}

/// For an errand's reply.
pub fn warn(In(warnings): In<Vec<String>>, mut toasts: ResMut<Toasts>) {
    toasts.warnings.extend(warnings);
}

/// Each is given once, however often the write fails.
fn give_warnings(mut toasts: ResMut<Toasts>, mut commands: Commands) {
    let mut warnings = std::mem::take(&mut toasts.warnings);
    warnings.retain(|warning| toasts.warned.insert(warning.clone()));
    if !warnings.is_empty() {
        commands.trigger(Toast::warning(warnings.join(" ")));
    }
}

fn start(toast: On<Toast>, clock: Res<Clock>, platform: Res<Platform>, mut toasts: ResMut<Toasts>) {
    toasts.since = clock.now;
    let is_current = clock.now < toasts.until;
    // A remark does not push a warning off the screen; it joins it.
    if let Some(warning) = toasts.showing.as_mut().filter(|showing| showing.is_warning && is_current)
        && !toast.is_warning
    {
        let before = warning.text.trim_end_matches(&toast.text).trim_end();
        *warning = Toast::warning(format!("{before} {}", toast.text));
        return;
    }
    toasts.showing = Some(toast.clone());
    let time = Duration::from_millis(2000 + 45 * toast.text.len() as u64);
    toasts.until = clock.now + time;
    platform.wake_in(time + Duration::from_millis(100));
}

fn end(mut toasts: ResMut<Toasts>, clock: Res<Clock>, screen: Res<State<Screen>>) {
    // One that was about the screen before has had its time.
    let is_left_behind = screen.is_changed() && clock.now > toasts.since + Duration::from_millis(1500);
    if toasts.showing.is_some() && (is_left_behind || clock.now >= toasts.until) {
        toasts.showing = None;
    }
}

//! Which toast is showing, and for how long.

use std::{collections::HashSet, time::Duration};

use bevy::prelude::*;

use super::clock::Clock;
use crate::game::{
    messages::{Phase, Screen, Toast},
    platform::Platform,
};

/// A toast that is younger than this is taken not to have been read yet.
const FRESH: Duration = Duration::from_millis(1500);
const TIME_TO_UNDO: Duration = Duration::from_secs(10);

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
    /// The warnings that have been shown already.
    warned: HashSet<String>,
    /// Warnings that wait to be shown, so that warnings which come together share one toast.
    pub warnings: Vec<String>,
}

/// Does what the Undo button of the toast that is showing does.
pub fn undo(mut toasts: ResMut<Toasts>, mut commands: Commands) {
    if let Some(undo) = toasts.showing.take_if(|toast| toast.undo.is_some()).and_then(|toast| toast.undo) {
        commands.queue(undo);
    }
}

/// Shows the waiting warnings. Each text is shown only once, however often a damaged file is read.
fn give_warnings(mut toasts: ResMut<Toasts>, mut commands: Commands) {
    let mut warnings = std::mem::take(&mut toasts.warnings);
    warnings.retain(|warning| toasts.warned.insert(warning.clone()));
    if !warnings.is_empty() {
        commands.trigger(Toast::warning(warnings.join(" ")));
    }
}

fn start(toast: On<Toast>, clock: Res<Clock>, platform: Res<Platform>, mut toasts: ResMut<Toasts>) {
    let is_fresh = clock.now < toasts.since + FRESH;
    let is_current = clock.now < toasts.until;
    toasts.since = clock.now;
    // A plain toast is appended to a warning, or to an Undo that has only just been offered, and replaces neither.
    let stays =
        |showing: &&mut Toast| is_current && (showing.is_warning || (showing.undo.is_some() && is_fresh));
    if let Some(showing) = toasts.showing.as_mut().filter(stays)
        && !toast.is_warning
        && toast.undo.is_none()
    {
        let before = showing.text.trim_end_matches(&toast.text).trim_end();
        showing.text = Toast::new(format!("{before} {}", toast.text)).text;
        return;
    }
    toasts.showing = Some(toast.clone());
    // Reading is given 2 seconds, and 45 ms for each byte of the text.
    let to_read = Duration::from_millis(2000 + 45 * toast.text.len() as u64);
    let time = if toast.undo.is_some() { to_read.max(TIME_TO_UNDO) } else { to_read };
    toasts.until = clock.now + time;
    platform.wake_in(time + Duration::from_millis(100));
}

fn end(mut toasts: ResMut<Toasts>, clock: Res<Clock>, screen: Res<State<Screen>>) {
    // A toast about the previous screen goes once it has been read.
    let is_left_behind = screen.is_changed() && clock.now > toasts.since + FRESH;
    if toasts.showing.is_some() && (is_left_behind || clock.now >= toasts.until) {
        toasts.showing = None;
    }
}

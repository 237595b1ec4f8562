//! Going back and forth through the recording, by hand or at a speed.

use bevy::prelude::*;

use super::{Lab, SPEEDS};
use crate::{
    game::{
        messages::{Phase, Screen},
        services::{jobs::JobSlot, pace::Pace},
    },
    jobs::RecordSearch,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.after(super::record).run_if(in_state(Screen::Lab)).in_set(Phase::Rules));
}

/// Until the recording is in, it has no end.
fn length(recorder: &JobSlot<RecordSearch>) -> usize {
    recorder.answer().map_or(usize::MAX, |recording| recording.steps.len())
}

pub(super) fn play_or_pause(recorder: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>) {
    if lab.playing.take().is_none() {
        lab.playing = Some(1.0);
        if lab.at >= length(&recorder) {
            lab.at = 0;
        }
    }
}

pub(super) fn step(In(by): In<isize>, recorder: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>) {
    let at = lab.at.min(length(&recorder)).saturating_add_signed(by);
    lab.go_to(at);
}

/// A whole layer of the search: every state at one distance.
pub(super) fn step_distance(In(by): In<isize>, recorder: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>) {
    if let Some(recording) = recorder.answer() {
        let at = recording.distance_edge(lab.at.min(recording.steps.len()), by > 0);
        lab.go_to(at);
    }
}

/// `along` is from 0 to 1.
pub(super) fn scrub(In(along): In<f32>, recorder: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>) {
    lab.go_to(if along >= 1.0 { usize::MAX } else { (along * length(&recorder) as f32).round() as usize });
}

pub(super) fn step_speed(In(by): In<isize>, mut lab: ResMut<Lab>) {
    lab.speed = lab.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
}

fn advance(recorder: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>, mut pace: ResMut<Pace>) {
    let (Some(due), Some(recording)) = (lab.playing, recorder.answer()) else { return };
    pace.stay_awake();
    let due = due + pace.seconds * SPEEDS[lab.speed];
    lab.bypass_change_detection().playing = Some(due.fract());
    if due >= 1.0 {
        lab.at = lab.at.saturating_add(due as usize).min(recording.steps.len());
        lab.playing = lab.playing.filter(|_| lab.at < recording.steps.len());
    }
}

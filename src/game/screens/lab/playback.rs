//! Going back and forth through the recorded search, by hand or on autoplay.

use bevy::prelude::*;

use super::{Lab, SPEEDS, search};
use crate::{
    game::{
        messages::{Phase, Screen},
        services::{frame_pacing::FramePacing, jobs::JobSlot},
    },
    jobs::RecordSearch,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.after(search::record).run_if(in_state(Screen::Lab)).in_set(Phase::Rules));
}

/// The number of steps in the recording, or `usize::MAX` while it is being made.
fn step_count(job: &JobSlot<RecordSearch>) -> usize {
    job.answer().map_or(usize::MAX, |recording| recording.steps.len())
}

pub(super) fn play_or_pause(job: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>) {
    if lab.autoplay.take().is_none() {
        lab.autoplay = Some(1.0);
        if lab.position >= step_count(&job) {
            lab.position = 0;
        }
    }
}

pub(super) fn step(In(by): In<isize>, job: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>) {
    let position = lab.position.min(step_count(&job)).saturating_add_signed(by);
    lab.go_to(position);
}

/// Steps over all the states that are at one distance from the start.
pub(super) fn step_distance(In(by): In<isize>, job: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>) {
    if let Some(recording) = job.answer() {
        let position = recording.distance_edge(lab.position.min(recording.steps.len()), by > 0);
        lab.go_to(position);
    }
}

/// Goes to a `fraction` of the recording, from 0 to 1.
pub(super) fn scrub(In(fraction): In<f32>, job: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>) {
    let position = (fraction * step_count(&job) as f32).round() as usize;
    lab.go_to(if fraction >= 1.0 { usize::MAX } else { position });
}

pub(super) fn step_speed(In(by): In<isize>, mut lab: ResMut<Lab>) {
    lab.speed_index = lab.speed_index.saturating_add_signed(by).min(SPEEDS.len() - 1);
}

fn advance(job: Res<JobSlot<RecordSearch>>, mut lab: ResMut<Lab>, mut pace: ResMut<FramePacing>) {
    let (Some(due), Some(recording)) = (lab.autoplay, job.answer()) else { return };
    pace.stay_awake();
    let due = due + pace.seconds * SPEEDS[lab.speed_index];
    lab.bypass_change_detection().autoplay = Some(due.fract());
    if due >= 1.0 {
        lab.position = lab.position.saturating_add(due as usize).min(recording.steps.len());
        lab.autoplay = lab.autoplay.filter(|_| lab.position < recording.steps.len());
    }
}

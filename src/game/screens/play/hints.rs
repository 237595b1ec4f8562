//! Hints. Each press of Hint reveals one step more, from whether par is in reach to the whole route.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Play, moves::Moved, stuck::Stuck};
use crate::{
    coach::{Advice, Hint},
    game::{
        messages::Screen,
        services::{
            jobs::{JobFinished, JobSlot, clear_job},
            records::Records,
            solver::CurrentPar,
            spoilers::Disclosure,
        },
    },
    jobs::{ExplainChoice, GiveHint},
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hints>()
        .init_resource::<JobSlot<GiveHint>>()
        .init_resource::<JobSlot<ExplainChoice, ForHint>>()
        .add_observer(start_over)
        .add_observer(ask_reason)
        .add_systems(OnEnter(Screen::Play), |mut hints: ResMut<Hints>| *hints = Hints::default());
    for screen in [Screen::Title, Screen::Levels, Screen::Editor] {
        app.add_systems(OnEnter(screen), clear_job::<GiveHint, ()>);
    }
}

#[derive(Resource, Default)]
pub struct Hints {
    /// The step that is showing, counted from 1, or 0 if no hint is showing.
    pub step: usize,
    /// How many steps the next press skips, so that a player who made the hinted move is shown the next move at once.
    skip: usize,
}

/// The tag of the job that finds a hint's reason.
#[derive(Default)]
pub struct ForHint;

/// All that it takes to show the present hint.
#[derive(SystemParam)]
pub struct ShownHint<'w> {
    pub hints: Res<'w, Hints>,
    pub advice: Res<'w, JobSlot<GiveHint>>,
    pub reason: Res<'w, JobSlot<ExplainChoice, ForHint>>,
}

/// The hint that the job found. `None` if there is no answer yet, the player is stuck, or the level is too large.
pub fn given(advice: &JobSlot<GiveHint>) -> Option<&Hint> {
    if let Some(Ok(Advice::Hint(hint))) = advice.answer() { Some(hint) } else { None }
}

fn ask(play: &Play, par: &CurrentPar, advice: &mut JobSlot<GiveHint>) {
    let is_undecided = matches!(par.outcome(), Some(Outcome::Undecided { .. }));
    let is_par_hard = is_undecided || par.bounds().is_some();
    let trail = play.attempt.trail().clone();
    advice.start(GiveHint { maze: play.level.maze.clone(), trail, is_par_hard });
}

/// The first step tells how many moves are lost, so before the first move it is left out.
pub fn steps_left_out(play: &Play) -> usize {
    usize::from(play.attempt.moves() == 0)
}

pub fn go_further(
    mut play: ResMut<Play>,
    mut hints: ResMut<Hints>,
    mut advice: ResMut<JobSlot<GiveHint>>,
    mut records: ResMut<Records>,
    stuck: Res<Stuck>,
    par: CurrentPar,
) {
    // The notice of being stuck has said all that a hint could.
    if matches!(*stuck, Stuck::Since(_)) {
        return;
    }
    play.remark = None;
    if hints.step == 0 {
        ask(&play, &par, &mut advice);
    }
    hints.step = (hints.step.max(hints.skip).max(steps_left_out(&play)) + 1).min(Hint::STEPS);
    play.spoiler_guard().disclose(Disclosure::Hint { step: hints.step }, &mut records);
}

/// Starts working out the reason as soon as the hint is known, so that the reason is ready when its step is shown.
fn ask_reason(
    _: On<JobFinished<GiveHint>>,
    play: Res<Play>,
    hints: Res<Hints>,
    advice: Res<JobSlot<GiveHint>>,
    mut reason: ResMut<JobSlot<ExplainChoice, ForHint>>,
) {
    reason.clear();
    if let Some(stop_pair) = given(&advice).and_then(Hint::stop_pair).filter(|_| hints.step <= Hint::WHY) {
        reason.start(ExplainChoice { maze: play.level.maze.clone(), stop_pair });
    }
}

/// After a move, hints start again from the first step, unless the player made the move that the hint showed.
fn start_over(
    moved: On<Moved>,
    play: Res<Play>,
    par: CurrentPar,
    mut hints: ResMut<Hints>,
    mut advice: ResMut<JobSlot<GiveHint>>,
) {
    let advised = given(&advice).and_then(|hint| hint.way.steps.first()).map(|step| step.direction);
    let followed = moved.0.is_some() && (moved.0 == advised || advice.is_running());
    *hints = match hints.step {
        Hint::STEPS if followed => return ask(&play, &par, &mut advice),
        Hint::NEXT_MOVE if followed => Hints { step: 0, skip: Hint::NEXT_MOVE - 1 },
        _ => Hints::default(),
    };
    advice.clear();
}

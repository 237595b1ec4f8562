//! H, a step further at each press, and the live meter of moves lost.

use bevy::prelude::*;

use super::{Play, moves::Moved, stuck::Stuck};
use crate::{
    coach::{Advice, Hint},
    game::{
        messages::{Phase, Screen},
        services::{
            jobs::{JobFinished, JobSlot},
            preferences::Preferences,
            records::Records,
            spoilers::Disclosure,
        },
    },
    jobs::{CountMovesLeft, ExplainChoice, FindPar, GiveHint},
    profile::ParDisplay,
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hints>()
        .init_resource::<JobSlot<GiveHint>>()
        .init_resource::<JobSlot<CountMovesLeft>>()
        .init_resource::<JobSlot<ExplainChoice>>()
        .add_observer(start_over)
        .add_observer(ask_reason)
        .add_systems(OnEnter(Screen::Play), |mut hints: ResMut<Hints>| *hints = Hints::default())
        .add_systems(Update, ask_remaining.run_if(in_state(Screen::Play)).in_set(Phase::Jobs));
}

#[derive(Resource, Default)]
pub struct Hints {
    /// The step that is showing, or 0.
    pub step: usize,
    /// The steps that the next press skips, for a player who is following the arrows.
    skip: usize,
}

/// The hint that has been given, unless it is that the player is stuck.
pub fn given(advice: &JobSlot<GiveHint>) -> Option<&Hint> {
    if let Some(Ok(Advice::Onward(hint))) = advice.answer() { Some(hint) } else { None }
}

fn ask(play: &Play, par: &JobSlot<FindPar>, advice: &mut JobSlot<GiveHint>) {
    let is_undecided = par.answer().is_some_and(|par| matches!(par.outcome, Outcome::Undecided { .. }));
    let is_par_hard = is_undecided || par.progress().is_some();
    advice.ask(GiveHint { maze: play.level.maze.clone(), trail: play.attempt.trail().clone(), is_par_hard });
}

pub fn go_further(
    mut play: ResMut<Play>,
    mut hints: ResMut<Hints>,
    mut advice: ResMut<JobSlot<GiveHint>>,
    mut records: ResMut<Records>,
    (stuck, par): (Res<Stuck>, Res<JobSlot<FindPar>>),
) {
    // The notice has said all that a hint could.
    if matches!(*stuck, Stuck::Since(_)) {
        return;
    }
    play.remark = None;
    if hints.step == 0 {
        ask(&play, &par, &mut advice);
    }
    hints.step = (hints.step.max(hints.skip) + 1).min(Hint::STEPS);
    play.secret().disclose(Disclosure::Hint { step: hints.step }, &mut records);
}

/// It is ready by the time of the third hint.
fn ask_reason(
    _: On<JobFinished<GiveHint>>,
    (play, hints): (Res<Play>, Res<Hints>),
    advice: Res<JobSlot<GiveHint>>,
    mut reason: ResMut<JobSlot<ExplainChoice>>,
) {
    reason.forget();
    if let Some(dilemma) = given(&advice).and_then(Hint::dilemma).filter(|_| hints.step <= Hint::WHY) {
        reason.ask(ExplainChoice { maze: play.level.maze.clone(), dilemma });
    }
}

/// After a move, H starts again from the gentlest hint, unless the move was the one that it showed.
fn start_over(
    moved: On<Moved>,
    (play, par): (Res<Play>, Res<JobSlot<FindPar>>),
    mut hints: ResMut<Hints>,
    mut advice: ResMut<JobSlot<GiveHint>>,
) {
    let advised = given(&advice).and_then(|hint| hint.way.steps.first()).map(|step| step.direction);
    let followed = moved.0.is_some() && (moved.0 == advised || advice.is_working());
    *hints = match hints.step {
        Hint::STEPS if followed => return ask(&play, &par, &mut advice),
        4 if followed => Hints { step: 0, skip: 3 },
        _ => Hints::default(),
    };
    advice.forget();
}

fn ask_remaining(play: Res<Play>, preferences: Res<Preferences>, mut left: ResMut<JobSlot<CountMovesLeft>>) {
    if preferences.par == ParDisplay::Meter && (play.is_changed() || preferences.is_changed()) {
        left.ask(CountMovesLeft { maze: play.level.maze.clone(), from: play.attempt.state() });
    }
}

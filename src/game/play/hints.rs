//! H, a step further at each press, and the live meter of moves lost.

use bevy::prelude::*;

use super::{Play, PlayAction, moves::Moved};
use crate::{
    coach::{self, Hint},
    game::{
        Step,
        saving::{Preferences, Profile},
        screens::Screen,
        solver::{self, Solver},
    },
    profile::{Change, ParDisplay},
    solver::{Engine, Outcome, search},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hints>()
        .add_plugins((solver::plugin::<Advice>, solver::plugin::<Remaining>))
        .add_observer(go_further)
        .add_observer(start_over)
        .add_systems(OnEnter(Screen::Play), |mut hints: ResMut<Hints>| *hints = Hints::default())
        .add_systems(Update, ask_remaining.run_if(in_state(Screen::Play)).in_set(Step::Solver));
}

pub type Advice = Result<Hint, Outcome>;

/// The fewest moves that win from where the player stands.
pub struct Remaining(pub Option<usize>);

#[derive(Resource, Default)]
pub struct Hints {
    /// The step that is showing, or 0.
    pub step: usize,
    /// The steps that the next press skips, for a player who is following the arrows.
    skip: usize,
}

fn ask(play: &Play, solver: &mut Solver<Advice>) {
    let (maze, trail) = (play.level.maze.clone(), play.trail());
    solver.ask(move |budget| coach::hint(&maze, &trail, budget));
}

fn go_further(
    action: On<PlayAction>,
    mut play: ResMut<Play>,
    mut hints: ResMut<Hints>,
    mut solver: ResMut<Solver<Advice>>,
    mut profile: ResMut<Profile>,
) {
    if *action != PlayAction::Hint {
        return;
    }
    play.remark = None;
    if hints.step == 0 {
        ask(&play, &mut solver);
    }
    hints.step = (hints.step.max(hints.skip) + 1).min(Hint::STEPS);
    if hints.step > 1 {
        play.record(&mut profile, Change::Shown);
    }
}

/// After a move, H starts again from the gentlest hint, unless the move was the one that it showed.
fn start_over(
    moved: On<Moved>,
    play: Res<Play>,
    mut hints: ResMut<Hints>,
    mut solver: ResMut<Solver<Advice>>,
) {
    let advised = solver
        .answer()
        .and_then(|advice| advice.as_ref().ok())
        .and_then(|hint| hint.route.moves().first().copied());
    let followed = moved.0.is_some() && (moved.0 == advised || solver.is_working());
    *hints = match hints.step {
        Hint::STEPS if followed => return ask(&play, &mut solver),
        4 if followed => Hints { step: 0, skip: 3 },
        _ => Hints::default(),
    };
    solver.forget();
}

fn ask_remaining(play: Res<Play>, preferences: Res<Preferences>, mut solver: ResMut<Solver<Remaining>>) {
    if preferences.par == ParDisplay::Meter && (play.is_changed() || preferences.is_changed()) {
        let (maze, state) = (play.level.maze.clone(), play.attempt.state());
        solver.ask(move |budget| Remaining(search(&maze, state, Engine::Auto, budget).outcome.par()));
    }
}

//! The live meter, which says how far over par the attempt will finish if every move from here is optimal.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Play;
use crate::{
    game::{
        messages::{Phase, Screen},
        services::{
            jobs::{JobSlot, clear_job},
            preferences::Preferences,
            solver::CurrentPar,
        },
        stage::widgets::{Tone, Widget, figure, theme::*},
    },
    jobs::Solve,
    profile::ParDisplay,
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<JobSlot<Solve, MovesLeft>>()
        .add_systems(OnExit(Screen::Play), clear_job::<Solve, MovesLeft>)
        .add_systems(Update, count_moves_left.run_if(in_state(Screen::Play)).in_set(Phase::Jobs));
}

/// The tag of the search from the attempt's present state.
#[derive(Default)]
pub struct MovesLeft;

fn count_moves_left(
    play: Res<Play>,
    preferences: Res<Preferences>,
    mut search: ResMut<JobSlot<Solve, MovesLeft>>,
) {
    let is_missing = search.answer().is_none() && !search.is_running();
    if preferences.par == ParDisplay::Meter && (play.is_changed() || is_missing) {
        search.start(Solve { maze: play.level.maze.clone(), from: play.attempt.state() });
    } else if play.is_changed() {
        search.clear();
    }
}

#[derive(SystemParam)]
pub struct Meter<'w> {
    play: Res<'w, Play>,
    par: CurrentPar<'w>,
    search: Res<'w, JobSlot<Solve, MovesLeft>>,
}

impl Meter<'_> {
    pub fn widget(&self) -> Widget {
        let rest = self.search.answer().map(|solution| &solution.outcome);
        let total = rest.and_then(Outcome::par).map(|left| self.play.attempt.moves() + left);
        let (words, tone) = match total.zip(self.par.moves()).map(|(total, par)| total.saturating_sub(par)) {
            None if matches!(rest, Some(Outcome::Unsolvable(_))) => ("stuck".into(), Tone::Bad),
            None => ("…".into(), Tone::Muted),
            Some(0) => ("on par".into(), Tone::Good),
            Some(lost) => (format!("+{lost}"), Tone::Bad),
        };
        figure("Pace", words, tone).width(size::METER_WIDTH)
    }
}

//! Playing the solution back. It is only a show: the attempt stays as it was.

use bevy::prelude::*;

use super::{Par, Play, PlayAction, Remark};
use crate::{
    game::{
        Step,
        board::Avatar,
        pace::Pace,
        saving::Profile,
        screens::{Dialog, Screen},
        solver::Solver,
    },
    maze::State,
    profile::Change,
    solver::Outcome,
};

/// Seconds of rest before the first move and after the last.
const REST: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .add_observer(toggle)
        .add_systems(OnEnter(Screen::Play), |mut playback: ResMut<Playback>| *playback = Playback::default())
        .add_systems(
            Update,
            advance.run_if(in_state(Screen::Play)).run_if(in_state(Dialog::None)).in_set(Step::Rules),
        );
}

#[derive(Resource, Default)]
pub struct Playback {
    trail: Vec<State>,
    shown: usize,
    wait: f32,
}

impl Playback {
    /// The moves shown so far, and how many there are.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.trail.len().checked_sub(1).map(|moves| (self.shown, moves))
    }

    /// Returns whether it was running.
    pub fn stop(&mut self) -> bool {
        !std::mem::take(&mut self.trail).is_empty()
    }
}

fn toggle(
    action: On<PlayAction>,
    (mut play, mut profile): (ResMut<Play>, ResMut<Profile>),
    (mut playback, mut avatar): (ResMut<Playback>, ResMut<Avatar>),
    par: Res<Solver<Par>>,
) {
    if *action != PlayAction::Solution {
        return;
    }
    let maze = play.level.maze.clone();
    if playback.stop() {
        return avatar.walk_to(&maze, play.attempt.state());
    }
    match par.answer().map(|par| &par.outcome) {
        Some(Outcome::Solved(route) | Outcome::Undecided { best_route: Some(route), .. }) => {
            *playback =
                Playback { trail: maze.walk(maze.start(), route).unwrap_or_default(), shown: 0, wait: REST };
            avatar.walk_to(&maze, maze.start());
            play.record(&mut profile, Change::Shown);
        }
        Some(_) => {}
        None => {
            play.remark = Some(Remark {
                text: "The solver is still working. Try again in a moment.".into(),
                cells: Vec::new(),
            })
        }
    }
}

fn advance(
    play: Res<Play>,
    mut playback: ResMut<Playback>,
    mut avatar: ResMut<Avatar>,
    mut pace: ResMut<Pace>,
) {
    let Some((_, moves)) = playback.progress() else { return };
    pace.stay_awake();
    playback.wait -= pace.seconds;
    while playback.wait <= 0.0 {
        playback.shown += 1;
        let Some(&state) = playback.trail.get(playback.shown) else {
            playback.stop();
            return avatar.walk_to(&play.level.maze, play.attempt.state());
        };
        avatar.walk_to(&play.level.maze, state);
        // A long route is hurried, so that none takes much over a minute.
        playback.wait += if playback.shown == moves { 2.0 * REST } else { (60.0 / moves as f32).min(0.18) };
    }
}

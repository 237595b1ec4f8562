//! Playing the solution back. Only the avatar moves: the attempt stays as it was.

use bevy::prelude::*;

use super::{Play, Remark};
use crate::{
    game::{
        messages::{Dialog, Phase, Screen},
        services::{frame_pacing::FramePacing, records::Records, solver::CurrentPar, spoilers::Disclosure},
        stage::board::Avatar,
    },
    maze::Trail,
};

/// Seconds of rest before the first move. The rest after the last move is twice as long.
const REST: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.init_resource::<Playback>()
        .add_systems(OnExit(Screen::Play), |mut playback: ResMut<Playback>| *playback = Playback::default())
        .add_systems(
            Update,
            advance.run_if(in_state(Screen::Play)).run_if(in_state(Dialog::None)).in_set(Phase::Rules),
        );
}

#[derive(Resource, Default)]
pub struct Playback {
    trail: Option<Trail>,
    shown: usize,
    /// Seconds until the next move.
    wait: f32,
}

impl Playback {
    /// The moves shown so far, and how many there are.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.trail.as_ref().map(|trail| (self.shown, trail.len()))
    }

    /// Returns whether playback was running.
    pub fn stop(&mut self) -> bool {
        self.trail.take().is_some()
    }
}

pub fn toggle(
    mut play: ResMut<Play>,
    mut records: ResMut<Records>,
    mut playback: ResMut<Playback>,
    mut avatar: ResMut<Avatar>,
    par: CurrentPar,
) {
    let maze = play.level.maze.clone();
    if playback.stop() {
        return avatar.jump_to(&maze, play.attempt.state());
    }
    let Some(outcome) = par.outcome() else {
        let text = "The solver is still working. Try again in a moment.".into();
        play.remark = Some(Remark { text, cells: Vec::new() });
        return;
    };
    if let Some(route) = outcome.best_route() {
        *playback = Playback { trail: Some(maze.follow(maze.start(), route)), shown: 0, wait: REST };
        avatar.jump_to(&maze, maze.start());
        play.spoiler_guard().disclose(Disclosure::Solution, &mut records);
    }
}

fn advance(
    play: Res<Play>,
    mut playback: ResMut<Playback>,
    mut avatar: ResMut<Avatar>,
    mut pace: ResMut<FramePacing>,
) {
    let Some((_, moves)) = playback.progress() else { return };
    pace.stay_awake();
    playback.wait -= pace.seconds;
    while playback.wait <= 0.0 {
        let Some(&step) = playback.trail.as_ref().and_then(|trail| trail.steps.get(playback.shown)) else {
            playback.stop();
            return avatar.jump_to(&play.level.maze, play.attempt.state());
        };
        playback.shown += 1;
        avatar.play_move(&play.level.maze, step);
        // A long route is hurried, so that none takes much over a minute.
        playback.wait += if playback.shown == moves { 2.0 * REST } else { (60.0 / moves as f32).min(0.18) };
    }
}

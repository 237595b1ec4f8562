//! The notice of being stuck (unable to win). Finding that out is part of the puzzle, so the notice comes only once no
//! key, coin, toll or win is within reach, or with a hint, or at once if the player has chosen that in the settings.

use bevy::prelude::*;

use super::{
    Play,
    moves::{Moved, Mover},
};
use crate::{
    coach::{Advice, FatalMove},
    game::{
        messages::{Phase, Screen},
        services::{
            jobs::{JobFinished, JobSlot, clear_job},
            preferences::Preferences,
            records::Records,
        },
    },
    jobs::{CheckStuck, GiveHint, StuckStatus},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Stuck>()
        .init_resource::<JobSlot<CheckStuck>>()
        .add_observer(|_: On<Moved>, mut commands: Commands| commands.run_system_cached(check))
        .add_observer(take_check)
        .add_observer(take_hint)
        .add_systems(
            Update,
            save_order.run_if(in_state(Screen::Play)).run_if(resource_changed::<Stuck>).in_set(Phase::Rules),
        )
        .add_systems(OnEnter(Screen::Play), (forget_notice, check).chain())
        .add_systems(OnExit(Screen::Play), clear_job::<CheckStuck, ()>);
}

/// Whether the player has been told that they are stuck. The notice stays until the fatal move (the first after which
/// the level can't be won) is undone, or the screen is entered again.
#[derive(Resource, Default)]
pub enum Stuck {
    #[default]
    NotTold,
    Since(FatalMove),
    /// The fatal move is not known. The field is how many moves had been made when the notice came.
    Within(usize),
}

fn forget_notice(mut stuck: ResMut<Stuck>) {
    *stuck = Stuck::NotTold;
}

pub fn check(
    play: Res<Play>,
    preferences: Res<Preferences>,
    mut stuck: ResMut<Stuck>,
    mut job: ResMut<JobSlot<CheckStuck>>,
) {
    let trail = play.attempt.trail();
    let still_holds = match &*stuck {
        Stuck::NotTold => false,
        Stuck::Since(fatal) => trail.steps.get(fatal.number - 1) == Some(&fatal.step),
        Stuck::Within(moves) => trail.len() >= *moves,
    };
    job.clear();
    if still_holds {
        return;
    }
    *stuck = Stuck::NotTold;
    if !play.level.maze.is_classic() {
        let at_once = preferences.stuck_at_once;
        job.start(CheckStuck { maze: play.level.maze.clone(), trail: trail.clone(), at_once });
    }
}

fn take_check(
    _: On<JobFinished<CheckStuck>>,
    job: Res<JobSlot<CheckStuck>>,
    play: Res<Play>,
    mut stuck: ResMut<Stuck>,
) {
    match job.answer() {
        Some(StuckStatus::Stuck(fatal)) => *stuck = Stuck::Since(fatal.clone()),
        Some(StuckStatus::Stranded) if play.attempt.moves() > 0 => {
            *stuck = Stuck::Within(play.attempt.moves())
        }
        Some(StuckStatus::Stranded | StuckStatus::NothingToTell) | None => {}
    }
}

fn take_hint(_: On<JobFinished<GiveHint>>, job: Res<JobSlot<GiveHint>>, mut stuck: ResMut<Stuck>) {
    if let Some(Ok(Advice::Stuck(fatal))) = job.answer() {
        *stuck = Stuck::Since(fatal.clone());
    }
}

fn save_order(stuck: Res<Stuck>, play: Res<Play>, mut records: ResMut<Records>) {
    if !matches!(*stuck, Stuck::NotTold) {
        play.save_order(&mut records);
    }
}

/// Undoes back to before the fatal move. It does nothing until the player has been told, so it gives nothing away.
pub fn undo_fatal_move(stuck: Res<Stuck>, mut mover: Mover) {
    if let Stuck::Since(fatal) = &*stuck {
        mover.change(|attempt| attempt.undo_to(fatal.number - 1));
    }
}

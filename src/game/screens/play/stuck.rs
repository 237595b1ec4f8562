//! The notice of being stuck. Finding that out is part of the puzzle, so it comes only once no stop is within
//! reach, or with a hint, or at once for a player who has asked for that.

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
            jobs::{JobFinished, JobSlot, forget},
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
        .add_observer(hear_check)
        .add_observer(hear_hint)
        .add_systems(
            Update,
            save_order.run_if(in_state(Screen::Play)).run_if(resource_changed::<Stuck>).in_set(Phase::Rules),
        )
        .add_systems(OnEnter(Screen::Play), (forget_notice, check).chain())
        .add_systems(OnExit(Screen::Play), forget::<CheckStuck>);
}

/// What the player has been told. It stands until the move that did it is undone.
#[derive(Resource, Default)]
pub enum Stuck {
    #[default]
    NotSaid,
    Since(FatalMove),
    /// The fatal move is not known, but it is among the first so many.
    Within(usize),
}

fn forget_notice(mut stuck: ResMut<Stuck>) {
    *stuck = Stuck::NotSaid;
}

pub fn check(
    play: Res<Play>,
    preferences: Res<Preferences>,
    mut stuck: ResMut<Stuck>,
    mut asked: ResMut<JobSlot<CheckStuck>>,
) {
    let trail = play.attempt.trail();
    let still_holds = match &*stuck {
        Stuck::NotSaid => false,
        Stuck::Since(fatal) => trail.steps.get(fatal.number - 1) == Some(&fatal.step),
        Stuck::Within(moves) => trail.len() >= *moves,
    };
    asked.forget();
    if !still_holds && !play.level.maze.is_classic() {
        let at_once = preferences.stuck_at_once;
        asked.ask(CheckStuck { maze: play.level.maze.clone(), trail: trail.clone(), at_once });
    }
    if !still_holds {
        *stuck = Stuck::NotSaid;
    }
}

fn hear_check(
    _: On<JobFinished<CheckStuck>>,
    asked: Res<JobSlot<CheckStuck>>,
    play: Res<Play>,
    mut stuck: ResMut<Stuck>,
) {
    match asked.answer() {
        Some(StuckStatus::Stuck(fatal)) => *stuck = Stuck::Since(fatal.clone()),
        Some(StuckStatus::Stranded) if play.attempt.moves() > 0 => {
            *stuck = Stuck::Within(play.attempt.moves())
        }
        Some(StuckStatus::Stranded | StuckStatus::NothingToTell) | None => {}
    }
}

fn hear_hint(_: On<JobFinished<GiveHint>>, asked: Res<JobSlot<GiveHint>>, mut stuck: ResMut<Stuck>) {
    if let Some(Ok(Advice::Stuck(fatal))) = asked.answer() {
        *stuck = Stuck::Since(fatal.clone());
    }
}

fn save_order(stuck: Res<Stuck>, play: Res<Play>, mut records: ResMut<Records>) {
    if !matches!(*stuck, Stuck::NotSaid) {
        play.save_order(&mut records);
    }
}

/// It gives nothing away: until the notice has come, it does nothing.
pub fn undo_fatal_move(stuck: Res<Stuck>, mut mover: Mover) {
    if let Stuck::Since(fatal) = &*stuck {
        mover.change(|attempt| attempt.undo_to(fatal.number - 1));
    }
}

//! Winning: the record, the stars, and where Next and Retry lead.

use bevy::prelude::*;

use super::{Play, celebration::Celebrate, pause};
use crate::{
    game::{
        messages::{
            Action, Dialog, LevelOrigin, LevelWon, Navigator, NextEndless, Phase, Screen, StartPlay,
            StartRace, act, send,
        },
        platform::Platform,
        services::{
            jobs::{JobFinished, JobSlot},
            library::{self, Catalogue, Completion},
            records::Records,
            spoilers,
        },
        stage::sound::Sound,
    },
    jobs::{Compare, FindPar, RateWin},
    profile::{Losses, RecordChange},
    words::brief,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<WinSummary>()
        .init_resource::<JobSlot<RateWin>>()
        .init_resource::<JobSlot<Compare>>()
        .add_observer(record_stars)
        .add_observer(catch_up_stars)
        .add_observer(record_losses.run_if(in_state(Dialog::Won)))
        .add_systems(OnEnter(Dialog::Won), compare)
        .add_systems(
            Update,
            keep_panel_open
                .run_if(in_state(Screen::Play))
                .run_if(in_state(Dialog::None))
                .in_set(Phase::Rules),
        );
}

/// What made the last win special.
#[derive(Resource, Default)]
pub struct WinSummary {
    pub helped: bool,
    pub old_best: Option<usize>,
    /// A heading and a line, if it finished a pack.
    pub milestone: Option<(String, String)>,
}

pub fn record_win(
    (mut play, catalogue, platform): (ResMut<Play>, Catalogue, Res<Platform>),
    (mut records, par): (ResMut<Records>, Res<JobSlot<FindPar>>),
    mut rating: ResMut<JobSlot<RateWin>>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let mut occasion = WinSummary::default();
    if play.is_recorded() {
        occasion.old_best = records.best(&play.id).map(|best| best.route.len());
        let ending = play.ending(&platform);
        let this_attempt = Some(play.attempt.restarts());
        occasion.helped =
            spoilers::record_win(&play.id, ending, play.last_helped == this_attempt, &mut records);
        if occasion.helped {
            play.last_helped = this_attempt;
        }
        play.save_order(&mut records);
        occasion.milestone = milestone(&play, &catalogue, &records).filter(|_| occasion.old_best.is_none());
        match par.answer() {
            Some(par) => records.rate(&play.id, &par.outcome),
            None => rating.ask(RateWin { id: play.id.clone(), maze: play.level.maze.clone() }),
        }
        commands.trigger(LevelWon { level: play.id.clone(), origin: play.origin.clone() });
    }
    if occasion.milestone.is_some() {
        commands.trigger(Celebrate);
    }
    commands.insert_resource(occasion);
    commands.trigger(Sound::Win);
    navigator.open(Dialog::Won);
}

fn compare(play: Res<Play>, mut comparison: ResMut<JobSlot<Compare>>) {
    comparison.ask(Compare { maze: play.level.maze.clone(), trail: play.attempt.trail().clone() });
}

fn record_losses(
    _: On<JobFinished<Compare>>,
    play: Res<Play>,
    comparison: Res<JobSlot<Compare>>,
    mut records: ResMut<Records>,
) {
    if let Some(Ok(comparison)) = comparison.answer().filter(|_| play.is_recorded())
        && let Some(losses) = Losses::of(comparison)
    {
        records.change(
            &play.id,
            RecordChange::Scored { route: play.attempt.trail().route().to_string(), losses },
        );
    }
}

fn milestone(play: &Play, catalogue: &Catalogue, records: &Records) -> Option<(String, String)> {
    let LevelOrigin::Shelf(slot) = &play.origin else { return None };
    let pack = Completion::of(catalogue.levels(&slot.shelf), records);
    let campaign = Completion::of(catalogue.campaign().filter(|(slot, _)| slot.shelf.is_main()), records);
    if campaign.won == campaign.levels && slot.shelf.is_main() {
        let line = format!(
            "You have won all {} levels. The optional packs, Daily and Endless have more.",
            campaign.levels
        );
        return Some(("The campaign is complete!".into(), line));
    }
    let name = brief(&catalogue.library.shelf(&slot.shelf)?.name, 40);
    (pack.won == pack.levels && pack.levels > 1)
        .then(|| ("Pack complete!".into(), format!("You have won all {} levels of “{name}”.", pack.levels)))
}

fn record_stars(_: On<JobFinished<RateWin>>, rating: Res<JobSlot<RateWin>>, mut records: ResMut<Records>) {
    if let Some((id, outcome)) = rating.answer() {
        records.rate(id, outcome);
    }
}

/// The game may have closed before a win was rated.
fn catch_up_stars(
    _: On<JobFinished<FindPar>>,
    play: Res<Play>,
    par: Res<JobSlot<FindPar>>,
    mut records: ResMut<Records>,
) {
    if let Some(par) = par.answer() {
        records.rate(&play.id, &par.outcome);
    }
}

/// The panel comes back after a review or another dialog. A level that needs no move is won as it opens.
fn keep_panel_open(play: Res<Play>, mut navigator: Navigator, mut commands: Commands) {
    if !play.attempt.is_won() || navigator.destination() != (Screen::Play, Dialog::None) {
        return;
    }
    if play.attempt.moves() == 0 {
        commands.run_system_cached(record_win)
    } else {
        navigator.open(Dialog::Won)
    }
}

pub fn retry(play: Res<Play>, mut commands: Commands) {
    match &play.rival {
        Some(rival) => commands.trigger(StartRace(rival.route())),
        None => commands.trigger(StartPlay { entry: play.entry.clone(), origin: play.origin.clone() }),
    }
}

pub fn next(play: Res<Play>, catalogue: Catalogue, mut commands: Commands) {
    commands.queue(next_level(&play, &catalogue).unwrap_or(act(pause::leave)));
}

pub fn next_level(play: &Play, catalogue: &Catalogue) -> Option<Action> {
    match &play.origin {
        LevelOrigin::Shelf(slot) => catalogue.after(slot).map(library::play),
        LevelOrigin::Endless(_) => Some(send(NextEndless)),
        LevelOrigin::Alone | LevelOrigin::Daily(_) | LevelOrigin::Draft(_) => None,
    }
}

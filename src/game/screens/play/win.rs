//! Winning: the record, the stars, and the panel with Next and Retry.

use bevy::prelude::*;

use super::{Play, celebration::Celebrate, pause};
use crate::{
    game::{
        messages::{
            Action, Dialog, LevelWon, Navigator, NextEndless, Origin, Phase, Screen, Secret, StartPlay, act,
            send,
        },
        services::{
            jobs::{Answered, Asked},
            library::{self, Catalogue, Tally},
            records::Records,
            spoilers,
        },
        stage::{
            sound::Sound,
            widgets::{Tone, Widget, show_dialog, theme::*},
        },
    },
    jobs::{Compare, FindPar, RateWin},
    profile,
    solver::Outcome,
    store::ShelfId,
    words::{brief, count},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Occasion>()
        .init_resource::<Asked<RateWin>>()
        .init_resource::<Asked<Compare>>()
        .add_observer(record_stars)
        .add_observer(catch_up_stars)
        .add_systems(OnEnter(Dialog::Won), compare)
        .add_systems(
            Update,
            keep_panel_open
                .run_if(in_state(Screen::Play))
                .run_if(in_state(Dialog::None))
                .in_set(Phase::Rules),
        )
        .add_systems(
            Update,
            describe.pipe(show_dialog).run_if(in_state(Dialog::Won)).in_set(Phase::Describe),
        );
}

/// What made the last win special.
#[derive(Resource, Default)]
struct Occasion {
    helped: bool,
    old_best: Option<usize>,
    /// A heading and a line, if it finished a pack.
    milestone: Option<(String, String)>,
}

pub fn record_win(
    (mut play, catalogue): (ResMut<Play>, Catalogue),
    (mut records, par): (ResMut<Records>, Res<Asked<FindPar>>),
    mut rating: ResMut<Asked<RateWin>>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let mut occasion = Occasion::default();
    if play.is_recorded() {
        occasion.old_best = records.best(&play.id).map(|best| best.route.len());
        play.was_helped =
            spoilers::record_win(&play.id, &play.attempt.trail().route(), play.was_helped, &mut records);
        occasion.helped = play.was_helped;
        occasion.milestone = milestone(&play, &catalogue, &records).filter(|_| occasion.old_best.is_none());
        match par.answer() {
            Some(par) => records.rate(&play.id, &par.outcome),
            None => rating.ask(RateWin { id: play.id.clone(), maze: play.level.maze.clone() }),
        }
        commands.trigger(LevelWon(play.origin.clone()));
    }
    if occasion.milestone.is_some() {
        commands.trigger(Celebrate);
    }
    commands.insert_resource(occasion);
    commands.trigger(Sound::Win);
    navigator.open(Dialog::Won);
}

fn compare(play: Res<Play>, mut comparison: ResMut<Asked<Compare>>) {
    comparison.ask(Compare { maze: play.level.maze.clone(), trail: play.attempt.trail().clone() });
}

fn milestone(play: &Play, catalogue: &Catalogue, records: &Records) -> Option<(String, String)> {
    let Origin::Shelf(slot) = &play.origin else { return None };
    let pack = Tally::of(catalogue.levels(&slot.shelf), records);
    let campaign = Tally::of(catalogue.campaign(), records);
    if campaign.won == campaign.levels && matches!(slot.shelf, ShelfId::Campaign(_)) {
        let line = format!(
            "You have won all {} levels. Daily and Endless have more, and the editor is waiting for yours.",
            campaign.levels
        );
        return Some(("The campaign is complete!".into(), line));
    }
    let name = brief(&catalogue.library.shelf(&slot.shelf)?.name, 40);
    (pack.won == pack.levels && pack.levels > 1)
        .then(|| ("Pack complete!".into(), format!("You have won all {} levels of “{name}”.", pack.levels)))
}

fn record_stars(_: On<Answered<RateWin>>, rating: Res<Asked<RateWin>>, mut records: ResMut<Records>) {
    if let Some((id, outcome)) = rating.answer() {
        records.rate(id, outcome);
    }
}

/// The game may have closed before a win was rated.
fn catch_up_stars(
    _: On<Answered<FindPar>>,
    play: Res<Play>,
    par: Res<Asked<FindPar>>,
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
    commands.trigger(StartPlay { entry: play.entry.clone(), origin: play.origin.clone() });
}

pub fn next(play: Res<Play>, catalogue: Catalogue, mut commands: Commands) {
    commands.queue(next_level(&play, &catalogue).unwrap_or(act(pause::leave)));
}

fn next_level(play: &Play, catalogue: &Catalogue) -> Option<Action> {
    match &play.origin {
        Origin::Shelf(slot) => catalogue.after(slot).map(library::play),
        Origin::Endless => Some(send(NextEndless)),
        Origin::Alone | Origin::Draft(_) => None,
    }
}

fn describe(
    play: Res<Play>,
    occasion: Res<Occasion>,
    (par, comparison): (Res<Asked<FindPar>>, Res<Asked<Compare>>),
    catalogue: Catalogue,
) -> Widget {
    let moves = play.attempt.moves();
    let outcome = par.answer().map(|par| &par.outcome);
    let least_par = outcome.and_then(Outcome::least_par);
    // A win in as few moves as any route must take proves par.
    let par = outcome.and_then(Outcome::par).or(least_par.filter(|&least| least == moves));
    let title = match &occasion.milestone {
        Some((title, _)) => title.as_str(),
        None if par == Some(moves) => "Perfect!",
        None => "Solved!",
    };
    let score = par.map_or(count(moves, "move"), |par| format!("{} · par {par}", count(moves, "move")));
    let verdict = match (comparison.answer(), par) {
        (_, Some(par)) if par == moves => "Par. No route is shorter.".into(),
        (Some(Ok(comparison)), _) => comparison.verdict(play.secret() == Secret(None)),
        (_, Some(par)) => format!("{} over par.", moves - par),
        _ if outcome.is_some() => "Par is undecided for this level.".into(),
        _ => "Comparing with the optimum…".into(),
    };
    let footnote = match occasion.old_best {
        _ if play.is_pasted => Some("This began with a pasted route, so it is not recorded.".into()),
        _ if occasion.helped => {
            Some("The answer was shown. A win without it clears the “helped” mark in level select.".into())
        }
        Some(best) if moves < best => Some(format!("A new best. It was {best}.")),
        Some(best) if moves > best => Some(format!("Your best is {best}.")),
        _ => None,
    };
    let leave = match play.origin {
        Origin::Draft(_) => "Editor",
        Origin::Shelf(_) => "Levels",
        Origin::Alone | Origin::Endless => "Title",
    };
    let leave = button(leave, act(pause::leave));
    let again = button("Retry", act(retry));
    let look = button("Review", act(pause::review));
    let buttons = match next_level(&play, &catalogue) {
        Some(_) => vec![button("Next", act(next)).primary(), again, look, leave],
        None => vec![leave.primary(), again, look],
    };
    let content = column()
        .centred()
        .with(stars(least_par.map_or(1, |par| profile::stars(moves, par)), size::WIN_STARS))
        .with(heading(title))
        .maybe(occasion.milestone.as_ref().map(|(_, line)| text(line).tone(Tone::Accent).centred()))
        .with(text(score).bold())
        .with(text(verdict).tone(Tone::Muted).centred())
        .maybe(footnote.map(|footnote: String| small(footnote).centred()))
        .with(footer().centred().with_all(buttons));
    dialog("won", size::SMALL_DIALOG, content)
}

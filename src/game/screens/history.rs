//! A level's past attempts (the first, the best and the latest few), each to review or to race against.

use bevy::prelude::*;

use crate::{
    game::{
        messages::{
            Dialog, Navigator, Phase, Screen, ShowHistory, SpoilerGuard, StartRace, StartReview, act_with,
            back,
        },
        platform::Platform,
        services::{preferences::Preferences, records::Records, spoilers::hides_par},
        stage::widgets::{Tone, Widget, show_dialog, theme::*},
    },
    maze::Route,
    profile::PastAttempt,
    words::count,
};

pub fn plugin(app: &mut App) {
    app.add_observer(show).add_systems(
        Update,
        describe.pipe(show_dialog).run_if(in_state(Dialog::History)).in_set(Phase::Describe),
    );
}

/// What the open dialog is about.
#[derive(Resource, Deref)]
struct HistoryDialog(ShowHistory);

fn show(show: On<ShowHistory>, mut navigator: Navigator, mut commands: Commands) {
    commands.insert_resource(HistoryDialog(show.clone()));
    navigator.open(Dialog::History);
}

impl HistoryDialog {
    /// Starts the level unless it is being played already, since both a review and a race lead on into play.
    fn open_level(&self, commands: &mut Commands) {
        if let Some(start) = self.start.clone() {
            commands.queue(start);
        }
    }
}

fn review(
    In(route): In<Route>,
    history: Res<HistoryDialog>,
    screen: Res<State<Screen>>,
    preferences: Res<Preferences>,
    records: Res<Records>,
    mut commands: Commands,
) {
    history.open_level(&mut commands);
    commands.trigger(StartReview {
        level: history.level.clone(),
        spoiler_guard: SpoilerGuard(Some(history.level.id.clone())),
        hides_par: hides_par(&history.level.id, &preferences, &records),
        route,
        is_pasted: false,
        back: **screen,
    });
}

fn race(In(route): In<Route>, history: Res<HistoryDialog>, mut commands: Commands) {
    history.open_level(&mut commands);
    commands.trigger(StartRace(route));
}

fn describe(history: Res<HistoryDialog>, records: Res<Records>, platform: Res<Platform>) -> Widget {
    let record = records.record(&history.level.id);
    let now = platform.timestamp();
    let lines = record.history.iter().rev().map(|past| line(past, record.best_attempt() == Some(past), now));
    let about = match record.history.is_empty() {
        true => "Nothing yet. An attempt is kept when it is won, or restarted after a pickup.",
        false => "In a race, a ghost makes one of that attempt's moves for each of yours.",
    };
    let content = column()
        .with(heading(format!("Attempts at {}", history.level.details.title(24))))
        .with(small(about))
        .with(scrolling(column().gap(0.5).with_all(lines)))
        .with(footer().with(button("Close", back())));
    dialog("history", size::FORM, content)
}

fn line(past: &PastAttempt, is_best: bool, now: i64) -> Widget {
    let moves = count(past.route.len(), "move");
    let result = match past.losses.map(|losses| losses.lost()) {
        _ if !past.won => format!("Given up after {moves}"),
        Some(0) => format!("{moves}, par"),
        Some(lost) => format!("{moves}, {lost} over par"),
        None => moves,
    };
    let name = match past.number {
        0 => "Earlier".into(),
        1 => "First try".into(),
        number => format!("Try {number}"),
    };
    let facts = [
        Some(name),
        (past.when > 0).then(|| ago(now.saturating_sub(past.when))),
        past.helped.then(|| "helped".into()),
    ];
    let words = column()
        .gap(0.0)
        .grow()
        .with(row().with(text(result).one_line()).maybe(is_best.then(|| small("best").tone(Tone::Good))))
        .with(small(facts.into_iter().flatten().collect::<Vec<String>>().join(" · ")));
    let buttons = past.route.parse().into_iter().flat_map(|route: Route| {
        [chip("Review", act_with(review, route.clone())), chip("Race", act_with(race, route))]
    });
    row().pad(1.25, 0.5).round(RADIUS).fill(Tone::Ground).with(words).with_all(buttons)
}

fn ago(milliseconds: i64) -> String {
    let minutes = usize::try_from(milliseconds / 60_000).unwrap_or(0);
    match minutes {
        0 => "just now".into(),
        1..60 => format!("{} ago", count(minutes, "minute")),
        60..1440 => format!("{} ago", count(minutes / 60, "hour")),
        _ => format!("{} ago", count(minutes / 1440, "day")),
    }
}

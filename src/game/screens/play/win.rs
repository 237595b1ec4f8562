//! Recording a win, and where Next leads. The solver plugin awards the stars.

use bevy::prelude::*;

use super::{Play, confetti::ThrowConfetti, moves::AttemptWon, pause};
use crate::{
    game::{
        messages::{Action, Dialog, LevelOrigin, LevelWon, Navigator, NextEndless, Phase, Screen, act, send},
        platform::Platform,
        services::{
            jobs::{JobFinished, JobSlot},
            library::{self, Completion, LibraryView},
            records::Records,
            spoilers,
        },
        stage::sound::Sound,
    },
    jobs::Compare,
    profile::{LevelId, Losses, RecordChange},
    words::brief,
};

pub fn plugin(app: &mut App) {
    let keep_panel_open = keep_panel_open.run_if(in_state(Screen::Play)).run_if(in_state(Dialog::None));
    app.init_resource::<WinSummary>()
        .init_resource::<JobSlot<Compare, ComparedWin>>()
        .add_observer(record_win)
        .add_observer(record_losses)
        .add_systems(OnEnter(Dialog::Won), compare)
        .add_systems(Update, keep_panel_open.in_set(Phase::Rules));
}

/// What the panel says about the last win, beside its moves.
#[derive(Resource, Default)]
pub struct WinSummary {
    /// Some of the solution had been shown before the win.
    pub helped: bool,
    pub old_best: Option<usize>,
    /// The win completed a pack or the campaign.
    pub is_milestone: bool,
}

fn record_win(
    _: On<AttemptWon>,
    mut play: ResMut<Play>,
    library: LibraryView,
    platform: Res<Platform>,
    mut records: ResMut<Records>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let mut summary = WinSummary::default();
    if play.is_recorded() {
        summary.old_best = records.best(&play.level.id).map(|best| best.route.len());
        let ending = play.ending(&platform);
        let this_attempt = Some(play.attempt.restarts());
        summary.helped =
            spoilers::record_win(&play.level.id, ending, play.last_helped == this_attempt, &mut records);
        if summary.helped {
            play.last_helped = this_attempt;
        }
        play.save_order(&mut records);
        summary.is_milestone = summary.old_best.is_none() && milestone(&play, &library, &records).is_some();
        commands.trigger(LevelWon { level: play.level.clone(), origin: play.origin.clone() });
    }
    if summary.is_milestone {
        commands.trigger(ThrowConfetti);
    }
    commands.insert_resource(summary);
    commands.trigger(Sound::Win);
    navigator.open(Dialog::Won);
}

/// The tag of the job that compares a win with the optimum. It names the win, since the player may go on meanwhile.
pub struct ComparedWin {
    /// `None` for a win that is not recorded.
    record: Option<LevelId>,
    route: String,
}

fn compare(play: Res<Play>, mut comparison: ResMut<JobSlot<Compare, ComparedWin>>) {
    let trail = play.attempt.trail().clone();
    let record = play.is_recorded().then(|| play.level.id.clone());
    let win = ComparedWin { record, route: trail.route().to_string() };
    comparison.start_for(win, Compare { maze: play.level.maze.clone(), trail });
}

fn record_losses(
    _: On<JobFinished<Compare, ComparedWin>>,
    comparison: Res<JobSlot<Compare, ComparedWin>>,
    mut records: ResMut<Records>,
) {
    if let Some((ComparedWin { record: Some(id), route }, Ok(comparison))) = comparison.tag_and_answer()
        && let Some(losses) = Losses::of(comparison)
    {
        records.change(id, RecordChange::Scored { route: route.clone(), losses });
    }
}

/// A heading and a sentence, if every level of the pack or the campaign is won. The last win's stars are awarded after
/// the win is recorded, so the sentence is not kept.
pub fn milestone(play: &Play, library: &LibraryView, records: &Records) -> Option<(String, String)> {
    let LevelOrigin::Library(position) = &play.origin else { return None };
    let pack = Completion::of(library.levels(&position.pack), records);
    let campaign =
        Completion::of(library.campaign().filter(|(position, _)| position.pack.is_main()), records);
    if campaign.won == campaign.levels && position.pack.is_main() {
        let line = format!(
            "You have won all {} levels. The optional packs, Daily and Endless have more.",
            campaign.levels
        );
        return Some(("The campaign is complete!".into(), line));
    }
    let name = brief(&library.pack(&position.pack)?.name, 40);
    let line = format!(
        "You have won all {} levels of “{name}”, with {} of {} stars.",
        pack.levels,
        pack.stars,
        3 * pack.levels
    );
    (pack.won == pack.levels && pack.levels > 1).then(|| ("Pack complete!".into(), line))
}

/// Reopens the win panel after a review or another dialog. A level that needs no move is won here, as it opens.
fn keep_panel_open(play: Res<Play>, mut navigator: Navigator, mut commands: Commands) {
    if !play.attempt.is_won() || navigator.destination() != (Screen::Play, Dialog::None) {
        return;
    }
    if play.attempt.moves() == 0 { commands.trigger(AttemptWon) } else { navigator.open(Dialog::Won) }
}

pub fn next(play: Res<Play>, library: LibraryView, mut commands: Commands) {
    commands.queue(next_level(&play, &library).unwrap_or(act(pause::leave)));
}

pub fn next_level(play: &Play, library: &LibraryView) -> Option<Action> {
    match &play.origin {
        LevelOrigin::Library(position) => library.after(position).map(library::play),
        LevelOrigin::Endless(_) => Some(send(NextEndless)),
        LevelOrigin::Standalone | LevelOrigin::Daily(_) | LevelOrigin::Draft(_) => None,
    }
}

//! Winning: the record, the stars, and the panel with Next and Retry.

use bevy::prelude::*;

use super::{Origin, Par, Play, PlayAction, StartPlay, celebration::Celebrate};
use crate::{
    coach::{self, Review},
    game::{
        Step,
        input::Action,
        library::{Catalogue, Tally},
        menus::{GenerateAction, LevelsAction},
        saving::Profile,
        screens::{Dialog, Navigator, Screen},
        solver::{self, Answered, Solver},
        sound::Sound,
        ui::{self, Tone, Widget, theme::*},
    },
    profile::{Change, LevelId},
    solver::Outcome,
    words::{brief, count},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Occasion>()
        .add_plugins((solver::plugin::<Rating>, solver::plugin::<Verdict>))
        .add_observer(record_win)
        .add_observer(record_stars)
        .add_observer(catch_up_stars)
        .add_observer(act)
        .add_systems(
            Update,
            keep_panel_open.run_if(in_state(Screen::Play)).run_if(in_state(Dialog::None)).in_set(Step::Rules),
        )
        .add_systems(
            Update,
            describe.pipe(ui::show_dialog).run_if(in_state(Dialog::Won)).in_set(Step::Describe),
        );
}

#[derive(Event)]
pub struct Won;

/// For a win that came before par did. It names its level, since the player may have gone on meanwhile.
struct Rating {
    id: LevelId,
    outcome: Outcome,
}

struct Verdict(Option<Review>);

/// What made the last win special.
#[derive(Resource, Default)]
struct Occasion {
    helped: bool,
    old_best: Option<usize>,
    /// A heading and a line, if it finished a pack.
    milestone: Option<(String, String)>,
}

fn record_win(
    _: On<Won>,
    (mut play, catalogue): (ResMut<Play>, Catalogue),
    (mut profile, par): (ResMut<Profile>, Res<Solver<Par>>),
    (mut rating, mut verdict): (ResMut<Solver<Rating>>, ResMut<Solver<Verdict>>),
    mut navigator: Navigator,
    mut commands: Commands,
) {
    let recorded = play.origin != Origin::Draft && !play.borrowed;
    if play.helped {
        play.record(&mut profile, Change::Shown);
    }
    let record = profile.progress.record(&play.id);
    let (helped, old_best) =
        (record.shown && recorded, record.best.as_ref().filter(|_| recorded).map(|best| best.route.len()));
    play.helped = helped;
    play.record(&mut profile, Change::Won { route: play.attempt.route().to_string() });

    let milestone = milestone(&play, &catalogue, &profile).filter(|_| recorded && old_best.is_none());
    if milestone.is_some() {
        commands.trigger(Celebrate);
    }
    commands.insert_resource(Occasion { helped, old_best, milestone });
    let (id, maze) = (play.id.clone(), play.level.maze.clone());
    match par.answer() {
        Some(par) => profile.rate(&id, &par.outcome),
        None => rating.ask(move |budget| Rating { id, outcome: crate::solver::solve(&maze, budget) }),
    }
    let (maze, trail) = (play.level.maze.clone(), play.trail());
    verdict.ask(move |budget| Verdict(coach::review(&maze, &trail, budget).ok()));
    commands.trigger(Sound::Win);
    navigator.open(Dialog::Won);
}

fn milestone(play: &Play, catalogue: &Catalogue, profile: &Profile) -> Option<(String, String)> {
    let Origin::Shelf(slot) = play.origin else { return None };
    let (pack, campaign) = (
        Tally::of(catalogue.levels(slot.shelf), &profile.progress),
        Tally::of(catalogue.campaign(), &profile.progress),
    );
    if campaign.won == campaign.levels && catalogue.campaign().any(|(other, _)| other == slot) {
        let line = format!(
            "You have won all {} levels. Daily and Endless have more, and the editor is waiting for yours.",
            campaign.levels
        );
        return Some(("The campaign is complete!".into(), line));
    }
    let name = brief(&catalogue.library.shelves.get(slot.shelf)?.name, 40);
    (pack.won == pack.levels && pack.levels > 1)
        .then(|| ("Pack complete!".into(), format!("You have won all {} levels of “{name}”.", pack.levels)))
}

fn record_stars(_: On<Answered<Rating>>, rating: Res<Solver<Rating>>, mut profile: ResMut<Profile>) {
    if let Some(Rating { id, outcome }) = rating.answer() {
        profile.rate(id, outcome);
    }
}

/// The game may have closed before a win was rated.
fn catch_up_stars(
    _: On<Answered<Par>>,
    play: Res<Play>,
    par: Res<Solver<Par>>,
    mut profile: ResMut<Profile>,
) {
    if let Some(par) = par.answer() {
        profile.rate(&play.id, &par.outcome);
    }
}

/// The panel comes back after a review or another dialog. A level that needs no move is won as it opens.
fn keep_panel_open(play: Res<Play>, mut navigator: Navigator, mut commands: Commands) {
    match play.attempt.is_won() {
        true if play.attempt.route().is_empty() => commands.trigger(Won),
        true => navigator.open(Dialog::Won),
        false => {}
    }
}

fn act(action: On<PlayAction>, play: Res<Play>, catalogue: Catalogue, mut commands: Commands) {
    match (*action, play.origin) {
        (PlayAction::Retry, origin) => commands.trigger(StartPlay { entry: play.entry.clone(), origin }),
        (PlayAction::Next, Origin::Endless) => commands.queue(Action::Generate(GenerateAction::Make)),
        (PlayAction::Next, Origin::Shelf(slot)) if let Some(next) = catalogue.after(slot) => {
            commands.queue(Action::Levels(LevelsAction::Play(next)))
        }
        (PlayAction::Next, _) => commands.trigger(PlayAction::Leave),
        _ => {}
    }
}

fn describe(
    play: Res<Play>,
    occasion: Res<Occasion>,
    (par, verdict): (Res<Solver<Par>>, Res<Solver<Verdict>>),
    catalogue: Catalogue,
) -> Widget {
    let moves = play.attempt.route().len();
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
    let verdict = match (verdict.answer(), par) {
        (_, Some(par)) if par == moves => "Par. No route is shorter.".into(),
        (Some(Verdict(Some(review))), _) => review.verdict(play.is_own_draft()),
        (_, Some(par)) => format!("{} over par.", moves - par),
        _ if outcome.is_some() => "Par is undecided for this level.".into(),
        _ => "Comparing with the optimum…".into(),
    };
    let footnote = match occasion.old_best {
        _ if play.borrowed => Some("This began with a pasted route, so it is not recorded.".into()),
        _ if occasion.helped => {
            Some("The answer was shown. A win without it clears the “helped” mark in level select.".into())
        }
        Some(best) if moves < best => Some(format!("A new best. It was {best}.")),
        Some(best) if moves > best => Some(format!("Your best is {best}.")),
        _ => None,
    };
    let has_next = match play.origin {
        Origin::Shelf(slot) => catalogue.after(slot).is_some(),
        origin => origin == Origin::Endless,
    };
    let act = |label: &str, action: PlayAction| button(label, Action::Play(action));
    let leave = match play.origin {
        Origin::Draft => act("Editor", PlayAction::Leave),
        Origin::Shelf(_) => act("Levels", PlayAction::Leave),
        _ => act("Title", PlayAction::Leave),
    };
    let (retry, look) = (act("Retry", PlayAction::Retry), act("Review", PlayAction::Review));
    let buttons = if has_next {
        vec![act("Next", PlayAction::Next).primary(), retry, look, leave]
    } else {
        vec![leave.primary(), retry, look]
    };
    let content = column()
        .centred()
        .with(stars(least_par.map_or(1, |par| crate::profile::stars(moves, par)), 48.0))
        .with(heading(title))
        .maybe(occasion.milestone.as_ref().map(|(_, line)| text(line).tone(Tone::Accent).centred()))
        .with(text(score).bold())
        .with(text(verdict).tone(Tone::Muted).centred())
        .maybe(footnote.map(|footnote: String| small(footnote).centred()))
        .with(footer().centred().with_all(buttons));
    dialog("won", 480.0, content)
}

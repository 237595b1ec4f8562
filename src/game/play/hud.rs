//! What surrounds the board in play: the name, the score, a line of advice, the goal and the buttons.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Origin, Par, Play, PlayAction,
    hints::{Advice, Hints, Remaining},
    key_ring::key_ring,
    playback::Playback,
};
use crate::{
    coach::Hint,
    game::{
        Step,
        board::Holding,
        caption::{self, caption},
        input::Action,
        library::Library,
        saving::{Preferences, Profile},
        screens::Screen,
        solver::Solver,
        ui::{self, Role, Room, Tone, Widget, theme::*},
    },
    profile::ParDisplay,
    solver::Outcome,
    words::{brief, count, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, title.pipe(caption::show).run_if(in_state(Screen::Play)).in_set(Step::Describe));
    app.add_systems(
        Update,
        describe.pipe(ui::show_screen).run_if(in_state(Screen::Play)).in_set(Step::Describe),
    );
}

#[derive(SystemParam)]
struct Answers<'w> {
    par: Res<'w, Solver<Par>>,
    advice: Res<'w, Solver<Advice>>,
    remaining: Res<'w, Solver<Remaining>>,
    hints: Res<'w, Hints>,
    playback: Res<'w, Playback>,
}

fn describe(
    (play, library, holding): (Res<Play>, Res<Library>, Res<Holding>),
    (preferences, profile, room): (Res<Preferences>, Res<Profile>, Res<Room>),
    answers: Answers,
) -> Widget {
    let (details, attempt, narrow) = (&play.level.details, &play.attempt, room.is_narrow());
    let place = match play.origin {
        Origin::Shelf(slot) => library
            .shelves
            .get(slot.shelf)
            .map(|shelf| format!("{} {}", brief(&shelf.name, 24), slot.level + 1)),
        Origin::Draft => Some("Trying the draft".into()),
        Origin::Endless => Some("Endless".into()),
        Origin::Alone => None,
    };
    let author = (!details.author.trim().is_empty()).then(|| format!("by {}", brief(&details.author, 24)));
    let byline: Vec<String> = place.into_iter().chain(author).collect();
    let name = details.title(if narrow { 24 } else { 44 });
    let spare = ((room.x as usize).saturating_sub(380 + 15 * name.chars().count()) / 7).max(1);
    let title = row().gap(1.5).clip().node(|node| node.align_items = AlignItems::Baseline);
    let title = title.with(heading(name).one_line().node(|node| node.flex_shrink = 0.0));
    let most = if narrow { 140 } else { 260 };
    let note = (!details.note.trim().is_empty()).then(|| small(brief(&details.note, most)));
    let more = details.note.chars().nth(most).map(|_| chip("More", Action::Play(PlayAction::ReadNote)));
    let menu = if play.origin == Origin::Draft { "Editor" } else { "Menu" };
    let top = bar()
        .gap(2.5)
        .with(button(menu, Action::Play(PlayAction::Pause)))
        .with(
            column()
                .gap(0.0)
                .grow()
                .with(title.with(small(brief(&byline.join(" · "), spare)).one_line()))
                .maybe(note),
        )
        .maybe(more)
        .with(figure("Moves", attempt.route().len().to_string(), Tone::Text))
        .with(par_figure(&answers, play.hides_par(&preferences, &profile)))
        .maybe((preferences.par == ParDisplay::Meter).then(|| meter(&play, &answers)));

    let broken = play.broken.as_ref().map(|error| {
        let warning =
            text("The file has changed, and can't be read. This is the last good level.").tone(Tone::Bad);
        banner(Tone::Bad).with(warning).with(ui::level_error(error)).node(|node| node.margin = px(UNIT).all())
    });
    let (words, tone) = message(&play, &answers);
    let advice = row()
        .centred()
        .height(44.0)
        .pad(2.0, 0.0)
        .fill(Tone::Ground)
        .role(Role::Solid)
        .with(text(words).tone(tone).centred());

    let optional = answers.par.answer().map(|par| par.optional).unwrap_or_default();
    let goal = column().gap(0.5).grow().with(small(play.level.goal().words())).with(key_ring(
        &play.level.maze,
        holding.keys,
        optional,
    ));
    let act = |label: &str, action: PlayAction| {
        if narrow { chip(label, Action::Play(action)) } else { button(label, Action::Play(action)) }
    };
    let bottom = bar()
        .with(goal)
        .with(act("Undo", PlayAction::Undo).enabled(attempt.can_undo()))
        .with(act("Redo", PlayAction::Redo).enabled(attempt.can_redo()))
        .with(act("Restart", PlayAction::Restart).enabled(!attempt.route().is_empty()))
        .with(act("Hint", PlayAction::Hint));
    screen("play").with(top).maybe(broken).with(board()).with(advice).with(bottom)
}

fn figure(label: &str, value: String, tone: Tone) -> Widget {
    column()
        .gap(0.0)
        .centred()
        .node(|node| node.min_width = px(48))
        .with(small(label).one_line())
        .with(heading(value).tone(tone).one_line())
}

fn par_figure(answers: &Answers, hidden: bool) -> Widget {
    let (value, tone) = match answers.par.answer().map(|par| &par.outcome) {
        None => ("…".into(), Tone::Muted),
        Some(Outcome::Unsolvable(_)) => ("none".into(), Tone::Bad),
        Some(_) if hidden => ("?".into(), Tone::Muted),
        Some(Outcome::Solved(route)) => (route.len().to_string(), Tone::Accent),
        Some(Outcome::Undecided { lower_bound, .. }) => (format!("≥ {lower_bound}"), Tone::Muted),
    };
    figure("Par", value, tone)
}

fn meter(play: &Play, answers: &Answers) -> Widget {
    let figures = answers
        .par
        .answer()
        .and_then(|par| par.outcome.par())
        .zip(answers.remaining.answer().and_then(|remaining| remaining.0));
    let pace =
        match figures.map(|(par, remaining)| (play.attempt.route().len() + remaining).saturating_sub(par)) {
            None => figure("Pace", "…".into(), Tone::Muted),
            Some(0) => figure("Pace", "on par".into(), Tone::Good),
            Some(lost) => figure("Pace", format!("+{lost}"), Tone::Bad),
        };
    pace.width(80.0)
}

/// The one thing most worth saying now.
fn message(play: &Play, answers: &Answers) -> (String, Tone) {
    let outcome = answers.par.answer().map(|par| &par.outcome);
    if let Some((shown, moves)) = answers.playback.progress() {
        return (format!("The solution: move {shown} of {moves}. Any move key stops it."), Tone::Accent);
    }
    match (outcome, answers.advice.answer(), &play.remark) {
        (Some(Outcome::Unsolvable(why)), ..) => {
            (format!("This level can't be won. {}", sentence(&why.to_string())), Tone::Bad)
        }
        (.., Some(remark)) => (remark.text.clone(), Tone::Text),
        (_, Some(Ok(hint)), _) if answers.hints.step > 0 => (
            format!("Hint {} of {}: {}", answers.hints.step, Hint::STEPS, hint.words(answers.hints.step)),
            Tone::Accent,
        ),
        (_, None, _) if answers.hints.step > 0 => ("Working out a hint…".into(), Tone::Muted),
        (_, Some(Err(_)), _) if answers.hints.step > 0 => {
            ("This level is too large for an exact hint.".into(), Tone::Muted)
        }

        (Some(Outcome::Undecided { best_route: Some(route), lower_bound }), ..) => (
            format!(
                "Par is undecided. It is at least {lower_bound}, and the best route found takes {}.",
                count(route.len(), "move")
            ),
            Tone::Muted,
        ),
        (None, ..) => ("Working out par…".into(), Tone::Muted),
        _ => (String::new(), Tone::Muted),
    }
}

fn title(
    play: Res<Play>,
    par: Res<Solver<Par>>,
    preferences: Res<Preferences>,
    profile: Res<Profile>,
) -> String {
    let moves = count(play.attempt.route().len(), "move");
    let par =
        par.answer().and_then(|par| par.outcome.par()).filter(|_| !play.hides_par(&preferences, &profile));
    let facts = [
        Some(if play.attempt.is_won() { format!("won in {moves}") } else { moves }),
        par.map(|par| format!("par {par}")),
        profile.progress.best(&play.id).map(|best| format!("best {}", best.route.len())),
    ];
    caption(&play.level.details, facts)
}

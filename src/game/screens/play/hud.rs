//! What surrounds the board in play: the name, the score, a line of advice, the goal and the buttons.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Play, advice::Adviser, hints, moves, pause, planned, stuck::Stuck, win_panel::WinPanel};
use crate::{
    game::{
        messages::{LevelOrigin, Phase, Screen, act},
        services::{
            jobs::JobSlot, library::Library, links::OpenedLink, preferences::Preferences, records::Records,
        },
        stage::{
            board::ShownInventory,
            caption::{self, caption},
            key_ring::{goal_and_ring, key_ring},
            widgets::{
                Scaffold, ScaffoldSpace, Tone, Viewport, Widget, figure, level_error, par_figure,
                show_screen, theme::*,
            },
        },
    },
    jobs::{CountMovesLeft, FindPar},
    profile::ParDisplay,
    solver::Outcome,
    words::{brief, count},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, title.pipe(caption::show).run_if(in_state(Screen::Play)).in_set(Phase::Describe));
    app.add_systems(
        Update,
        describe.pipe(show_screen).run_if(in_state(Screen::Play)).in_set(Phase::Describe),
    );
}

#[derive(SystemParam)]
struct Answers<'w> {
    par: Res<'w, JobSlot<FindPar>>,
    remaining: Res<'w, JobSlot<CountMovesLeft>>,
}

fn describe(
    (play, library, holding): (Res<Play>, Res<Library>, Res<ShownInventory>),
    (preferences, records, viewport): (Res<Preferences>, Res<Records>, ScaffoldSpace),
    (answers, adviser, win, link): (Answers, Adviser, WinPanel, Res<OpenedLink>),
) -> Widget {
    let note = &play.level.details.note;
    let more = note.chars().nth(viewport.pick(size::NOTE)).map(|_| chip("More", act(pause::read_note)));
    let challenge = link.challenge(&play.id).map(|moves| format!("Challenge: {}", count(moves, "move")));
    let place = challenge.or_else(|| place(&play, &library, &preferences, &records));
    let note = (!note.trim().is_empty()).then(|| small(brief(note, viewport.pick(size::NOTE))));
    // On a phone, the note has the whole width.
    let (name, more, note_line) = if viewport.is_compact() {
        (
            compact_name(&play, place, &viewport),
            None,
            note.map(|note| row().with(note.grow()).maybe(more).own_line()),
        )
    } else {
        (wide_name(&play, place, &viewport).maybe(note), more, None)
    };
    let top = bar()
        .gap(2.5)
        .with(button(if play.is_draft() { "Editor" } else { "Menu" }, act(pause::pause)).firm())
        .with(name)
        .maybe(more)
        .with(figure("Moves", play.attempt.moves().to_string(), Tone::Text))
        .with(par_figure(
            answers.par.answer().map(|par| &par.outcome),
            play.hides_par(&preferences, &records),
        ))
        .maybe((preferences.par == ParDisplay::Meter).then(|| meter(&play, &answers)))
        .maybe(note_line);

    let optional = answers.par.answer().map(|par| par.optional_keys).unwrap_or_default();
    let ring = key_ring(&play.level.maze, &holding, optional);
    let bottom = bar()
        .with(goal_and_ring(&play.level.maze, ring, &viewport))
        .with(viewport.button("Undo", act(moves::undo)).enabled(play.attempt.can_undo()))
        .with(viewport.button("Redo", act(moves::redo)).enabled(play.attempt.can_redo()))
        .with(viewport.button("Restart", act(moves::restart)).enabled(play.attempt.moves() > 0))
        .with(viewport.button("Plan", act(planned::plan)))
        .with(viewport.button("Hint", act(hints::go_further).once()));

    let broken = play.broken.as_ref().map(|error| {
        let warning =
            text("The file has changed, and can't be read. This is the last good level.").tone(Tone::Bad);
        banner(Tone::Bad).with(warning).with(level_error(error))
    });
    let (under_board, bottom) =
        if play.attempt.is_won() { (None, win.panel()) } else { (Some(adviser.line()), bottom) };
    Scaffold { banner: broken, under_board, ..Scaffold::new("play", top, bottom) }.build(&viewport)
}

/// Where the level comes from.
fn place(play: &Play, library: &Library, preferences: &Preferences, records: &Records) -> Option<String> {
    match &play.origin {
        LevelOrigin::Shelf(slot) => {
            library.shelf(&slot.shelf).map(|shelf| format!("{} {}", brief(&shelf.name, 24), slot.level + 1))
        }
        LevelOrigin::Draft(_) => Some("Trying the draft".into()),
        LevelOrigin::Daily(day) => Some(format!("Daily, {}", day.short_name())),
        LevelOrigin::Endless(_) => {
            preferences.run.as_ref().map(|run| format!("Endless: {}", run.words(records)))
        }
        LevelOrigin::Alone => None,
    }
}

fn byline(play: &Play, place: Option<String>) -> String {
    let author = &play.level.details.author;
    let author = (!author.trim().is_empty()).then(|| format!("by {}", brief(author, 24)));
    place.into_iter().chain(author).collect::<Vec<String>>().join(" · ")
}

fn compact_name(play: &Play, place: Option<String>, viewport: &Viewport) -> Widget {
    let most = viewport.pick(size::NAME);
    let byline = brief(&byline(play, place), most + 6);
    let name = text(play.level.details.title(most)).bold().one_line();
    column().gap(0.0).grow().clip().with(name).maybe((!byline.is_empty()).then(|| small(byline).one_line()))
}

/// The note goes under it.
fn wide_name(play: &Play, place: Option<String>, viewport: &Viewport) -> Widget {
    let name = play.level.details.title(viewport.pick(size::NAME));
    let byline = brief(&byline(play, place), viewport.letters_beside_heading(&name));
    let title = row()
        .gap(1.5)
        .clip()
        .node(|node| node.align_items = AlignItems::Baseline)
        .with(heading(name).one_line().firm())
        .with(small(byline).one_line());
    column().gap(0.0).grow().with(title)
}

fn meter(play: &Play, answers: &Answers) -> Widget {
    let figures = answers
        .par
        .answer()
        .and_then(|par| par.outcome.par())
        .zip(answers.remaining.answer().and_then(|remaining| remaining.par()));
    let pace = match figures.map(|(par, remaining)| (play.attempt.moves() + remaining).saturating_sub(par)) {
        None if matches!(answers.remaining.answer(), Some(Outcome::Unsolvable(_))) => {
            figure("Pace", "stuck".into(), Tone::Bad)
        }
        None => figure("Pace", "…".into(), Tone::Muted),
        Some(0) => figure("Pace", "on par".into(), Tone::Good),
        Some(lost) => figure("Pace", format!("+{lost}"), Tone::Bad),
    };
    pace.width(size::METER_WIDTH)
}

fn title(
    (play, stuck): (Res<Play>, Res<Stuck>),
    par: Res<JobSlot<FindPar>>,
    preferences: Res<Preferences>,
    records: Res<Records>,
) -> String {
    let moves = count(play.attempt.moves(), "move");
    let par =
        par.answer().and_then(|par| par.outcome.par()).filter(|_| !play.hides_par(&preferences, &records));
    let facts = [
        Some(if play.attempt.is_won() { format!("won in {moves}") } else { moves }),
        (!matches!(*stuck, Stuck::NotSaid)).then(|| "stuck".into()),
        par.map(|par| format!("par {par}")),
        records.best(&play.id).map(|best| format!("best {}", best.route.len())),
    ];
    caption(&play.level.details, facts)
}

//! What surrounds the board in play: the name, the score, a line of advice, the goal and the buttons.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Play, advice_line::AdviceLine, hints, meter::Meter, move_buttons::move_buttons, moves, pause,
    stuck::Stuck, walk_plan, win_panel::WinPanel,
};
use crate::{
    game::{
        messages::{LevelOrigin, Phase, Screen, act},
        services::{
            library::Library, links::OpenedLink, preferences::Preferences, records::Records,
            solver::CurrentPar,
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
    profile::ParDisplay,
    words::{brief, count},
};

pub fn plugin(app: &mut App) {
    let systems = (title.pipe(caption::show), describe.pipe(show_screen));
    app.add_systems(Update, systems.run_if(in_state(Screen::Play)).in_set(Phase::Describe));
}

fn describe(
    play: Res<Play>,
    top_bar: PlayTopBar,
    par: CurrentPar,
    inventory: Res<ShownInventory>,
    advice_line: AdviceLine,
    win: WinPanel,
    viewport: ScaffoldSpace,
) -> Widget {
    let ring = key_ring(&play.level.maze, &inventory, par.optional_keys());
    let bottom = bar()
        .with(goal_and_ring(&play.level.maze, ring, &viewport))
        .with(move_buttons(top_bar.preferences.arrow_buttons))
        .with(viewport.button("Undo", act(moves::undo)).enabled(play.attempt.can_undo()))
        .with(viewport.button("Redo", act(moves::redo)).enabled(play.attempt.can_redo()))
        .with(viewport.button("Restart", act(moves::restart)).enabled(play.attempt.moves() > 0))
        .with(viewport.button("Plan", act(walk_plan::plan)))
        .with(viewport.button("Hint", act(hints::go_further).once()));

    let file_error = play.file_error.as_ref().map(|error| {
        let warning =
            text("The file has changed, and can't be read. This is the last good level.").tone(Tone::Bad);
        banner(Tone::Bad).with(warning).with(level_error(error))
    });
    let (under_board, bottom) =
        if play.attempt.is_won() { (None, win.panel()) } else { (Some(advice_line.line()), bottom) };
    let scaffold = Scaffold::new("play", top_bar.widget(&viewport), bottom);
    Scaffold { banner: file_error, under_board, ..scaffold }.build(&viewport)
}

/// The bar above the board, with the level's name and note, the moves and par.
#[derive(SystemParam)]
struct PlayTopBar<'w> {
    play: Res<'w, Play>,
    library: Res<'w, Library>,
    link: Res<'w, OpenedLink>,
    preferences: Res<'w, Preferences>,
    records: Res<'w, Records>,
    par: CurrentPar<'w>,
    meter: Meter<'w>,
}

impl PlayTopBar<'_> {
    fn widget(&self, viewport: &Viewport) -> Widget {
        let Self { play, library, link, preferences, records, par, meter } = self;
        let note = &play.level.details.note;
        let more = note.chars().nth(viewport.pick(size::NOTE)).map(|_| chip("More", act(pause::read_note)));
        let challenge =
            link.challenge(&play.level.id).map(|moves| format!("Challenge: {}", count(moves, "move")));
        let place = challenge.or_else(|| place(play, library, preferences, records, viewport));
        let note = (!note.trim().is_empty()).then(|| small(brief(note, viewport.pick(size::NOTE))));
        // On a phone, the note has the whole width.
        let (name, more, note_line) = if viewport.is_compact() {
            let note_line = note.map(|note| row().with(note.grow()).maybe(more).own_line());
            (compact_name(play, place, viewport), None, note_line)
        } else {
            (wide_name(play, place, viewport).maybe(note), more, None)
        };
        bar()
            .gap(2.5)
            .with(button(if play.is_draft() { "Editor" } else { "Menu" }, act(pause::pause)).no_shrink())
            .with(name)
            .maybe(more)
            .with(figure("Moves", play.attempt.moves().to_string(), Tone::Text))
            .with(par_figure(par.outcome(), play.hides_par(preferences, records)))
            .maybe((preferences.par == ParDisplay::Meter).then(|| meter.widget()))
            .maybe(note_line)
    }
}

/// Says where the level comes from: its pack and number, the editor, the day, or the Endless run.
fn place(
    play: &Play,
    library: &Library,
    preferences: &Preferences,
    records: &Records,
    viewport: &Viewport,
) -> Option<String> {
    match &play.origin {
        LevelOrigin::Library(position) => library
            .pack(&position.pack)
            .map(|pack| format!("{} {}", brief(&pack.name, 24), position.level + 1)),
        LevelOrigin::Draft(_) => Some("Trying the draft".into()),
        LevelOrigin::Daily(day) => Some(format!("Daily {}, {}", day.number(), day.short_name())),
        LevelOrigin::Endless(_) => {
            let run = preferences.run.as_ref()?;
            let score =
                if viewport.is_compact() { format!("{} won", run.wins()) } else { run.words(records) };
            Some(format!("Endless: {score}"))
        }
        LevelOrigin::Standalone => None,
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
    let name = text(play.level.details.title(most)).bold().one_line().announced();
    column().gap(0.0).grow().clip().with(name).maybe((!byline.is_empty()).then(|| small(byline).one_line()))
}

/// The name and the byline in a column, to which the note can be added.
fn wide_name(play: &Play, place: Option<String>, viewport: &Viewport) -> Widget {
    let name = play.level.details.title(viewport.pick(size::NAME));
    let byline = brief(&byline(play, place), viewport.letters_beside_heading(&name));
    let title = row()
        .gap(1.5)
        .clip()
        .node(|node| node.align_items = AlignItems::Baseline)
        .with(heading(name).one_line().no_shrink())
        .with(small(byline).one_line());
    column().gap(0.0).grow().with(title)
}

fn title(
    play: Res<Play>,
    stuck: Res<Stuck>,
    par: CurrentPar,
    preferences: Res<Preferences>,
    records: Res<Records>,
) -> String {
    let moves = count(play.attempt.moves(), "move");
    let par = par.moves().filter(|_| !play.hides_par(&preferences, &records));
    let facts = [
        Some(if play.attempt.is_won() { format!("won in {moves}") } else { moves }),
        (!matches!(*stuck, Stuck::NotTold)).then(|| "stuck".into()),
        par.map(|par| format!("par {par}")),
        records.best(&play.level.id).map(|best| format!("best {}", best.route.len())),
    ];
    caption(&play.level.details, facts)
}

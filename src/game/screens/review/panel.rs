//! The review's screen: the bars around the board, the panel of findings, and the playback controls.

use bevy::prelude::*;

use super::{
    ComparisonJob, Reveal, ReviewState, finished_comparison, lists, navigation, opening, playback,
    selection::{self, ReviewItem, ReviewSelection},
    timeline::{TimelinePlot, timeline},
};
use crate::{
    art::Palette,
    coach::{Audience, Comparison},
    game::{
        messages::{Phase, Screen, StartReview, act, act_with},
        services::clipboard::paste,
        stage::{
            caption::{self, caption},
            widgets::{Scaffold, ScaffoldSpace, Tone, Viewport, Widget, show_screen, theme::*, titled},
        },
    },
    solver::Outcome,
    words::{count, sentence},
};

pub fn plugin(app: &mut App) {
    let systems = (title.pipe(caption::show), describe.pipe(show_screen));
    app.add_systems(Update, systems.run_if(in_state(Screen::Review)).in_set(Phase::Describe));
}

fn describe(
    review: Res<ReviewState>,
    selection: Res<ReviewSelection>,
    plot: Res<TimelinePlot>,
    viewport: ScaffoldSpace,
    job: Res<ComparisonJob>,
) -> Widget {
    let StartReview { level, hides_par, is_pasted, .. } = &review.request;
    let moves = count(review.trail.len(), "move");
    let comparison = finished_comparison(&job);
    let par = comparison.filter(|_| !hides_par).map(|comparison| comparison.par);
    let kind = if *is_pasted { "Pasted route" } else { "Review" };
    let name = level.details.title(viewport.pick(size::NAME_BESIDE_A_SCORE));
    let top = bar()
        .gap(2.0)
        .with(button("Back", act(opening::leave)))
        .with(titled(kind, &name, &viewport))
        .with(text(par.map_or(moves.clone(), |par| format!("{moves} · par {par}"))).bold().one_line());

    let findings = match job.answer() {
        Some(Ok(comparison)) => findings(&review, comparison, selection.item()),
        Some(Err(Outcome::Unsolvable(why))) => {
            text(format!("This level can't be won. {}", sentence(&why.to_string()))).tone(Tone::Bad)
        }
        Some(Err(_)) => text("This level is too large for the solver to review in the time that it has."),
        None => text("Comparing with the optimum…").tone(Tone::Muted),
    };
    let side = side_panel(viewport.pick(size::REVIEW_PANEL))
        .with(scrolling(findings).grow())
        .with(legend(&review, &selection, comparison));
    let plot = row()
        .gap(2.5)
        .with(small("Moves\nlost").one_line().hide_when_compact())
        .with(timeline(&review, &plot, comparison))
        .node(|node| {
            node.padding.right = px(2.0 * UNIT);
            node.padding.left = px(if viewport.is_compact() { 2.0 * UNIT } else { 0.0 });
        });
    let controls = controls(&review, comparison, &viewport);
    let replay = column().gap(0.5).with(plot).with(controls);
    let bottom = bar().with(if viewport.is_compact() { replay } else { replay.grow() });
    let under_board = Some(selection_caption(&selection).height(viewport.pick(size::CLOSEUP_HEIGHT)));
    let right = Some(("Findings", side));
    Scaffold { right, under_board, bottom_sheet: Some("Replay"), ..Scaffold::new("review", top, bottom) }
        .build(&viewport)
}

fn selection_caption(selection: &ReviewSelection) -> Widget {
    let Some(stretch) = &selection.stretch else {
        return row().pad(2.0, 0.0).with(small("Choose a leg or a mistake to see it on its own."));
    };
    let words = column()
        .gap(0.0)
        .grow()
        .with(text(&stretch.headline).bold().hide_when_compact())
        .with(small(&stretch.detail).tone(Tone::Text));
    let whole = toggle("Whole routes", selection.shows_whole_routes, act(selection::toggle_whole_routes));
    row().pad(2.0, 0.0).with(words).with(whole)
}

fn controls(review: &ReviewState, comparison: Option<&Comparison>, viewport: &Viewport) -> Widget {
    let fatal = comparison.and_then(|comparison| review.fatal_made(comparison));
    let label = fatal.map_or("Retry from here".into(), |fatal| format!("Retry before move {}", fatal.number));
    let is_rewound = review.moves_shown < review.trail.len();
    let retry = chip(label, act(opening::retry)).selected(fatal.is_some() || is_rewound);
    let narrow = viewport.is_narrow();
    let play = chip(if review.autoplay.is_some() { "Pause" } else { "Play" }, act(playback::play_or_pause));
    row()
        .gap(0.75)
        .wrap()
        .with(play.hide_shortcut(narrow).width(viewport.pick(size::PLAY_BUTTON)))
        .with(chip("←", act_with(playback::step, -1)).hide_shortcut(true))
        .with(chip("→", act_with(playback::step, 1)).hide_shortcut(true))
        .with(chip("Next mistake", act_with(navigation::step_mistake, 1)))
        .with(small(format!("After {} of {}", review.moves_shown, review.trail.len())).one_line())
        .with(spacer().hide_when_compact())
        .with(chip("Copy", act(opening::copy_route)).hide_shortcut(narrow))
        .with(chip("Paste", paste()).hide_shortcut(narrow))
        .with(retry)
}

fn findings(review: &ReviewState, comparison: &Comparison, selected: Option<ReviewItem>) -> Widget {
    let more = review.next_reveal(comparison).map(|next| match next {
        Reveal::Losses | Reveal::FirstMistake => "Show the first mistake",
        Reveal::Order if comparison.order_loss > 0 => "Show the better order",
        Reveal::Order => "Show every leg",
        Reveal::Route => "Show the optimal route",
    });
    let verdict = match &comparison.fatal {
        Some(_) => pressable(act_with(selection::select, ReviewItem::Fatal))
            .pad(1.25, 1.0)
            .edge(Tone::Bad)
            .with(text(comparison.verdict(false, Audience::Board))),
        None => text(comparison.verdict(false, Audience::Board)),
    };
    column()
        .with(verdict)
        .maybe(more.map(|label| button(label, act(navigation::reveal_more)).primary()))
        .maybe(
            (review.reveal >= Reveal::Order && comparison.order_loss > 0).then(|| lists::orders(comparison)),
        )
        .with(lists::lists(review, comparison, selected))
}

fn legend(review: &ReviewState, selection: &ReviewSelection, comparison: Option<&Comparison>) -> Widget {
    let is_whole = selection.shown().is_none();
    let has_better = selection.shown().is_some_and(|stretch| stretch.better.is_some());
    let has_optimal = is_whole && review.reveal == Reveal::Route;
    let has_losses = is_whole && review.reveal > Reveal::Losses;
    let has_fatal = comparison.is_some_and(|comparison| comparison.fatal.is_some());
    let entries = [
        Some(legend_entry(LegendMark::Line(Palette::OWN), "Your route")),
        has_better.then(|| legend_entry(LegendMark::Dots(Palette::OPTIMAL), "Better")),
        has_optimal.then(|| legend_entry(LegendMark::Dots(Palette::OPTIMAL), "Optimal, and its ghost")),
        has_losses.then(|| legend_entry(LegendMark::Badge(Palette::FAULT, "+2"), "Moves lost here")),
        has_fatal.then(|| legend_entry(LegendMark::Badge(Palette::FAULT, "→"), "Fatal move")),
    ];
    row().wrap().with_all(entries.into_iter().flatten())
}

fn title(review: Res<ReviewState>, job: Res<ComparisonJob>) -> String {
    let finding = finished_comparison(&job).map(|comparison| match &comparison.fatal {
        Some(fatal) => format!("fatal move {}", fatal.number),
        None => format!("{} lost", comparison.lost()),
    });
    caption(&review.request.level.details, [Some("review".into()), finding])
}

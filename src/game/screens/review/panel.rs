//! The review's screen: the board, and under it one sentence and the buttons that lead on.

use bevy::prelude::*;

use super::{
    ComparisonJob, Reveal, ReviewState,
    details::{details, toggle_details},
    finished_comparison, lists, navigation, opening,
    selection::{ReviewItem, ReviewSelection},
    timeline::TimelinePlot,
};
use crate::{
    art::Palette,
    coach::{Audience, Comparison},
    game::{
        messages::{Phase, Screen, SpoilerGuard, StartReview, act, act_with},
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

    let orders = comparison.filter(|comparison| review.reveal >= Reveal::Order && comparison.order_loss > 0);
    let words = column()
        .grow()
        .own_line()
        .min_height(viewport.pick(size::FINDING_HEIGHT))
        .node(|node| node.justify_content = JustifyContent::Center)
        .with(finding(&review, &selection, &job))
        .maybe(comparison.and_then(|comparison| warning_of_help(&review, comparison)))
        .maybe(orders.map(lists::orders));
    // An upright phone has a tab for the details, and so needs no button.
    let has_tab = viewport.is_compact() && !viewport.is_sideways();
    let details_button =
        (!has_tab).then(|| viewport.button("Details", act(toggle_details)).selected(review.shows_details));
    let bottom = bar()
        .with(words)
        .with_all(buttons(&review, selection.item(), comparison, &viewport))
        .maybe(details_button);
    let right = (has_tab || review.shows_details)
        .then(|| ("Details", details(&review, &selection, &plot, comparison, &viewport)));
    let under_board = Some(legend(&review, &selection, comparison));
    Scaffold { right, under_board, starts_folded: true, ..Scaffold::new("review", top, bottom) }
        .build(&viewport)
}

/// What is said of the selected moves, or else of the whole attempt.
fn finding(review: &ReviewState, selection: &ReviewSelection, job: &ComparisonJob) -> Widget {
    match (job.answer(), &selection.stretch) {
        (Some(Ok(_)), Some(stretch)) => text(&stretch.words),
        (Some(Ok(comparison)), None) => text(comparison.verdict(Audience::Board)),
        (Some(Err(Outcome::Unsolvable(why))), _) => {
            text(format!("This level can't be won. {}", sentence(&why.to_string()))).tone(Tone::Bad)
        }
        (Some(Err(_)), _) => text("This level is too large to review."),
        (None, _) => {
            text(format!("Looking at your {}…", count(review.trail.len(), "move"))).tone(Tone::Muted)
        }
    }
}

/// A warning before the first press that gives the answer away, on a level whose wins are recorded.
fn warning_of_help(review: &ReviewState, comparison: &Comparison) -> Option<Widget> {
    let [has_given, would_give] = [review.reveal, review.next_reveal(comparison)?]
        .map(|reveal| ReviewState::gives_answer(reveal, comparison));
    let is_recorded = review.request.spoiler_guard != SpoilerGuard(None);
    (is_recorded && would_give && !has_given)
        .then(|| small("If you see more, your next win is marked “helped”."))
}

/// The main button reveals more. Once there is no more, it is Retry.
fn buttons(
    review: &ReviewState,
    selected: Option<ReviewItem>,
    comparison: Option<&Comparison>,
    viewport: &Viewport,
) -> Vec<Widget> {
    let more = comparison.and_then(|comparison| {
        Some(match review.next_reveal(comparison)? {
            Reveal::Losses | Reveal::FirstMistake => "Show the first mistake",
            Reveal::Order if comparison.order_loss > 0 => "Show the better order",
            Reveal::Order => "Show all mistakes",
            Reveal::Route => "Show the best route",
        })
    });
    let more = more.map(|label| viewport.button(label, act(navigation::reveal_more)).primary());
    let is_mistake_selected = matches!(selected, Some(ReviewItem::Mistake(_)));
    let next = comparison
        .filter(|comparison| {
            review.reveal >= Reveal::Order && comparison.mistakes.len() > usize::from(is_mistake_selected)
        })
        .map(|_| viewport.button("Next mistake", act_with(navigation::step_mistake, 1)));
    let fatal = comparison.and_then(|comparison| review.fatal_made(comparison));
    let label = fatal.map_or("Retry from here".into(), |fatal| format!("Retry before move {}", fatal.number));
    let retry = viewport.button(&label, act(opening::retry));
    let retry = if more.is_none() && comparison.is_some() { retry.primary() } else { retry };
    // On a phone only two buttons fit on a line. The third goes above them, so that those two keep their places.
    let next = if more.is_some() { next.map(Widget::own_line) } else { next };
    [next, more, Some(retry)].into_iter().flatten().collect()
}

fn legend(review: &ReviewState, selection: &ReviewSelection, comparison: Option<&Comparison>) -> Widget {
    let is_whole = selection.shown().is_none();
    let has_better = selection.shown().is_some_and(|stretch| stretch.better.is_some());
    let has_optimal = is_whole && review.reveal == Reveal::Route;
    let has_losses = is_whole && comparison.is_some_and(|comparison| !review.mistakes(comparison).is_empty());
    let has_fatal = comparison.is_some_and(|comparison| comparison.fatal.is_some());
    let entries = [
        Some(legend_entry(LegendMark::Line(Palette::OWN), "Your route")),
        has_better.then(|| legend_entry(LegendMark::Dots(Palette::OPTIMAL), "Better")),
        has_optimal.then(|| legend_entry(LegendMark::Dots(Palette::OPTIMAL), "Best route")),
        has_losses.then(|| legend_entry(LegendMark::Badge(Palette::FAULT, "+"), "Moves lost here")),
        has_fatal.then(|| legend_entry(LegendMark::Badge(Palette::FAULT, "→"), "Stuck after this")),
    ];
    row().wrap().min_height(size::LEGEND_HEIGHT).with_all(entries.into_iter().flatten())
}

fn title(review: Res<ReviewState>, job: Res<ComparisonJob>) -> String {
    let finding = finished_comparison(&job).map(|comparison| match &comparison.fatal {
        Some(fatal) => format!("stuck after move {}", fatal.number),
        None => format!("{} lost", comparison.lost()),
    });
    caption(&review.request.level.details, [Some("review".into()), finding])
}

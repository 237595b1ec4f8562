//! The review's words and buttons.

use bevy::prelude::*;

use super::{
    Closeup, Reveal, ReviewSelection, Reviewing, answer, closeup, lists,
    timeline::{Plot, timeline},
};
use crate::{
    art::Palette,
    coach::Comparison,
    game::{
        messages::{Phase, Screen, StartReview, act, act_with},
        services::{clipboard::paste, jobs::JobSlot},
        stage::{
            caption::{self, caption},
            widgets::{Scaffold, ScaffoldSpace, Tone, Viewport, Widget, show_screen, theme::*, titled},
        },
    },
    jobs::Compare,
    solver::Outcome,
    words::{count, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        title.pipe(caption::show).run_if(in_state(Screen::Review)).in_set(Phase::Describe),
    );
    app.add_systems(
        Update,
        describe.pipe(show_screen).run_if(in_state(Screen::Review)).in_set(Phase::Describe),
    );
}

fn describe(
    (reviewing, closeup, plot): (Res<Reviewing>, Res<Closeup>, Res<Plot>),
    viewport: ScaffoldSpace,
    comparison: Res<JobSlot<Compare>>,
) -> Widget {
    let StartReview { level, hides_par, is_pasted, .. } = &reviewing.subject;
    let moves = count(reviewing.trail.len(), "move");
    let par = answer(&comparison).filter(|_| !hides_par).map(|comparison| comparison.par);
    let kind = if *is_pasted { "Pasted route" } else { "Review" };
    let name = level.details.title(viewport.pick(size::NAME_BESIDE_A_SCORE));
    let top = bar()
        .gap(2.0)
        .with(button("Back", act(super::leave)))
        .with(titled(kind, &name, &viewport))
        .with(text(par.map_or(moves.clone(), |par| format!("{moves} · par {par}"))).bold().one_line());

    let findings = match comparison.answer() {
        Some(Ok(review)) => findings(&reviewing, review, closeup.choice()),
        Some(Err(Outcome::Unsolvable(why))) => {
            text(format!("This level can't be won. {}", sentence(&why.to_string()))).tone(Tone::Bad)
        }
        Some(Err(_)) => text("This level is too large for the solver to review in the time that it has."),
        None => text("Comparing with the optimum…").tone(Tone::Muted),
    };
    let side = side_panel(viewport.pick(size::REVIEW_PANEL)).with(scrolling(findings).grow()).with(legend(
        &reviewing,
        &closeup,
        answer(&comparison),
    ));
    let plot = row()
        .gap(2.5)
        .with(small("Moves\nlost").one_line().spare())
        .with(timeline(&reviewing, &plot, answer(&comparison)))
        .node(|node| {
            node.padding.right = px(2.0 * UNIT);
            node.padding.left = px(if viewport.is_compact() { 2.0 * UNIT } else { 0.0 });
        });
    let controls = controls(&reviewing, answer(&comparison), &viewport);
    let replay = column().gap(0.5).with(plot).with(controls);
    let bottom = bar().with(if viewport.is_compact() { replay } else { replay.grow() });
    let under_board = Some(caption_of(&closeup).height(viewport.pick(size::CLOSEUP_HEIGHT)));
    let right = Some(("Findings", side));
    Scaffold { right, under_board, bottom_sheet: Some("Replay"), ..Scaffold::new("review", top, bottom) }
        .build(&viewport)
}

fn caption_of(closeup: &Closeup) -> Widget {
    let Some(stretch) = &closeup.stretch else {
        return row().pad(2.0, 0.0).with(small("Choose a leg or a mistake to see it on its own."));
    };
    let words = column()
        .gap(0.0)
        .grow()
        .with(text(&stretch.headline).bold().spare())
        .with(small(&stretch.detail).tone(Tone::Text));
    row().pad(2.0, 0.0).with(words).with(toggle("Whole routes", closeup.is_off, act(closeup::switch)))
}

fn controls(reviewing: &Reviewing, comparison: Option<&Comparison>, viewport: &Viewport) -> Widget {
    let retry = match comparison.and_then(|comparison| reviewing.fatal_made(comparison)) {
        Some(fatal) => chip(format!("Retry before move {}", fatal.number), act(super::retry)).selected(true),
        None => chip("Retry from here", act(super::retry)).selected(reviewing.at < reviewing.trail.len()),
    };
    let narrow = viewport.is_narrow();
    let play = chip(if reviewing.playing.is_some() { "Pause" } else { "Play" }, act(super::play_or_pause));
    row()
        .gap(0.75)
        .wrap()
        .with(play.terse(narrow).width(viewport.pick(size::PLAY_BUTTON)))
        .with(chip("←", act_with(super::step, -1)).terse(true))
        .with(chip("→", act_with(super::step, 1)).terse(true))
        .with(chip("Next mistake", act_with(super::step_mistake, 1)))
        .with(small(format!("After {} of {}", reviewing.at, reviewing.trail.len())).one_line())
        .with(spacer().spare())
        .with(chip("Copy", act(super::copy_route)).terse(narrow))
        .with(chip("Paste", paste()).terse(narrow))
        .with(retry)
}

fn findings(reviewing: &Reviewing, review: &Comparison, chosen: Option<ReviewSelection>) -> Widget {
    let more = reviewing.next_reveal(review).map(|next| match next {
        Reveal::Losses | Reveal::FirstMistake => "Show the first mistake",
        Reveal::Order if review.order_loss > 0 => "Show the better order",
        Reveal::Order => "Show every leg",
        Reveal::Route => "Show the optimal route",
    });
    let verdict = match &review.fatal {
        Some(_) => pressable(act_with(closeup::choose, ReviewSelection::Fatal))
            .pad(1.25, 1.0)
            .edge(Tone::Bad)
            .with(text(review.verdict(false))),
        None => text(review.verdict(false)),
    };
    column()
        .with(verdict)
        .maybe(more.map(|label| button(label, act(super::reveal_more)).primary()))
        .maybe((reviewing.reveal >= Reveal::Order && review.order_loss > 0).then(|| lists::orders(review)))
        .with(lists::lists(reviewing, review, chosen))
}

fn legend(reviewing: &Reviewing, closeup: &Closeup, comparison: Option<&Comparison>) -> Widget {
    let is_whole = closeup.shown().is_none();
    let entries = [
        (true, LegendMark::Line(Palette::OWN), "Your route"),
        (
            closeup.shown().is_some_and(|stretch| stretch.better.is_some()),
            LegendMark::Dots(Palette::OPTIMAL),
            "Better",
        ),
        (
            is_whole && reviewing.reveal == Reveal::Route,
            LegendMark::Dots(Palette::OPTIMAL),
            "Optimal, and its ghost",
        ),
        (
            is_whole && reviewing.reveal > Reveal::Losses,
            LegendMark::Badge(Palette::FAULT, "+2"),
            "Moves lost here",
        ),
        (
            comparison.is_some_and(|comparison| comparison.fatal.is_some()),
            LegendMark::Badge(Palette::FAULT, "→"),
            "Fatal move",
        ),
    ];
    row().wrap().with_all(
        entries.into_iter().filter(|entry| entry.0).map(|(_, mark, meaning)| legend_entry(mark, meaning)),
    )
}

fn title(reviewing: Res<Reviewing>, comparison: Res<JobSlot<Compare>>) -> String {
    let finding = answer(&comparison).map(|review| match &review.fatal {
        Some(fatal) => format!("fatal move {}", fatal.number),
        None => format!("{} lost", review.lost()),
    });
    caption(&reviewing.subject.level.details, [Some("review".into()), finding])
}

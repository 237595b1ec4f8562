//! The review's words and buttons.

use bevy::prelude::*;

use super::{Reveal, Reviewing, answer, timeline::timeline};
use crate::{
    art::Palette,
    coach::Comparison,
    game::{
        messages::{Phase, Screen, StartReview, act, act_with},
        services::{clipboard::paste, jobs::Asked},
        stage::{
            caption::{self, caption},
            widgets::{Scaffold, Tone, Viewport, Widget, show_screen, theme::*},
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

fn describe(reviewing: Res<Reviewing>, viewport: Res<Viewport>, comparison: Res<Asked<Compare>>) -> Widget {
    let StartReview { level, hides_par, is_pasted, .. } = &reviewing.subject;
    let moves = count(reviewing.trail.len(), "move");
    let par = answer(&comparison).filter(|_| !hides_par).map(|comparison| comparison.par);
    let kind = if *is_pasted { "Pasted route" } else { "Review" };
    let name = level.details.title(viewport.pick(size::NAME_BESIDE_A_SCORE));
    let top = bar()
        .gap(2.0)
        .with(button("Back", act(super::leave)))
        .with(row().grow().clip().with(heading(format!("{kind}: {name}")).one_line()))
        .with(text(par.map_or(moves.clone(), |par| format!("{moves} · par {par}"))).bold().one_line());

    let findings = match comparison.answer() {
        Some(Ok(review)) => findings(&reviewing, review),
        Some(Err(Outcome::Unsolvable(why))) => {
            text(format!("This level can't be won. {}", sentence(&why.to_string()))).tone(Tone::Bad)
        }
        Some(Err(_)) => text("This level is too large for the solver to review in the time that it has."),
        None => text("Comparing with the optimum…").tone(Tone::Muted),
    };
    let side = side_panel(viewport.pick(size::REVIEW_PANEL))
        .with(scrolling(findings).grow())
        .with(legend(&reviewing, answer(&comparison)));
    let plot = row()
        .gap(2.5)
        .with(small("Moves\nlost").one_line())
        .with(timeline(&reviewing, answer(&comparison)))
        .node(|node| node.padding.right = px(2.0 * UNIT));
    let controls = controls(&reviewing, answer(&comparison), &viewport);
    let bottom = bar().with(column().gap(0.5).grow().with(plot).with(controls));
    Scaffold { right: Some(side), ..Scaffold::new("review", top, bottom) }.build()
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
        .with(play.terse(narrow).width(viewport.pick(size::PLAY_BUTTON)))
        .with(chip("←", act_with(super::step, -1)).terse(true))
        .with(chip("→", act_with(super::step, 1)).terse(true))
        .with(chip("Next mistake", act_with(super::step_mistake, 1)))
        .with(small(format!("After {} of {}", reviewing.at, reviewing.trail.len())).one_line())
        .with(spacer())
        .with(chip("Copy", act(super::copy_route)).terse(narrow))
        .with(chip("Paste", paste()).terse(narrow))
        .with(retry)
}

fn findings(reviewing: &Reviewing, review: &Comparison) -> Widget {
    let name_keys = reviewing.reveal >= Reveal::Order;
    let loss = |label: &str, lost: usize| {
        card().grow().gap(0.0).with(small(label)).with(
            heading(if lost == 0 { "0".into() } else { format!("+{lost}") }).tone(if lost == 0 {
                Tone::Good
            } else {
                Tone::Bad
            }),
        )
    };
    let more = reviewing.next_reveal(review).map(|next| match next {
        Reveal::Losses | Reveal::FirstMistake => "Show the first mistake",
        Reveal::Order if review.order_loss > 0 => "Show the better order",
        Reveal::Order => "Show every mistake",
        Reveal::Route => "Show the optimal route",
    });
    // Of many mistakes, those around the present moment are listed.
    let shown = reviewing.mistakes(review);
    let current = reviewing.current(review);
    let first = if shown.len() > 8 {
        shown.partition_point(|mistake| mistake.moves.end <= reviewing.at).min(shown.len() - 8)
    } else {
        0
    };
    let listed = &shown[first..shown.len().min(first + 8)];
    let others = review.others_lost(listed).filter(|_| !listed.is_empty());
    let mistakes = listed.iter().map(|mistake| {
        pressable(act_with(super::go_to, mistake.moves.start))
            .pad(1.25, 0.75)
            .selected(current == Some(mistake))
            .with(small(mistake.words(name_keys)).tone(Tone::Text))
    });
    let order = if reviewing.subject.level.maze.tokens().is_empty() { "Key order" } else { "Order" };
    let verdict = match &review.fatal {
        Some(fatal) => pressable(act_with(super::go_to, fatal.number - 1))
            .pad(1.25, 1.0)
            .edge(Tone::Bad)
            .with(text(review.verdict(name_keys))),
        None => text(review.verdict(name_keys)),
    };
    column()
        .with(row().with(loss(order, review.order_loss)).with(loss("Walking", review.walking_loss)))
        .with(verdict)
        .maybe(more.map(|label| button(label, act(super::reveal_more)).primary()))
        .with_all(mistakes)
        .with_all(others.map(small))
}

fn legend(reviewing: &Reviewing, comparison: Option<&Comparison>) -> Widget {
    let fatal = comparison.and_then(|comparison| comparison.fatal.as_ref());
    row()
        .wrap()
        .with(legend_entry(Mark::Line(Palette::OWN), "Your route"))
        .maybe(fatal.map(|_| legend_entry(Mark::Badge(Palette::FAULT, "→"), "Fatal move")))
        .maybe(
            (reviewing.reveal == Reveal::Route)
                .then(|| legend_entry(Mark::Dots(Palette::OPTIMAL), "Optimal, and its ghost")),
        )
        .maybe(
            (reviewing.reveal > Reveal::Losses)
                .then(|| legend_entry(Mark::Badge(Palette::FAULT, "+2"), "Moves lost here")),
        )
}

fn title(reviewing: Res<Reviewing>, comparison: Res<Asked<Compare>>) -> String {
    let finding = answer(&comparison).map(|review| match &review.fatal {
        Some(fatal) => format!("fatal move {}", fatal.number),
        None => format!("{} lost", review.lost()),
    });
    caption(&reviewing.subject.level.details, [Some("review".into()), finding])
}

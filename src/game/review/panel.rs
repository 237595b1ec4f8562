//! The review's words and buttons.

use bevy::prelude::*;

use super::{Reveal, ReviewAction, Reviewed, Reviewing, answer, timeline::timeline};
use crate::{
    art::Palette,
    coach::Review,
    game::{
        Step,
        caption::{self, caption},
        input::Action,
        play::Play,
        saving::{Preferences, Profile},
        screens::Screen,
        solver::Solver,
        ui::{self, Room, Tone, Widget, theme::*},
    },
    solver::Outcome,
    words::{count, sentence},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        title.pipe(caption::show).run_if(in_state(Screen::Review)).in_set(Step::Describe),
    );
    app.add_systems(
        Update,
        describe.pipe(ui::show_screen).run_if(in_state(Screen::Review)).in_set(Step::Describe),
    );
}

fn describe(
    (play, reviewing, room): (Res<Play>, Res<Reviewing>, Res<Room>),
    (preferences, profile): (Res<Preferences>, Res<Profile>),
    solver: Res<Solver<Reviewed>>,
) -> Widget {
    let (review, moves, narrow) = (answer(&solver), reviewing.route.len(), room.is_narrow());
    let act = |label: &str, action: ReviewAction| chip(label, Action::Review(action));
    let score = review
        .filter(|_| !play.hides_par(&preferences, &profile))
        .map_or(count(moves, "move"), |review| format!("{} · par {}", count(moves, "move"), review.par));
    let kind = if reviewing.pasted { "Pasted route" } else { "Review" };
    let top = bar()
        .gap(2.0)
        .with(button("Back", Action::Review(ReviewAction::Leave)))
        .with(row().grow().clip().with(
            heading(format!("{kind}: {}", play.level.details.title(if narrow { 20 } else { 44 }))).one_line(),
        ))
        .with(text(score).bold().one_line());

    let findings = match solver.answer() {
        Some(Ok(review)) => findings(&reviewing, review),
        Some(Err(Outcome::Unsolvable(why))) => {
            text(format!("This level can't be won. {}", sentence(&why.to_string()))).tone(Tone::Bad)
        }
        Some(Err(_)) => text("This level is too large for the solver to review in the time that it has."),
        None => text("Comparing with the optimum…").tone(Tone::Muted),
    };
    let side = side_panel(if narrow { 270.0 } else { 340.0 })
        .with(scrolling(findings).grow())
        .with(legend(&reviewing));

    let controls = row()
        .gap(0.75)
        .with(
            act(if reviewing.playing.is_some() { "Pause" } else { "Play" }, ReviewAction::Play)
                .terse(narrow)
                .width(if narrow { 56.0 } else { 104.0 }),
        )
        .with(act("←", ReviewAction::Step(-1)).terse(true))
        .with(act("→", ReviewAction::Step(1)).terse(true))
        .with(act("Next mistake", ReviewAction::Mistake(1)))
        .with(small(format!("After {} of {moves}", reviewing.at)).one_line())
        .with(spacer())
        .with(act("Copy", ReviewAction::Copy).terse(narrow))
        .with(chip("Paste", Action::Paste).terse(narrow))
        .with(act("Retry from here", ReviewAction::Retry).selected(reviewing.at < moves));
    let plot = row()
        .gap(2.5)
        .with(small("Moves\nlost").one_line())
        .with(timeline(&play.level.maze, &reviewing, review))
        .node(|node| node.padding.right = px(2.0 * UNIT));
    screen("review")
        .with(top)
        .with(middle().with(board()).with(side))
        .with(bar().with(column().gap(0.5).grow().with(plot).with(controls)))
}

fn findings(reviewing: &Reviewing, review: &Review) -> Widget {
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
    let (shown, current) = (reviewing.mistakes(review), reviewing.current(review));
    let first = if shown.len() > 8 {
        shown.partition_point(|mistake| mistake.moves.end <= reviewing.at).min(shown.len() - 8)
    } else {
        0
    };
    let listed = &shown[first..shown.len().min(first + 8)];
    let others = crate::coach::others_lost(review, listed).filter(|_| !listed.is_empty());
    let mistakes = listed.iter().map(|mistake| {
        let go =
            Action::Review(ReviewAction::Scrub(mistake.moves.start as f32 / reviewing.route.len() as f32));
        pressable(go)
            .pad(1.25, 0.75)
            .selected(current == Some(mistake))
            .with(small(mistake.words(name_keys)).tone(Tone::Text))
    });
    column()
        .with(row().with(loss("Key order", review.order_loss)).with(loss("Walking", review.walking_loss)))
        .with(text(review.verdict(name_keys)))
        .maybe(more.map(|label| button(label, Action::Review(ReviewAction::Reveal)).primary()))
        .with_all(mistakes)
        .with_all(others.map(small))
}

fn legend(reviewing: &Reviewing) -> Widget {
    let sample = |mark: Widget, meaning: &str| {
        row()
            .gap(0.75)
            .with(row().centred().gap(0.25).width(32.0).height(16.0).round(4.0).fill(Tone::Plain).with(mark))
            .with(small(meaning).one_line())
    };
    let dots = row().gap(0.25).with_all(
        (0..4).map(|_| block().width(5.0).height(5.0).round(3.0).fill(Tone::Exact(Palette::OPTIMAL))),
    );
    row()
        .wrap()
        .with(sample(block().width(26.0).height(3.0).fill(Tone::Exact(Palette::OWN)), "Your route"))
        .maybe((reviewing.reveal == Reveal::Route).then(|| sample(dots, "Optimal, and its ghost")))
        .maybe((reviewing.reveal > Reveal::Losses).then(|| {
            sample(
                row()
                    .centred()
                    .width(28.0)
                    .height(14.0)
                    .round(7.0)
                    .fill(Tone::Exact(Palette::FAULT))
                    .with(small("+2").tone(Tone::Plain).one_line()),
                "Moves lost here",
            )
        }))
}

fn title(play: Res<Play>, solver: Res<Solver<Reviewed>>) -> String {
    caption(
        &play.level.details,
        [Some("review".into()), answer(&solver).map(|review| format!("{} lost", review.lost()))],
    )
}

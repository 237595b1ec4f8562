//! The two orders, the table of legs and the list of mistakes.

use bevy::prelude::*;

use super::{Reveal, ReviewSelection, Reviewing, closeup::choose};
use crate::{
    coach::{Comparison, Stop, WalkedLeg},
    game::{
        messages::act_with,
        stage::widgets::{Tone, Widget, stop_chip, theme::*},
    },
    maze::Tile,
};

/// Of more mistakes, those around the moment shown are listed.
const MOST_MISTAKES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum ReviewList {
    Legs,
    Mistakes,
}

fn turn_to(In(list): In<ReviewList>, mut reviewing: ResMut<Reviewing>) {
    reviewing.list = list;
}

pub(super) fn orders(comparison: &Comparison) -> Widget {
    let rows = ["Yours", "Better"].into_iter().zip(comparison.orders()).zip([Tone::Bad, Tone::Good]);
    column().gap(0.5).with_all(rows.map(|((name, stops), tone)| {
        let chips = stops.into_iter().map(|(stop, differs)| {
            let mark = block().height(size::PLAYHEAD).fill(if differs { tone } else { Tone::Clear });
            column().gap(0.25).with(stop_chip(stop.tile)).with(mark)
        });
        row()
            .node(|node| node.align_items = AlignItems::Start)
            .with(row().width(size::ORDER_LABEL).height(size::STOP_CHIP).with(small(name).one_line()))
            .with(row().gap(0.5).wrap().grow().with_all(chips))
    }))
}

pub(super) fn lists(
    reviewing: &Reviewing,
    comparison: &Comparison,
    chosen: Option<ReviewSelection>,
) -> Widget {
    let tab = |name: &str, list: ReviewList| {
        chip(name, act_with(turn_to, list))
            .terse(true)
            .centred()
            .grow()
            .height(size::SMALL_CHIP)
            .selected(reviewing.list == list)
    };
    let tabs = (!reviewing.mistakes(comparison).is_empty()).then(|| {
        row().gap(0.5).with(tab("Legs", ReviewList::Legs)).with(tab("Mistakes", ReviewList::Mistakes))
    });
    let list = match reviewing.list {
        ReviewList::Mistakes if tabs.is_some() => mistakes(reviewing, comparison, chosen),
        ReviewList::Legs | ReviewList::Mistakes => legs(reviewing, comparison, chosen),
    };
    column().gap(0.75).maybe(tabs).with(list)
}

fn legs(reviewing: &Reviewing, comparison: &Comparison, chosen: Option<ReviewSelection>) -> Widget {
    let header = row()
        .gap(0.0)
        .pad(0.75, 0.0)
        .with(small("Leg").grow())
        .with_all(cells(["Yours", "Shortest", "Choice"].map(small)));
    let rows = comparison.legs.iter().enumerate().map(|(index, leg)| {
        pressable(act_with(choose, ReviewSelection::Leg(index)))
            .gap(0.0)
            .pad(0.75, 0.0)
            .height(size::TABLE_ROW)
            .selected(chosen == Some(ReviewSelection::Leg(index)))
            .with(ends(leg))
            .with_all(cells(figures(leg, reviewing.tells_of(leg, comparison))))
    });
    column().gap(0.25).maybe((!comparison.legs.is_empty()).then_some(header)).with_all(rows)
}

fn cells(figures: [Widget; 3]) -> [Widget; 3] {
    let [moves, shortest, choice] = figures.map(table_cell);
    [moves.width(size::NARROW_TABLE_CELL), shortest.width(size::WIDE_TABLE_CELL), choice]
}

fn ends(leg: &WalkedLeg) -> Widget {
    let chip = |stop: Stop| stop_chip(stop.tile);
    row()
        .gap(0.25)
        .grow()
        .with(leg.from.map_or_else(|| stop_chip(Tile::Start), chip))
        .with(small("→"))
        .with(leg.to.map_or_else(|| small("…"), chip))
}

fn figures(leg: &WalkedLeg, is_told: bool) -> [Widget; 3] {
    let moves = small(leg.moves.len().to_string()).tone(if is_told && leg.walking_loss > 0 {
        Tone::Bad
    } else {
        Tone::Text
    });
    match (leg.shortest, leg.order_loss) {
        (None, _) => [moves, small("–"), small("–")],
        (Some(_), _) if !is_told => [moves, small("?"), small("?")],
        (Some(shortest), 0) => [moves, small(shortest.to_string()).tone(Tone::Text), small("0")],
        (Some(shortest), lost) => [
            moves,
            small(shortest.to_string()).tone(Tone::Text),
            small(format!("+{lost}")).tone(Tone::Bad).bold(),
        ],
    }
}

fn mistakes(reviewing: &Reviewing, comparison: &Comparison, chosen: Option<ReviewSelection>) -> Widget {
    let shown = reviewing.mistakes(comparison);
    let present = match chosen {
        Some(ReviewSelection::Mistake(index)) => index,
        _ => reviewing.mistakes_made(comparison),
    };
    let first = present.min(shown.len() - 1) / MOST_MISTAKES * MOST_MISTAKES;
    let listed = &shown[first..shown.len().min(first + MOST_MISTAKES)];
    let rows = (first..).zip(listed).map(|(index, mistake)| {
        pressable(act_with(choose, ReviewSelection::Mistake(index)))
            .pad(1.25, 0.5)
            .selected(chosen == Some(ReviewSelection::Mistake(index)))
            .with(small(mistake.words(reviewing.reveal >= Reveal::Order)).tone(Tone::Text))
    });
    column().gap(0.5).with_all(rows).with_all(comparison.others_lost(listed).map(small))
}

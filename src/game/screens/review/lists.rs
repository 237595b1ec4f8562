//! The review's lists: the player's order of stops (keys, coins, tolls and the win) beside the better order, the table
//! of legs (the walks from one stop to the next), and the mistakes.

use bevy::prelude::*;

use super::{
    Reveal, ReviewList, ReviewState,
    selection::{ReviewItem, select},
};
use crate::{
    coach::{Comparison, Stop, WalkedLeg},
    game::{
        messages::act_with,
        stage::widgets::{Tone, Widget, stop_chip, theme::*},
    },
    maze::Tile,
};

/// The mistakes are listed in pages of this many.
const MOST_MISTAKES: usize = 6;

fn switch_tab(In(list): In<ReviewList>, mut review: ResMut<ReviewState>) {
    review.list = list;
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

pub(super) fn lists(review: &ReviewState, comparison: &Comparison, selected: Option<ReviewItem>) -> Widget {
    let tab = |name: &str, list: ReviewList| {
        chip(name, act_with(switch_tab, list))
            .hide_shortcut(true)
            .centred()
            .grow()
            .height(size::SMALL_CHIP)
            .selected(review.list == list)
    };
    let tabs = (!review.mistakes(comparison).is_empty()).then(|| {
        row().gap(0.5).with(tab("Legs", ReviewList::Legs)).with(tab("Mistakes", ReviewList::Mistakes))
    });
    let list = match review.list {
        ReviewList::Mistakes if tabs.is_some() => mistakes(review, comparison, selected),
        ReviewList::Legs | ReviewList::Mistakes => legs(review, comparison, selected),
    };
    column().gap(0.75).maybe(tabs).with(list)
}

fn legs(review: &ReviewState, comparison: &Comparison, selected: Option<ReviewItem>) -> Widget {
    let header = row()
        .gap(0.0)
        .pad(0.75, 0.0)
        .with(small("Leg").grow())
        .with_all(cells(["Yours", "Shortest", "Choice"].map(small)));
    let rows = comparison.legs.iter().enumerate().map(|(index, leg)| {
        pressable(act_with(select, ReviewItem::Leg(index)))
            .gap(0.0)
            .pad(0.75, 0.0)
            .height(size::TABLE_ROW)
            .selected(selected == Some(ReviewItem::Leg(index)))
            .with(leg_ends(leg))
            .with_all(cells(figures(leg, review.shows_losses_of(leg, comparison))))
    });
    column().gap(0.25).maybe((!comparison.legs.is_empty()).then_some(header)).with_all(rows)
}

fn cells(figures: [Widget; 3]) -> [Widget; 3] {
    let [moves, shortest, choice] = figures.map(table_cell);
    [moves.width(size::NARROW_TABLE_CELL), shortest.width(size::WIDE_TABLE_CELL), choice]
}

fn leg_ends(leg: &WalkedLeg) -> Widget {
    let chip = |stop: Stop| stop_chip(stop.tile);
    row()
        .gap(0.25)
        .grow()
        .with(leg.from.map_or_else(|| stop_chip(Tile::Start), chip))
        .with(small("→"))
        .with(leg.to.map_or_else(|| small("…"), chip))
}

fn figures(leg: &WalkedLeg, shows_losses: bool) -> [Widget; 3] {
    let tone = if shows_losses && leg.walking_loss > 0 { Tone::Bad } else { Tone::Text };
    let moves = small(leg.moves.len().to_string()).tone(tone);
    let choice = match leg.order_loss {
        0 => small("0"),
        lost => small(format!("+{lost}")).tone(Tone::Bad).bold(),
    };
    match leg.shortest {
        None => [moves, small("–"), small("–")],
        Some(_) if !shows_losses => [moves, small("?"), small("?")],
        Some(shortest) => [moves, small(shortest.to_string()).tone(Tone::Text), choice],
    }
}

fn mistakes(review: &ReviewState, comparison: &Comparison, selected: Option<ReviewItem>) -> Widget {
    let shown = review.mistakes(comparison);
    let current = match selected {
        Some(ReviewItem::Mistake(index)) => index,
        _ => review.mistakes_made(comparison),
    };
    let first = current.min(shown.len() - 1) / MOST_MISTAKES * MOST_MISTAKES;
    let listed = &shown[first..shown.len().min(first + MOST_MISTAKES)];
    let rows = (first..).zip(listed).map(|(index, mistake)| {
        pressable(act_with(select, ReviewItem::Mistake(index)))
            .pad(1.25, 0.5)
            .selected(selected == Some(ReviewItem::Mistake(index)))
            .with(small(mistake.words(review.reveal >= Reveal::Order)).tone(Tone::Text))
    });
    column().gap(0.5).with_all(rows).with_all(comparison.other_losses_words(listed).map(small))
}

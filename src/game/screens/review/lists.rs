//! The review's lists: the player's order of stops (keys, coins, tolls and the win) beside the better order, and the
//! table of legs (the walks from one stop to the next).

use bevy::prelude::*;

use super::selection::{ReviewItem, select};
use crate::{
    coach::{Comparison, Stop, WalkedLeg},
    game::{
        messages::act_with,
        stage::widgets::{Tone, Widget, stop_chip, theme::*},
    },
    maze::Tile,
};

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

pub(super) fn legs(comparison: &Comparison, selected: Option<ReviewItem>) -> Widget {
    let header = row()
        .gap(0.0)
        .pad(0.75, 0.0)
        .with(small("Way").grow())
        .with_all(cells(["Yours", "Shortest", "Lost"].map(small)));
    let rows = comparison.legs.iter().enumerate().map(|(index, leg)| {
        pressable(act_with(select, ReviewItem::Leg(index)))
            .gap(0.0)
            .pad(0.75, 0.0)
            .height(size::TABLE_ROW)
            .selected(selected == Some(ReviewItem::Leg(index)))
            .with(leg_ends(leg))
            .with_all(cells(figures(leg)))
    });
    let why = (comparison.order_loss > 0)
        .then(|| small("Even the shortest way loses moves, if it goes to the wrong place first."));
    column().gap(0.25).maybe((!comparison.legs.is_empty()).then_some(header)).with_all(rows).maybe(why)
}

fn cells(figures: [Widget; 3]) -> [Widget; 3] {
    let [moves, shortest, lost] = figures.map(table_cell);
    [
        moves.width(size::NARROW_TABLE_CELL),
        shortest.width(size::WIDE_TABLE_CELL),
        lost.width(size::NARROW_TABLE_CELL),
    ]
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

/// The moves made, the fewest to the same stop, and the moves lost, by the choice of that stop and on the way there.
fn figures(leg: &WalkedLeg) -> [Widget; 3] {
    let shortest = leg.shortest.map_or("–".into(), |shortest| shortest.to_string());
    let lost = match leg.order_loss + leg.walking_loss {
        0 => small("0"),
        lost => small(lost.to_string()).tone(Tone::Bad).bold(),
    };
    [small(leg.moves.len().to_string()).tone(Tone::Text), small(shortest).tone(Tone::Text), lost]
}

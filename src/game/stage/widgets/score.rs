//! Widgets for an attempt or a plan: its title, its figures, and its stops (each a key, coin, toll or win).

use super::{Tone, Viewport, Widget, theme::*};
use crate::{
    art::{Palette, Piece, key_colour},
    maze::Tile,
    solver::Outcome,
};
use bevy::prelude::*;

/// The title in a top bar, such as "Plan: Owl". On a phone the title takes two lines.
pub fn titled(what: &str, name: &str, viewport: &Viewport) -> Widget {
    if viewport.is_compact() {
        column().gap(0.0).grow().clip().with(text(what).bold().one_line()).with(small(name).one_line())
    } else {
        row().grow().clip().with(heading(format!("{what}: {name}")).one_line())
    }
}

/// A large number under a small label.
pub fn figure(label: &str, value: String, tone: Tone) -> Widget {
    column()
        .labelled(format!("{label}: {value}"))
        .gap(0.0)
        .centred()
        .node(|node| node.min_width = px(size::FIGURE_WIDTH))
        .with(small(label).one_line())
        .with(heading(value).tone(tone).one_line())
}

pub fn par_figure(outcome: Option<&Outcome>, hidden: bool) -> Widget {
    let (value, tone) = match outcome {
        None => ("…".into(), Tone::Muted),
        Some(Outcome::Unsolvable(_)) => ("none".into(), Tone::Bad),
        Some(_) if hidden => ("?".into(), Tone::Muted),
        Some(Outcome::Solved(route)) => (route.len().to_string(), Tone::Accent),
        Some(Outcome::Undecided { lower_bound, .. }) => (format!("≥ {lower_bound}"), Tone::Muted),
    };
    figure("Par", value, tone)
}

/// The tile of a stop, small enough for a table. A key is shown as its letter on its colour, since the letter could not
/// be read on so small a picture.
pub fn stop_chip(tile: Tile) -> Widget {
    let chip = block().labelled(tile.name()).centred().square(size::STOP_CHIP).round(size::SMALL_RADIUS);
    match tile {
        Tile::Key(key) => {
            let letter = small(key.to_string()).tone(Tone::Exact(key_colour(key).ink())).bold().one_line();
            chip.fill(Tone::Exact(key_colour(key))).with(letter)
        }
        _ => chip
            .fill(Tone::Exact(Palette::CALM.floor))
            .with(icon(Piece::of(tile), size::STOP_CHIP - size::STRONG_EDGE)),
    }
}

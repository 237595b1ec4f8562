//! Widgets about the kinds of tile: a legend with their rules, and toggles to choose among them.

use super::{Tone, Widget, theme::*};
use crate::{
    game::messages::Action,
    maze::{Direction, Key, Kind, Kinds, Tile},
};

pub fn kind_toggles(chosen: Kinds, action: impl Fn(Kind) -> Action) -> Widget {
    row().gap(0.5).wrap().with_all(
        Kind::ALL.map(|kind| toggle(kind.title(), chosen.has(kind), action(kind)).hide_shortcut(true)),
    )
}

pub fn tile_legend() -> Widget {
    let key = Key::nth(0);
    let classic = [
        (
            vec![Tile::Key(key), Tile::Lock(key)],
            "Key and lock",
            "A lock is open once you hold the key with its letter.",
        ),
        (vec![Tile::Exit], "Exit", "It wins, once you hold the keys that the goal asks for."),
    ];
    let kinds = Kind::ALL.map(|kind| {
        let (tiles, name) = match kind {
            Kind::Arrows => (vec![Tile::Arrow(Direction::Right)], "Arrow"),
            Kind::Shutters => (vec![Tile::Key(key), Tile::Shutter(key)], "Key and shutter"),
            Kind::Coins => (vec![Tile::Coin, Tile::Toll], "Coin and toll"),
            Kind::Switches => (
                vec![Tile::Switch, Tile::Gate { starts_open: false }, Tile::Gate { starts_open: true }],
                "Switch, shut gate and open gate",
            ),
            Kind::Ice => (vec![Tile::Ice], "Ice"),
        };
        (tiles, name, kind.rule())
    });
    column().with_all(classic.into_iter().chain(kinds).map(|(tiles, name, rule)| {
        let samples = row().gap(0.5).width(size::LEGEND_SAMPLES).with_all(tiles.into_iter().map(tile_sample));
        row()
            .with(samples)
            .with(column().gap(0.0).grow().with(text(name).bold()).with(text(rule).tone(Tone::Muted)))
    }))
}

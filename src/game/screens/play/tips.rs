//! Tips under the board, one after another: how to move and what a lock is, for a newcomer who has not come through the
//! campaign, and the rule of each special kind of tile, such as ice, in the first level where the player meets it.

use bevy::prelude::*;

use super::{Play, moves::Moved};
use crate::{
    game::{
        messages::{LevelOrigin, Phase, Screen, ShowControls, act, send},
        services::{preferences::Preferences, records::Records},
        stage::widgets::{Viewport, Widget, theme::*},
    },
    maze::{Cell, Kind, Tile},
};

/// The tip about a tile gives way to the next after this many moves.
const MOVES_FOR_A_TILE: usize = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tips>()
        .add_observer(count_move)
        .add_systems(OnEnter(Screen::Play), choose_tips)
        .add_systems(Update, remember_kind.run_if(in_state(Screen::Play)).in_set(Phase::Rules));
}

#[derive(Clone, Copy)]
enum Tip {
    Moving,
    /// Each of these has a tile of the level to show.
    Locks(Tile),
    Kind(Tile, Kind),
}

#[derive(Resource, Default)]
pub struct Tips {
    /// The first is showing.
    waiting: Vec<Tip>,
    /// The moves made since the first tip appeared.
    moves: usize,
}

/// The tiles are explained in the order of their distance from the player.
fn choose_tips(
    play: Res<Play>,
    preferences: Res<Preferences>,
    records: Res<Records>,
    mut tips: ResMut<Tips>,
) {
    let is_newcomer = !matches!(play.origin, LevelOrigin::Library(_) | LevelOrigin::Draft(_))
        && records.records.values().all(|record| record.best.is_none());
    let maze = &play.level.maze;
    let here = play.attempt.state().cell;
    let nearest = |is_wanted: &dyn Fn(Tile) -> bool| {
        let distance = |cell: Cell| cell.row.abs_diff(here.row) + cell.col.abs_diff(here.col);
        let tiles = maze.terrain().iter().filter(|&(_, tile)| is_wanted(tile));
        tiles.map(|(cell, tile)| (distance(cell), tile)).min_by_key(|&(distance, _)| distance)
    };
    let lock = nearest(&|tile| is_newcomer && matches!(tile, Tile::Lock(_)));
    let new_kinds = maze.kinds().iter().filter(|kind| !preferences.explained.contains(kind.name()));
    let mut about_tiles: Vec<(u32, Tip)> = new_kinds
        .filter_map(|&kind| {
            nearest(&|tile| tile.kind() == Some(kind))
                .map(|(distance, tile)| (distance, Tip::Kind(tile, kind)))
        })
        .chain(lock.map(|(distance, tile)| (distance, Tip::Locks(tile))))
        .collect();
    about_tiles.sort_by_key(|&(distance, _)| distance);
    let moving = (is_newcomer && play.attempt.moves() == 0).then_some(Tip::Moving);
    *tips = Tips {
        waiting: moving.into_iter().chain(about_tiles.into_iter().map(|(_, tip)| tip)).collect(),
        moves: 0,
    };
}

/// A kind of tile counts as explained once its tip has been showing.
fn remember_kind(tips: Res<Tips>, mut preferences: ResMut<Preferences>) {
    if let Some(Tip::Kind(_, kind)) = tips.waiting.first()
        && !preferences.explained.contains(kind.name())
    {
        preferences.explained.insert(kind.name().into());
    }
}

/// The last tip about a tile stays for the rest of the level.
fn count_move(_: On<Moved>, mut tips: ResMut<Tips>) {
    tips.moves += 1;
    match tips.waiting[..] {
        [Tip::Moving, ..] => tips.advance(),
        [_, _, ..] if tips.moves >= MOVES_FOR_A_TILE => tips.advance(),
        _ => {}
    }
}

fn show_next(mut tips: ResMut<Tips>) {
    if tips.waiting.len() > 1 {
        tips.advance();
    }
}

impl Tips {
    fn advance(&mut self) {
        self.waiting.remove(0);
        self.moves = 0;
    }

    pub fn line(&self, viewport: &Viewport) -> Option<Widget> {
        let (tile, words) = match *self.waiting.first()? {
            Tip::Moving => (
                Tile::Start,
                viewport.words(
                    "Move with the arrow keys, or click a tile. Par is the fewest moves that win.",
                    "Swipe to move, or tap a tile. Par is the fewest moves that win.",
                ),
            ),
            Tip::Locks(tile) => (tile, "A lock opens once you hold the key with its letter."),
            Tip::Kind(tile, kind) => (tile, kind.rule()),
        };
        let onward = match self.waiting[..] {
            [Tip::Moving] => None,
            [_] => Some(chip("All tiles", send(ShowControls(None)))),
            _ => Some(chip("Next tip", act(show_next))),
        };
        let line = row().height(size::ADVICE_HEIGHT).pad(2.0, 0.0);
        Some(line.with(tile_sample(tile)).with(text(words)).maybe(onward))
    }
}

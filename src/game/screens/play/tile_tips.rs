//! A line with the rule of each special kind of tile, such as ice, in the first level where the player meets it.

use bevy::prelude::*;

use super::Play;
use crate::{
    game::{
        messages::{Phase, Screen},
        services::preferences::Preferences,
    },
    maze::{Cell, Kind, Tile},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<TileTips>()
        .add_systems(OnEnter(Screen::Play), find_new_kinds)
        .add_systems(Update, choose.run_if(in_state(Screen::Play)).in_set(Phase::Rules));
}

#[derive(Resource, Default)]
pub struct TileTips {
    /// The tiles of the kinds that were new when the level was opened.
    tiles: Vec<(Cell, Tile, Kind)>,
    /// The tile that is being explained: the new tile nearest to the player.
    pub present: Option<(Tile, Kind)>,
}

fn find_new_kinds(play: Res<Play>, preferences: Res<Preferences>, mut tile_tips: ResMut<TileTips>) {
    let is_new = |kind: &Kind| !preferences.explained.contains(kind.name());
    let tiles = play.level.maze.terrain().iter();
    let tiles = tiles.filter_map(|(cell, tile)| Some((cell, tile, tile.kind().filter(is_new)?)));
    *tile_tips = TileTips { tiles: tiles.collect(), present: None };
}

fn choose(play: Res<Play>, mut tile_tips: ResMut<TileTips>, mut preferences: ResMut<Preferences>) {
    if tile_tips.present.is_some() && !play.is_changed() {
        return;
    }
    let here = play.attempt.state().cell;
    let distance = |cell: Cell| cell.row.abs_diff(here.row) + cell.col.abs_diff(here.col);
    let Some(&(_, tile, kind)) = tile_tips.tiles.iter().min_by_key(|(cell, ..)| distance(*cell)) else {
        return;
    };
    tile_tips.present = Some((tile, kind));
    if !preferences.explained.contains(kind.name()) {
        preferences.explained.insert(kind.name().into());
    }
}

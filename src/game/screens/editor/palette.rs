//! The editor's left panel: tools, tiles and letters.

use bevy::prelude::*;

use super::commands::{choose_letter, choose_tile, choose_tool};
use crate::{
    art::{Palette, Piece, Terrain, key_colour},
    draft::{Draft, Tool, Tools},
    game::{
        messages::act_with,
        stage::widgets::{Tone, Widget, theme::*},
    },
    maze::{Key, Tile},
};

pub fn piece_for(tile: Tile) -> Piece {
    let terrain = if tile == Tile::Wall { Terrain::LONE_WALL } else { Terrain::FLOOR };
    Piece::on(tile).unwrap_or(Piece::Terrain(terrain))
}

pub(super) fn palette(tools: &Tools, draft: &Draft) -> Widget {
    let lettered = |kind: Tile| {
        let is_in_hand = tools.tile.letter().and_then(|key| kind.with_letter(key)) == Some(tools.tile);
        if is_in_hand { tools.tile } else { draft.with_next_letter(kind) }
    };
    let tiles = [
        (Tile::Wall, "Wall"),
        (Tile::Floor, "Floor"),
        (Tile::Start, "Start"),
        (Tile::Exit, "Exit"),
        (lettered(Tile::Key(default())), "Key"),
        (lettered(Tile::Lock(default())), "Lock"),
    ];
    let grid = || row().gap(0.5).wrap();
    let content = column()
        .with(grid().with_all(Tool::ALL.map(|tool| tool_button(tool, tools))))
        .with(grid().with_all(tiles.map(|(tile, name)| tile_button(tile, name).selected(tools.tile == tile))))
        .with(row().gap(0.25).wrap().with_all(Key::all().map(|key| letter_button(key, tools, draft))))
        .with(small("Filled: key and lock.\nOutlined: one of them."));
    side_panel(size::PALETTE).with(scrolling(content))
}

fn tool_button(tool: Tool, tools: &Tools) -> Widget {
    let name = match tool {
        Tool::Brush => "Brush",
        Tool::Line => "Line",
        Tool::Rectangle if tools.solid => "Solid",
        Tool::Rectangle => "Rect",
        Tool::Fill => "Fill",
        Tool::Picker => "Picker",
        Tool::Select => "Select",
    };
    chip(name, act_with(choose_tool, tool)).width(size::PALETTE_BUTTON.x).selected(tools.tool == tool)
}

fn tile_button(tile: Tile, name: &str) -> Widget {
    let sample = block()
        .round(size::SMALL_RADIUS)
        .fill(Tone::Exact(Palette::CALM.floor))
        .pad(0.25, 0.25)
        .with(icon(piece_for(tile), size::PALETTE_ICON));
    pressable(act_with(choose_tile, tile))
        .centred()
        .stacked()
        .gap(0.25)
        .width(size::PALETTE_BUTTON.x)
        .height(size::PALETTE_BUTTON.y)
        .with(sample)
        .with(small(format!("{name}  {}", tile.to_char())).tone(Tone::Text).one_line())
}

fn letter_button(key: Key, tools: &Tools, draft: &Draft) -> Widget {
    let has_key = draft.has(Tile::Key(key));
    let has_lock = draft.has(Tile::Lock(key));
    let colour = key_colour(key);
    let face = pressable(act_with(choose_letter, key))
        .centred()
        .square(size::LETTER_BUTTON)
        .round(size::SMALL_RADIUS);
    let label = small(if has_lock && !has_key { key.lock_letter() } else { key.letter() }).one_line();
    let button = match (has_key, has_lock) {
        (true, true) => face.fill(Tone::Exact(colour)).with(label.tone(Tone::Exact(colour.ink())).bold()),
        (false, false) => face.fill(Tone::Panel).edge(Tone::Clear).with(label),
        _ => face.edge(Tone::Exact(colour)).with(label.tone(Tone::Text).bold()),
    };
    if tools.tile.letter() == Some(key) {
        button.edge(Tone::Accent).node(|node| node.border = px(size::STRONG_EDGE).all())
    } else {
        button
    }
}

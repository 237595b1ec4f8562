//! The editor's left panel: tools, tiles and letters.

use bevy::prelude::*;

use super::{EditAction, Editor, Tool};
use crate::{
    art::{Piece, Terrain, key_colour},
    game::{
        input::Action,
        ui::{Tone, Widget, theme::*},
    },
    maze::{Key, Tile},
};

pub fn piece_for(tile: Tile) -> Piece {
    Piece::on(tile).unwrap_or(Piece::Terrain(if tile == Tile::Wall {
        Terrain::LONE_WALL
    } else {
        Terrain::FLOOR
    }))
}

pub(super) fn palette(editor: &Editor) -> Widget {
    let tool = |tool: Tool| {
        let name =
            if tool == Tool::Rectangle { if editor.solid { "Solid" } else { "Rect" } } else { tool.name() };
        chip(name, Action::Edit(EditAction::Tool(tool))).width(78.0).selected(editor.tool == tool)
    };
    let letter = |kind: fn(Key) -> Tile| match editor.tile {
        Tile::Key(key) | Tile::Lock(key) if editor.tile == kind(key) => editor.tile,
        _ => kind(editor.draft.next_letter(kind)),
    };
    let tiles = [
        (Tile::Wall, "Wall"),
        (Tile::Floor, "Floor"),
        (Tile::Start, "Start"),
        (Tile::Exit, "Exit"),
        (letter(Tile::Key), "Key"),
        (letter(Tile::Lock), "Lock"),
    ];
    let tile = |(tile, name): (Tile, &str)| {
        let sample = block()
            .round(5.0)
            .fill(Tone::Exact(crate::art::Palette::CALM.floor))
            .pad(0.25, 0.25)
            .with(icon(piece_for(tile), 28.0));
        let face = pressable(Action::Edit(EditAction::Choose(tile)))
            .centred()
            .gap(0.25)
            .width(78.0)
            .height(60.0)
            .selected(editor.tile == tile);
        face.node(|node| node.flex_direction = FlexDirection::Column)
            .with(sample)
            .with(small(format!("{name}  {}", tile.to_char())).tone(Tone::Text).one_line())
    };
    let grid = || row().gap(0.5).wrap();
    let content = column()
        .with(grid().with_all(Tool::ALL.map(tool)))
        .with(grid().with_all(tiles.map(tile)))
        .with(row().gap(0.25).wrap().with_all(Key::all().map(|key| letter_button(editor, key))))
        .with(small("Filled: key and lock.\nOutlined: one of them."));
    side_panel(186.0).with(scrolling(content))
}

fn letter_button(editor: &Editor, key: Key) -> Widget {
    let (has_key, has_lock, colour) =
        (editor.draft.has(Tile::Key(key)), editor.draft.has(Tile::Lock(key)), key_colour(key));
    let face = pressable(Action::Edit(EditAction::Letter(key))).centred().width(25.0).height(25.0).round(5.0);
    let label = small(if has_lock && !has_key { key.lock_letter() } else { key.letter() }).one_line();
    let (face, label) = match (has_key, has_lock) {
        (true, true) => (face.fill(Tone::Exact(colour)), label.tone(Tone::Exact(colour.ink())).bold()),
        (false, false) => (face.fill(Tone::Panel).edge(Tone::Clear), label),
        _ => (face.edge(Tone::Exact(colour)), label.tone(Tone::Text).bold()),
    };
    let is_chosen = matches!(editor.tile, Tile::Key(chosen) | Tile::Lock(chosen) if chosen == key);
    if is_chosen { face.edge(Tone::Accent).node(|node| node.border = px(2).all()) } else { face }.with(label)
}

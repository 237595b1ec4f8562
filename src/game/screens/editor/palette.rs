//! The editor's left panel: tools, tiles and letters.

use bevy::prelude::*;

use super::drawing::{choose_letter, choose_tile, choose_tool, next_mirror, switch_tab};
use crate::{
    art::key_colour,
    draft::{Draft, Mirror, Tool, Tools},
    game::{
        messages::{act, act_with},
        stage::widgets::{Tone, Viewport, Widget, theme::*},
    },
    maze::{Direction, Key, Tile},
    words::sentence,
};

const ARROW: Tile = Tile::Arrow(Direction::Right);

pub(super) fn palette(tools: &Tools, draft: &Draft, viewport: &Viewport) -> Widget {
    let content =
        if viewport.is_compact() { compact_palette(tools, draft) } else { tabbed_palette(tools, draft) };
    side_panel(size::PALETTE).with(scrolling(content))
}

/// For a phone: every tile as a picture with no label, and below them the tools and letters.
fn compact_palette(tools: &Tools, draft: &Draft) -> Widget {
    let tiles = basic_tiles().into_iter().chain(more_tiles()).map(|(kind, _)| {
        let tile = offered_tile(kind, tools, draft);
        let button = pressable(act_with(choose_tile, tile)).centred().square(size::COMPACT_TILE_BUTTON);
        button.with(tile_sample(tile)).selected(tile == tools.tile)
    });
    let grid = || row().gap(0.5).wrap();
    let tile = tools.tile;
    let about = tile.kind().map_or(String::new(), |kind| format!(" {}", kind.rule()));
    column()
        .gap(0.5)
        .with(grid().with_all(tiles))
        .with(grid().with_all(tool_buttons(tools)))
        .maybe(tile.letter().map(|_| grid().with_all(letter_buttons(tools, draft))))
        .with(small(format!("{}{about}", sentence(&tile.name()))))
}

/// The tiles are in two tabs, and the tab with the chosen tile is open.
fn tabbed_palette(tools: &Tools, draft: &Draft) -> Widget {
    let is_more = tools.tile.kind().is_some();
    let tab = |name: &str, first: Tile, is_shown: bool| {
        let tile = if is_shown { tools.tile } else { first };
        let tab = chip(name, act_with(switch_tab, tile)).centred().hide_shortcut(true);
        tab.width(size::PALETTE_BUTTON.x).height(size::TINY_CHIP).selected(is_shown)
    };
    let tiles = if is_more { more_tiles() } else { basic_tiles() }.into_iter().map(|(kind, name)| {
        let tile = offered_tile(kind, tools, draft);
        tile_button(tile, name).selected(tile == tools.tile)
    });
    let has_letters = !is_more || tools.tile.letter().is_some();
    let grid = || row().gap(0.5).wrap();
    column()
        .with(grid().with_all(tool_buttons(tools)))
        .with(
            grid().with(tab("Basic", Tile::Wall, !is_more)).with(tab("More", ARROW, is_more)).with_all(tiles),
        )
        .maybe(has_letters.then(|| row().gap(0.25).wrap().with_all(letter_buttons(tools, draft))))
        .with(small(tile_help(tools.tile)))
}

/// The tile that the button for `kind` gives: the chosen tile if that is of this kind, and otherwise `kind` with a
/// letter that has no such tile yet.
fn offered_tile(kind: Tile, tools: &Tools, draft: &Draft) -> Tile {
    let is_chosen = std::mem::discriminant(&kind) == std::mem::discriminant(&tools.tile);
    if is_chosen { tools.tile } else { draft.with_next_letter(kind) }
}

fn tool_buttons(tools: &Tools) -> impl Iterator<Item = Widget> {
    let mirror =
        chip("Mirror", act(next_mirror)).width(size::PALETTE_BUTTON.x).selected(tools.mirror != Mirror::Off);
    Tool::ALL.map(|tool| tool_button(tool, tools)).into_iter().chain([mirror])
}

fn letter_buttons(tools: &Tools, draft: &Draft) -> impl Iterator<Item = Widget> {
    Key::all().take(tools.letter_count()).map(|key| letter_button(key, tools, draft))
}

fn basic_tiles() -> Vec<(Tile, &'static str)> {
    vec![
        (Tile::Wall, "Wall"),
        (Tile::Floor, "Floor"),
        (Tile::Start, "Start"),
        (Tile::Exit, "Exit"),
        (Tile::Key(default()), "Key"),
        (Tile::Lock(default()), "Lock"),
    ]
}

fn more_tiles() -> Vec<(Tile, &'static str)> {
    vec![
        (ARROW, "Arrow"),
        (Tile::Shutter(default()), "Shutter"),
        (Tile::Coin, "Coin"),
        (Tile::Toll, "Toll"),
        (Tile::Switch, "Switch"),
        (Tile::Gate { starts_open: false }, "Gate"),
        (Tile::Ice, "Ice"),
    ]
}

fn tile_help(tile: Tile) -> String {
    let Some(kind) = tile.kind() else { return "Filled: key and lock.\nOutlined: one of them.".into() };
    match tile {
        Tile::Arrow(_) => format!("{} Choose it again to turn it.", kind.rule()),
        Tile::Gate { starts_open: true } => "It starts open. Choose it again for a shut one.".into(),
        Tile::Gate { starts_open: false } => "It starts shut. Choose it again for an open one.".into(),
        Tile::Shutter(key) => format!("Key {key} drops it. Alt+{} types it.", key.lock_letter()),
        _ => kind.rule().into(),
    }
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
        Tool::Pin => "Pin",
    };
    chip(name, act_with(choose_tool, tool)).width(size::PALETTE_BUTTON.x).selected(tools.tool == tool)
}

fn tile_button(tile: Tile, name: &str) -> Widget {
    // Level files write a shutter as a digit, which players are never shown.
    let label =
        if matches!(tile, Tile::Shutter(_)) { name.into() } else { format!("{name}  {}", tile.to_char()) };
    pressable(act_with(choose_tile, tile))
        .centred()
        .stacked()
        .gap(0.25)
        .width(size::PALETTE_BUTTON.x)
        .height(size::PALETTE_BUTTON.y)
        .with(tile_sample(tile))
        .with(small(label).tone(Tone::Text).one_line())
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
    if tools.tile.letter() == Some(key) { button.strong_edge(Tone::Accent) } else { button }
}

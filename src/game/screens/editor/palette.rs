//! The editor's left panel: tools, tiles and letters.

use bevy::prelude::*;

use super::drawing::{choose_letter, choose_tile, choose_tool, next_mirror};
use crate::{
    art::{Piece, ToolIcon, key_colour},
    draft::{Draft, Mirror, Tool, Tools},
    game::{
        messages::{Action, act, act_with},
        stage::widgets::{Tone, Viewport, Widget, theme::*},
    },
    maze::{Direction, Key, Tile},
    words::sentence,
};

const TILES: [(Tile, &str); 13] = [
    (Tile::Wall, "Wall"),
    (Tile::Floor, "Floor"),
    (Tile::Start, "Start"),
    (Tile::Exit, "Exit"),
    (Tile::Key(Key::nth(0)), "Key"),
    (Tile::Lock(Key::nth(0)), "Lock"),
    (Tile::Ice, "Ice"),
    (Tile::Arrow(Direction::Right), "Arrow"),
    (Tile::Shutter(Key::nth(0)), "Shutter"),
    (Tile::Coin, "Coin"),
    (Tile::Toll, "Toll"),
    (Tile::Switch, "Switch"),
    (Tile::Gate { starts_open: false }, "Gate"),
];

pub(super) fn palette(tools: &Tools, draft: &Draft, viewport: &Viewport) -> Widget {
    let grid = || row().gap(0.5).wrap();
    let tiles = TILES.map(|(kind, name)| tile_button(kind, name, tools, draft, viewport));
    let letters = tools.tile.letter().map(|_| grid().gap(0.25).with_all(letter_buttons(tools, draft)));
    let help = help(tools, viewport);
    // A phone's sheet shows only a few rows, and its tiles have no names under them.
    let content = if viewport.is_compact() {
        let help =
            if tools.tool == Tool::Brush { format!("{} {help}", sentence(&tools.tile.name())) } else { help };
        column()
            .gap(0.5)
            .with(grid().with_all(tiles).with_all(tool_buttons(tools)))
            .maybe(letters)
            .with(small(help))
    } else {
        column()
            .with(grid().with_all(tool_buttons(tools)))
            .with(grid().with_all(tiles))
            .maybe(letters)
            .with(small(help))
    };
    side_panel(size::PALETTE).with(scrolling(content))
}

/// The button gives the chosen tile if that is of this `kind`, and otherwise `kind` with a letter that has no such tile
/// yet.
fn tile_button(kind: Tile, name: &str, tools: &Tools, draft: &Draft, viewport: &Viewport) -> Widget {
    let is_chosen = std::mem::discriminant(&kind) == std::mem::discriminant(&tools.tile);
    let tile = if is_chosen { tools.tile } else { draft.with_next_letter(kind) };
    let face = pressable(act_with(choose_tile, tile)).centred().selected(is_chosen).with(tile_sample(tile));
    if viewport.is_compact() {
        return face.square(size::COMPACT_TILE_BUTTON).labelled(name);
    }
    let face = face.stacked().gap(0.0).width(size::TILE_BUTTON.x).height(size::TILE_BUTTON.y);
    face.with(small(name).tone(Tone::Text).one_line())
}

fn tool_buttons(tools: &Tools) -> impl Iterator<Item = Widget> {
    let button = |picture: ToolIcon, name: &str, action: Action| {
        let picture = icon(Piece::Tool(picture), size::TOOL_ICON).tone(Tone::Text);
        pressable(action).centred().square(size::TOOL_BUTTON).labelled(name).with(picture)
    };
    let mirror = button(ToolIcon::Mirror, "Mirror", act(next_mirror)).selected(tools.mirror != Mirror::Off);
    let buttons = Tool::ALL.map(|tool| {
        let (picture, name) = match tool {
            Tool::Brush => (ToolIcon::Brush, "Brush"),
            Tool::Line => (ToolIcon::Line, "Line"),
            Tool::Rectangle if tools.solid => (ToolIcon::Solid, "Solid rectangle"),
            Tool::Rectangle => (ToolIcon::Rectangle, "Rectangle"),
            Tool::Fill => (ToolIcon::Fill, "Fill"),
            Tool::Picker => (ToolIcon::Picker, "Picker"),
            Tool::Select => (ToolIcon::Select, "Select"),
            Tool::Pin => (ToolIcon::Pin, "Pin"),
        };
        button(picture, name, act_with(choose_tool, tool)).selected(tools.tool == tool)
    });
    buttons.into_iter().chain([mirror])
}

/// The letters that the draft uses, the next one, and the chosen one.
fn letter_buttons(tools: &Tools, draft: &Draft) -> impl Iterator<Item = Widget> {
    let is_used = |key: Key| {
        let tiles = [Tile::Key(key), Tile::Lock(key)].into_iter().chain(Tile::Shutter(key).with_letter(key));
        tiles.into_iter().any(|tile| draft.has(tile))
    };
    let next = Key::all().find(|&key| !is_used(key));
    let letters = Key::all().take(tools.letter_count());
    let shown = letters.filter(move |&key| is_used(key) || [next, tools.tile.letter()].contains(&Some(key)));
    shown.map(move |key| {
        let colour = key_colour(key);
        let face = pressable(act_with(choose_letter, key))
            .centred()
            .square(size::LETTER_BUTTON)
            .round(size::SMALL_RADIUS);
        let label = small(key.letter()).bold().one_line();
        let button = match is_used(key) {
            true => face.fill(Tone::Exact(colour)).with(label.tone(Tone::Exact(colour.ink()))),
            false => face.with(label.tone(Tone::Text)),
        };
        if tools.tile.letter() == Some(key) { button.strong_edge(Tone::Text) } else { button }
    })
}

/// What the chosen tool does or, with the brush, what the chosen tile does.
fn help(tools: &Tools, viewport: &Viewport) -> String {
    let of_tool = match tools.tool {
        Tool::Brush => return tile_help(tools.tile, viewport),
        Tool::Line => "Drag a line.",
        Tool::Rectangle if tools.solid => "Drag a solid rectangle. Choose it again for an outline.",
        Tool::Rectangle => "Drag a rectangle. Choose it again for a solid one.",
        Tool::Fill => "Fills a whole area with the chosen tile.",
        Tool::Picker => "Pick a tile on the board, to draw with it.",
        Tool::Select => "Drag round tiles to select them, then move, copy or turn them.",
        Tool::Pin => "Suggest and Furnish leave pinned tiles as they are.",
    };
    of_tool.into()
}

fn tile_help(tile: Tile, viewport: &Viewport) -> String {
    let rule = tile.kind().map_or("", |kind| kind.rule());
    match tile {
        Tile::Wall => viewport
            .words(
                "Draw with the left button, and erase with the right.",
                "Draw with one finger, and zoom with two.",
            )
            .into(),
        Tile::Floor => "It erases what is there.".into(),
        Tile::Start => "The player begins here.".into(),
        Tile::Exit => "The player ends here. A level with keys needs no exit.".into(),
        Tile::Key(_) | Tile::Lock(_) => "A key opens the locks with its letter.".into(),
        Tile::Arrow(_) => format!("{rule} Choose it again to turn it."),
        Tile::Gate { starts_open: true } => "This gate starts open. Choose it again for a shut one.".into(),
        Tile::Gate { starts_open: false } => "This gate starts shut. Choose it again for an open one.".into(),
        Tile::Shutter(_) | Tile::Coin | Tile::Toll | Tile::Switch | Tile::Ice => rule.into(),
    }
}

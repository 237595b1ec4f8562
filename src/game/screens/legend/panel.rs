//! The widgets of the legend's dialog.

use bevy::prelude::*;

use super::{
    LegendDialog, LegendPreview, accept, click, name, nudge, step_letter, toggle_optional_keys, unfold,
};
use crate::{
    art::Palette,
    game::{
        messages::{Action, ValueAction, act, act_with, back},
        stage::widgets::{Tone, Viewport, Widget, WidgetRole, theme::*},
    },
    maze::{Cell, Direction, Key, Tile},
    words::{brief, sentence},
};

/// Enough for every key and lock, and a dozen other tiles.
const MOST_SYMBOLS: usize = 64;
const USUAL_TILES: [(&str, Tile); 4] =
    [("Wall", Tile::Wall), ("Floor", Tile::Floor), ("Start", Tile::Start), ("Exit", Tile::Exit)];

pub fn describe(state: Res<LegendDialog>, preview: Res<LegendPreview>, viewport: Res<Viewport>) -> Widget {
    let status = match (&preview.fault, &preview.doubt) {
        (Some(fault), _) => small(sentence(fault)).tone(Tone::Text),
        (None, Some(doubt)) => small(sentence(doubt)).tone(Tone::Text),
        (None, None) => small("That is a level.").tone(Tone::Good),
    };
    let shape = Vec2::new(preview.tiles.width() as f32, preview.tiles.height() as f32);
    let room = viewport.pick(size::FOREIGN_PICTURE);
    let picture = picture(preview.picture.clone(), shape, room)
        .role(WidgetRole::Map { on_click: ValueAction(|part| act_with(click, part)) });
    let picture = row().centred().width(room.x).height(room.y).with(picture);
    let choices = column()
        .with_all(
            preview
                .symbols
                .iter()
                .take(MOST_SYMBOLS)
                .map(|(symbol, tile)| symbol_line(symbol, *tile, &state)),
        )
        .maybe(preview.may_have_optional_keys.then(|| {
            toggle("The keys are optional", state.question.legend.goal.is_some(), act(toggle_optional_keys))
        }))
        .with(placing(&state, &preview, &viewport));
    let parts = if viewport.is_compact() && !viewport.is_sideways() {
        column().with(row().centred().with(picture)).with(choices)
    } else {
        row().gap(2.0).node(|node| node.align_items = AlignItems::Start).with(picture).with(choices.grow())
    };
    let open = button("Open", act(accept));
    let content = column()
        .with(heading("What is what in this maze?"))
        .with(scrolling(column().with(status.min_height(size::BUTTON)).with(parts)))
        .with(
            footer()
                .with(if preview.fault.is_none() { open.primary() } else { open.enabled(false) })
                .with(button("Cancel", back())),
        );
    dialog("foreign", size::CONTROLS, content)
}

/// A symbol and a button for each usual tile, with the other tiles below if they are unfolded.
fn symbol_line(symbol: &str, tile: Option<Tile>, state: &LegendDialog) -> Widget {
    let shown = match symbol.chars().next() {
        None => "empty".into(),
        Some(' ') => "space".into(),
        // The font has no emoji, so anything past Cyrillic, which ends at U+052F, is shown as a code point.
        Some(ch) if ch > '\u{52f}' => format!("U+{:X}", u32::from(ch)),
        Some(_) => brief(symbol, 6),
    };
    let tone = if tile.is_none() { Tone::Exact(Palette::FAULT) } else { Tone::Text };
    let choose = |tile: Tile| act_with(name, (symbol.to_owned(), tile));
    let usual = USUAL_TILES.map(|(label, usual)| {
        chip(label, choose(usual)).selected(tile == Some(usual)).labelled(format!("{shown}: {label}"))
    });
    let unfold = act_with(unfold, symbol.to_owned());
    let other = match tile.filter(|tile| USUAL_TILES.iter().all(|(_, usual)| usual != tile)) {
        Some(other) => {
            tile_button(other, unfold).selected(true).labelled(format!("{shown}: {}", full_name(other)))
        }
        None => {
            chip("…", unfold).centred().width(size::TOOL_BUTTON).labelled(format!("{shown}: another tile"))
        }
    };
    let label = row().grow().clip().with(text(&shown).bold().one_line().tone(tone));
    let line = column().gap(0.5).with(row().gap(0.5).with(label).with_all(usual).with(other));
    line.maybe((state.unfolded.as_deref() == Some(symbol)).then(|| {
        let buttons = other_tiles(state.letter).map(|tile| tile_button(tile, choose(tile)));
        card().fill(Tone::Ground).with(row().gap(0.5).wrap().with_all(buttons)).with(stepper(
            "Letter",
            state.letter.to_string(),
            |by| act_with(step_letter, by),
        ))
    }))
}

fn other_tiles(letter: Key) -> impl Iterator<Item = Tile> {
    let lettered = [Tile::Key(letter), Tile::Lock(letter), Tile::Shutter(letter)];
    let gates = [false, true].map(|starts_open| Tile::Gate { starts_open });
    let lettered = lettered.into_iter().filter_map(move |tile| tile.with_letter(letter));
    lettered
        .chain([Tile::Ice, Tile::Coin, Tile::Toll, Tile::Switch])
        .chain(gates)
        .chain(Direction::ALL.map(Tile::Arrow))
}

fn tile_button(tile: Tile, action: Action) -> Widget {
    pressable(action).centred().square(size::TOOL_BUTTON).labelled(full_name(tile)).with(tile_sample(tile))
}

fn full_name(tile: Tile) -> String {
    match tile {
        Tile::Arrow(direction) => format!("arrow {}", direction.word()),
        Tile::Gate { starts_open } => format!("{} gate", if starts_open { "open" } else { "shut" }),
        _ => tile.name(),
    }
}

fn placing(state: &LegendDialog, preview: &LegendPreview, viewport: &Viewport) -> Widget {
    let choose = |In(end): In<Tile>, mut state: ResMut<LegendDialog>| state.placing = end;
    let ends = [("the start", Tile::Start), ("the exit", Tile::Exit)]
        .map(|(label, end)| chip(label, act_with(choose, end)).selected(state.placing == end));
    let number = |of: fn(Cell) -> i32| {
        state.place_of_end(preview).map_or("none".into(), |cell| (of(cell) + 1).to_string())
    };
    card()
        .fill(Tone::Ground)
        .with(
            row().gap(0.5).with(text(viewport.words("A click places", "A tap places")).grow()).with_all(ends),
        )
        .with(stepper("Row", number(|cell| cell.row), |by| act_with(nudge, (by, 0))))
        .with(stepper("Column", number(|cell| cell.col), |by| act_with(nudge, (0, by))))
}

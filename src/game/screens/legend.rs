//! The dialog that asks what the characters of an imported maze mean, as `--wall`, `--start` and `--exit` do.
//! It shows a picture of the maze as it is read so far.

use std::{cmp::Reverse, collections::BTreeMap};

use bevy::prelude::*;

use crate::{
    art::{Palette, PieceRasters},
    game::{
        messages::{AskForLegend, Dialog, Navigator, Phase, ValueAction, act, act_with, back},
        stage::{
            colours::Colours,
            sprites::smooth_image,
            widgets::{Tone, Viewport, Widget, WidgetRole, show_dialog, theme::*},
        },
    },
    level::{CharacterSurvey, Legend, Meaning},
    maze::{Cell, Grid, Tile},
    words::{printable, sentence},
};

const MOST_CHARACTERS: usize = 12;

pub fn plugin(app: &mut App) {
    app.add_observer(begin).add_systems(
        Update,
        (read_again.run_if(resource_exists_and_changed::<LegendDialog>), describe.pipe(show_dialog))
            .chain()
            .run_if(in_state(Dialog::Legend))
            .in_set(Phase::Describe),
    );
}

#[derive(Resource)]
struct LegendDialog {
    question: AskForLegend,
    /// Whether a click on the picture places the start or the exit.
    placing: Meaning,
}

/// What the present legend (the meanings given to the characters so far) makes of the maze.
#[derive(Resource)]
struct LegendPreview {
    tiles: Grid,
    picture: Handle<Image>,
    /// Up to `MOST_CHARACTERS` characters, each with its present tile. Unknown characters are kept first.
    characters: Vec<(char, Option<Tile>)>,
    fault: Option<String>,
    doubt: Option<&'static str>,
}

fn begin(question: On<AskForLegend>, mut navigator: Navigator, mut commands: Commands) {
    commands.insert_resource(LegendDialog { question: question.clone(), placing: Meaning::Start });
    navigator.open(Dialog::Legend);
}

fn read_again(
    state: Res<LegendDialog>,
    colours: Res<Colours>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let AskForLegend { source, legend, survey, .. } = &state.question;
    let survey = source.survey(legend).unwrap_or_else(|| survey.clone());
    let parsed = source.level(legend);
    let tiles =
        parsed.as_ref().map_or_else(|_| so_far(&survey, legend), |parsed| parsed.content.maze.tiles());
    let side = (2 * size::FOREIGN_PICTURE.wide.x as usize / tiles.width().max(tiles.height())).clamp(1, 128);
    let mut pixmap = PieceRasters::new(**colours).grid(&tiles, side);
    let unknown = survey.tiles.iter().filter(|(_, tile)| tile.is_none()).map(|(cell, _)| cell);
    crate::art::paint_cells(&mut pixmap, unknown, side, Palette::FAULT);
    commands.insert_resource(LegendPreview {
        tiles,
        picture: images.add(smooth_image(&pixmap)),
        characters: characters(&survey),
        doubt: parsed.as_ref().ok().and_then(|parsed| parsed.doubt),
        // The message gives the cause, and after a semicolon advice for editing the file, which is left out here.
        fault: parsed.err().and_then(|error| error.message.split("; ").next().map(String::from)),
    });
}

/// The tiles for the picture, while the legend does not yet make a valid level.
fn so_far(survey: &CharacterSurvey, legend: &Legend) -> Grid {
    let mut tiles = survey.tiles.map(|tile| tile.unwrap_or(Tile::Floor));
    for (cell, end) in [(legend.start_at, Tile::Start), (legend.exit_at, Tile::Exit)] {
        cell.into_iter().for_each(|cell| tiles.set(cell, end));
    }
    tiles
}

fn characters(survey: &CharacterSurvey) -> Vec<(char, Option<Tile>)> {
    let mut found = BTreeMap::new();
    for ((_, ch), (_, tile)) in survey.characters.iter().zip(survey.tiles.iter()) {
        found.entry(ch).or_insert((tile, 0)).1 += 1;
    }
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort_by_key(|&(_, (tile, count))| (tile.is_some(), Reverse(count)));
    found.truncate(MOST_CHARACTERS);
    // Giving a character a meaning must not move its row from under the pointer.
    found.sort_by_key(|&(ch, _)| ch);
    found.into_iter().map(|(ch, (tile, _))| (ch, tile)).collect()
}

fn name(
    In((ch, meaning)): In<(char, Meaning)>,
    preview: Res<LegendPreview>,
    mut state: ResMut<LegendDialog>,
) {
    let legend = &mut state.question.legend;
    // A legend that names a wall turns off the usual wall characters, so those are named too.
    if meaning == Meaning::Wall && !ch.is_ascii_digit() {
        let walls = preview.characters.iter().filter(|(_, tile)| *tile == Some(Tile::Wall));
        walls.for_each(|&(wall, _)| legend.name(wall, Meaning::Wall));
    }
    match meaning {
        Meaning::Start => (legend.start, legend.start_at) = (None, None),
        Meaning::Exit => legend.exit_at = None,
        Meaning::Wall | Meaning::Floor => {}
    }
    legend.name(ch, meaning);
}

impl LegendDialog {
    fn place(&mut self, cell: Cell) {
        let legend = &mut self.question.legend;
        let end = if self.placing == Meaning::Start { &mut legend.start_at } else { &mut legend.exit_at };
        *end = Some(cell);
    }

    fn place_of_end(&self, preview: &LegendPreview) -> Option<Cell> {
        preview.tiles.find(self.placing.tile()).next()
    }
}

fn click(In(part): In<Vec2>, preview: Res<LegendPreview>, mut state: ResMut<LegendDialog>) {
    let at = part * Vec2::new(preview.tiles.width() as f32, preview.tiles.height() as f32);
    state.place(preview.tiles.clamp(Cell::new(at.y as i32, at.x as i32)));
    if state.question.legend.exit_at.is_none() {
        state.placing = Meaning::Exit;
    }
}

fn nudge(In((down, across)): In<(i32, i32)>, preview: Res<LegendPreview>, mut state: ResMut<LegendDialog>) {
    let moved = state.place_of_end(&preview).map(|cell| Cell::new(cell.row + down, cell.col + across));
    state.place(preview.tiles.clamp(moved.unwrap_or_default()));
}

fn accept(state: Res<LegendDialog>, preview: Res<LegendPreview>, mut commands: Commands) {
    if preview.fault.is_none() {
        commands.queue((state.question.then)(state.question.legend.clone()).chosen());
    }
}

fn describe(state: Res<LegendDialog>, preview: Res<LegendPreview>, viewport: Res<Viewport>) -> Widget {
    let status = match (&preview.fault, preview.doubt) {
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
        .with_all(preview.characters.iter().map(|&(ch, tile)| meanings_of(ch, tile)))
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

fn meanings_of(ch: char, tile: Option<Tile>) -> Widget {
    let shown = match ch {
        ' ' => "space".into(),
        // The font has no emoji, so anything past Cyrillic, which ends at U+052F, is shown as a code point.
        _ if ch > '\u{52f}' => format!("U+{:X}", u32::from(ch)),
        _ => printable(&ch.to_string()),
    };
    let tone = if tile.is_none() { Tone::Exact(Palette::FAULT) } else { Tone::Text };
    let label = text(shown).bold().one_line().tone(tone);
    let choice = |meaning: Meaning| {
        chip(label_of(meaning), act_with(name, (ch, meaning))).selected(tile == Some(meaning.tile()))
    };
    row().gap(0.5).with(row().grow().with(label)).with_all(Meaning::ALL.map(choice))
}

fn label_of(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Wall => "Wall",
        Meaning::Floor => "Floor",
        Meaning::Start => "Start",
        Meaning::Exit => "Exit",
    }
}

fn placing(state: &LegendDialog, preview: &LegendPreview, viewport: &Viewport) -> Widget {
    let choose = |In(end): In<Meaning>, mut state: ResMut<LegendDialog>| state.placing = end;
    let ends = [("the start", Meaning::Start), ("the exit", Meaning::Exit)]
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

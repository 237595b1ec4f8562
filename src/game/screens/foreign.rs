//! The dialog for a maze in another's legend. It shows the maze as read, and does what the command line's flags do.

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
            .run_if(in_state(Dialog::Foreign))
            .in_set(Phase::Describe),
    );
}

#[derive(Resource)]
struct LegendDialog {
    question: AskForLegend,
    /// The end that a click on the picture places.
    placing: Meaning,
}

/// What the present legend makes of the maze.
#[derive(Resource)]
struct AsRead {
    tiles: Grid,
    picture: Handle<Image>,
    /// The unknown ones first, and then the commonest.
    characters: Vec<(char, Option<Tile>)>,
    fault: Option<String>,
    doubt: Option<&'static str>,
}

fn begin(question: On<AskForLegend>, mut navigator: Navigator, mut commands: Commands) {
    commands.insert_resource(LegendDialog { question: question.clone(), placing: Meaning::Start });
    navigator.open(Dialog::Foreign);
}

fn read_again(
    asking: Res<LegendDialog>,
    colours: Res<Colours>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    let AskForLegend { source, legend, survey, .. } = &asking.question;
    let survey = source.survey(legend).unwrap_or_else(|| survey.clone());
    let reading = source.level(legend);
    let tiles =
        reading.as_ref().map_or_else(|_| so_far(&survey, legend), |reading| reading.content.maze.tiles());
    let side = (2 * size::FOREIGN_PICTURE.wide.x as usize / tiles.width().max(tiles.height())).clamp(1, 128);
    let mut pixmap = PieceRasters::new(**colours).grid(&tiles, side);
    let unknown = survey.tiles.iter().filter(|(_, tile)| tile.is_none()).map(|(cell, _)| cell);
    crate::art::paint_cells(&mut pixmap, unknown, side, Palette::FAULT);
    commands.insert_resource(AsRead {
        tiles,
        picture: images.add(smooth_image(&pixmap)),
        characters: characters(&survey),
        doubt: reading.as_ref().ok().and_then(|reading| reading.doubt),
        // What follows the cause is advice for editing the file.
        fault: reading.err().and_then(|error| error.message.split("; ").next().map(String::from)),
    });
}

/// For the picture of what is no level yet.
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
    // Naming one must not move it from under the pointer.
    found.sort_by_key(|&(ch, _)| ch);
    found.into_iter().map(|(ch, (tile, _))| (ch, tile)).collect()
}

fn name(In((ch, meaning)): In<(char, Meaning)>, read: Res<AsRead>, mut asking: ResMut<LegendDialog>) {
    let legend = &mut asking.question.legend;
    // Naming one wall would otherwise unmake the usual ones.
    if meaning == Meaning::Wall && !ch.is_ascii_digit() {
        let walls = read.characters.iter().filter(|(_, tile)| *tile == Some(Tile::Wall));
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
        *(if self.placing == Meaning::Start { &mut legend.start_at } else { &mut legend.exit_at }) =
            Some(cell);
    }

    fn place_of_end(&self, read: &AsRead) -> Option<Cell> {
        read.tiles.find(self.placing.tile()).next()
    }
}

fn click(In(part): In<Vec2>, read: Res<AsRead>, mut asking: ResMut<LegendDialog>) {
    let at = part * Vec2::new(read.tiles.width() as f32, read.tiles.height() as f32);
    asking.place(read.tiles.clamp(Cell::new(at.y as i32, at.x as i32)));
    if asking.question.legend.exit_at.is_none() {
        asking.placing = Meaning::Exit;
    }
}

fn nudge(In((down, across)): In<(i32, i32)>, read: Res<AsRead>, mut asking: ResMut<LegendDialog>) {
    let moved = asking.place_of_end(&read).map(|cell| Cell::new(cell.row + down, cell.col + across));
    asking.place(read.tiles.clamp(moved.unwrap_or_default()));
}

fn accept(asking: Res<LegendDialog>, read: Res<AsRead>, mut commands: Commands) {
    if read.fault.is_none() {
        commands.queue((asking.question.then)(asking.question.legend.clone()).chosen());
    }
}

fn describe(asking: Res<LegendDialog>, read: Res<AsRead>, viewport: Res<Viewport>) -> Widget {
    let status = match (&read.fault, read.doubt) {
        (Some(fault), _) => small(sentence(fault)).tone(Tone::Text),
        (None, Some(doubt)) => small(sentence(doubt)).tone(Tone::Text),
        (None, None) => small("That is a level.").tone(Tone::Good),
    };
    let shape = Vec2::new(read.tiles.width() as f32, read.tiles.height() as f32);
    let room = viewport.pick(size::FOREIGN_PICTURE);
    let picture = picture(read.picture.clone(), shape, room)
        .role(WidgetRole::Map { on_click: ValueAction(|part| act_with(click, part)) });
    let picture = row().centred().width(room.x).height(room.y).with(picture);
    let choices = column()
        .with_all(read.characters.iter().map(|&(ch, tile)| meanings_of(ch, tile)))
        .with(placing(&asking, &read, &viewport));
    let parts = if viewport.is_compact() && !viewport.is_sideways() {
        column().with(row().centred().with(picture)).with(choices)
    } else {
        row().gap(2.0).node(|node| node.align_items = AlignItems::Start).with(picture).with(choices.grow())
    };
    let open = button("Open", act(accept));
    let content = column()
        .with(heading("What is what in this maze?"))
        .with(scrolling(column().with(status.least_height(size::BUTTON)).with(parts)))
        .with(
            footer()
                .with(if read.fault.is_none() { open.primary() } else { open.enabled(false) })
                .with(button("Cancel", back())),
        );
    dialog("foreign", size::CONTROLS, content)
}

fn meanings_of(ch: char, tile: Option<Tile>) -> Widget {
    let shown = match ch {
        ' ' => "space".into(),
        // The font has no emoji.
        _ if ch > '\u{52f}' => format!("U+{:X}", u32::from(ch)),
        _ => printable(&ch.to_string()),
    };
    let label = text(shown).bold().one_line().tone(if tile.is_none() {
        Tone::Exact(Palette::FAULT)
    } else {
        Tone::Text
    });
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

fn placing(asking: &LegendDialog, read: &AsRead, viewport: &Viewport) -> Widget {
    let choose = |In(end): In<Meaning>, mut asking: ResMut<LegendDialog>| asking.placing = end;
    let ends = [("the start", Meaning::Start), ("the exit", Meaning::Exit)]
        .map(|(label, end)| chip(label, act_with(choose, end)).selected(asking.placing == end));
    let number = |of: fn(Cell) -> i32| {
        asking.place_of_end(read).map_or("none".into(), |cell| (of(cell) + 1).to_string())
    };
    card()
        .fill(Tone::Ground)
        .with(
            row().gap(0.5).with(text(viewport.words("A click places", "A tap places")).grow()).with_all(ends),
        )
        .with(stepper("Row", number(|cell| cell.row), |by| act_with(nudge, (by, 0))))
        .with(stepper("Column", number(|cell| cell.col), |by| act_with(nudge, (0, by))))
}

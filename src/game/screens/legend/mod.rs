//! The dialog that asks which tile each symbol of an imported maze is, as `--legend` does.
//! It shows a picture of the maze as it is read so far.

mod panel;

use bevy::prelude::*;

use crate::{
    art::{Palette, PieceRasters},
    game::{
        messages::{AskForLegend, Dialog, Navigator, Phase},
        stage::{
            colours::Colours,
            sprites::smooth_image,
            widgets::{show_dialog, size},
        },
    },
    level::{Legend, SymbolSurvey},
    maze::{Cell, Goal, Grid, Key, Tile},
};

pub fn plugin(app: &mut App) {
    app.add_observer(begin).add_systems(
        Update,
        (read_again.run_if(resource_exists_and_changed::<LegendDialog>), panel::describe.pipe(show_dialog))
            .chain()
            .run_if(in_state(Dialog::Legend))
            .in_set(Phase::Describe),
    );
}

#[derive(Resource)]
struct LegendDialog {
    question: AskForLegend,
    /// Whether a click on the picture places the start or the exit.
    placing: Tile,
    /// The symbol for which all tiles are shown.
    unfolded: Option<String>,
    /// The letter of the key, the lock and the shutter among those tiles.
    letter: Key,
}

/// What the present legend (the meanings given to the symbols so far) makes of the maze.
#[derive(Resource)]
struct LegendPreview {
    tiles: Grid,
    picture: Handle<Image>,
    /// Each symbol with its present tile.
    symbols: Vec<(String, Option<Tile>)>,
    fault: Option<String>,
    /// What may have been misread, or else the level's first warning.
    doubt: Option<String>,
    may_have_optional_keys: bool,
}

fn begin(question: On<AskForLegend>, mut navigator: Navigator, mut commands: Commands) {
    commands.insert_resource(LegendDialog {
        question: question.clone(),
        placing: Tile::Start,
        unfolded: None,
        letter: Key::default(),
    });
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
        symbols: survey.symbols,
        doubt: parsed.as_ref().ok().and_then(|parsed| {
            let warning = || Some(parsed.content.to_raw().warnings().into_iter().next()?.message);
            parsed.doubt().map(String::from).or_else(warning)
        }),
        may_have_optional_keys: legend.goal.is_some()
            || parsed.as_ref().is_ok_and(|parsed| parsed.may_have_optional_keys()),
        // The message gives the cause, and after a semicolon advice for editing the file, which is left out here.
        fault: parsed.err().and_then(|error| error.message.split("; ").next().map(String::from)),
    });
}

/// The tiles for the picture, while the legend does not yet make a valid level.
fn so_far(survey: &SymbolSurvey, legend: &Legend) -> Grid {
    let mut tiles = survey.tiles.map(|tile| tile.unwrap_or(Tile::Floor));
    for (cell, end) in [(legend.start_at, Tile::Start), (legend.exit_at, Tile::Exit)] {
        cell.into_iter().for_each(|cell| tiles.set(cell, end));
    }
    tiles
}

fn name(
    In((symbol, tile)): In<(String, Tile)>,
    preview: Res<LegendPreview>,
    mut state: ResMut<LegendDialog>,
) {
    let legend = &mut state.question.legend;
    match tile {
        // A legend that names a wall turns off the usual wall characters, so those are named too.
        Tile::Wall if !matches!(symbol.as_str(), "0" | "1") => {
            legend.tiles.extend(preview.symbols.iter().filter_map(|(symbol, tile)| {
                Some((symbol.clone(), tile.filter(|&tile| tile == Tile::Wall)?))
            }));
        }
        Tile::Start => {
            legend.tiles.retain(|_, tile| *tile != Tile::Start);
            legend.start_at = None;
        }
        Tile::Exit => legend.exit_at = None,
        _ => {}
    }
    legend.tiles.insert(symbol, tile);
    state.unfolded = None;
}

/// Shows all tiles for a symbol, or hides them again.
fn unfold(In(symbol): In<String>, mut state: ResMut<LegendDialog>) {
    state.unfolded = (state.unfolded.as_ref() != Some(&symbol)).then_some(symbol);
}

fn step_letter(In(by): In<i32>, mut state: ResMut<LegendDialog>) {
    state.letter = Key::nth((state.letter.index() + Key::COUNT).saturating_add_signed(by as isize));
}

fn toggle_optional_keys(mut state: ResMut<LegendDialog>) {
    let goal = &mut state.question.legend.goal;
    *goal = goal.is_none().then_some(Goal::Exit);
}

impl LegendDialog {
    fn place(&mut self, cell: Cell) {
        let legend = &mut self.question.legend;
        let end = if self.placing == Tile::Start { &mut legend.start_at } else { &mut legend.exit_at };
        *end = Some(cell);
    }

    fn place_of_end(&self, preview: &LegendPreview) -> Option<Cell> {
        preview.tiles.find(self.placing).next()
    }
}

fn click(In(part): In<Vec2>, preview: Res<LegendPreview>, mut state: ResMut<LegendDialog>) {
    let at = part * Vec2::new(preview.tiles.width() as f32, preview.tiles.height() as f32);
    state.place(preview.tiles.clamp(Cell::new(at.y as i32, at.x as i32)));
    if state.question.legend.exit_at.is_none() {
        state.placing = Tile::Exit;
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

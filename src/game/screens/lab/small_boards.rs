//! The small boards: a picture of the search for each inventory (keys, coins, tolls and gates) that it has reached.

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Lab, inventory_labels, marks::status_colour};
use crate::{
    game::{
        messages::{Phase, Screen, act_with},
        services::jobs::JobSlot,
        stage::{
            board::CellTint,
            colours::Colours,
            sprites::pixel_image,
            widgets::{Tone, Viewport, Widget, theme::*},
        },
    },
    jobs::RecordSearch,
    maze::{Cell, Grid, Inventory},
    solver::recording::{CellStatus, Recording},
    words::{brief, count},
};

/// Up to this many boards are all shown, and large. More are grouped by their number of keys, one group at a time.
const FEW_BOARDS: usize = 4;
/// The most boards of a group that are shown at once.
const MOST_BOARDS: usize = 8;
/// The most pixels on a side of a small board. A cell is one pixel, and a larger maze is sampled down.
const MOST_PIXELS: usize = 96;

pub fn plugin(app: &mut App) {
    app.init_resource::<SmallBoardImages>()
        .add_systems(Update, paint.run_if(in_state(Screen::Lab)).in_set(Phase::Jobs));
}

/// The image of each small board, with the counts that it was painted for.
#[derive(Resource, Default)]
pub(super) struct SmallBoardImages(HashMap<Inventory, (Handle<Image>, StateCounts)>);

/// How many of a board's states have each status.
#[derive(Default, PartialEq)]
struct StateCounts {
    queued: usize,
    taken: usize,
    finished: usize,
}

/// The boards to show, each with its nodes so far: all if they are few, and otherwise those around the enlarged board
/// that have as many keys.
fn shown_boards<'r>(lab: &Lab, recording: &'r Recording) -> Vec<(Inventory, &'r [usize])> {
    let enlarged = lab.enlarged_board(recording);
    let is_few = recording.layers.len() <= FEW_BOARDS;
    let mut boards: Vec<(Inventory, &[usize])> = recording
        .layers(lab.position)
        .filter(|(held, _)| is_few || held.keys.len() == enlarged.keys.len())
        .collect();
    boards.sort_by_key(|(held, _)| held.keys.len());
    let active = boards.iter().position(|&(held, _)| held == enlarged).unwrap_or(0);
    let first = active.saturating_sub(MOST_BOARDS / 2).min(boards.len().saturating_sub(MOST_BOARDS));
    boards.into_iter().skip(first).take(MOST_BOARDS).collect()
}

fn paint(
    lab: Res<Lab>,
    job: Res<JobSlot<RecordSearch>>,
    colours: Res<Colours>,
    mut boards: ResMut<SmallBoardImages>,
    mut images: ResMut<Assets<Image>>,
) {
    if job.is_changed() || colours.is_changed() {
        boards.0.clear();
    }
    let Some(recording) = job.answer().filter(|_| lab.has_several_boards()) else { return };
    let terrain = lab.level.maze.terrain();
    let mut old = std::mem::take(&mut boards.0);
    let stride = terrain.width().max(terrain.height()).div_ceil(MOST_PIXELS);
    for (held, nodes) in shown_boards(&lab, recording) {
        let mut counts = StateCounts::default();
        for &node in nodes {
            match recording.status(node, lab.position) {
                CellStatus::Queued => counts.queued += 1,
                CellStatus::Taken => counts.taken += 1,
                CellStatus::Finished => counts.finished += 1,
            }
        }
        let current = old.remove(&held).filter(|(_, painted)| *painted == counts);
        let image = current.map(|(image, _)| image).unwrap_or_else(|| {
            let mut pixels =
                Grid::from_fn(terrain.width().div_ceil(stride), terrain.height().div_ceil(stride), |cell| {
                    let cell = Cell::new(cell.row * stride as i32, cell.col * stride as i32);
                    let is_open = terrain.tile(cell).enter(held, lab.level.maze.token_at(cell)).is_ok();
                    CellTint::tint(if is_open { colours.floor } else { colours.wall }, 255)
                });
            for &node in nodes {
                let cell = recording.tree.nodes[node].state.cell;
                pixels.set(
                    Cell::new(cell.row / stride as i32, cell.col / stride as i32),
                    CellTint::tint(status_colour(recording.status(node, lab.position)), 255),
                );
            }
            images.add(pixel_image(&pixels))
        });
        boards.0.insert(held, (image, counts));
    }
}

/// Keeps a board enlarged, or lets the large board follow the search again.
fn toggle_pin(In(held): In<Inventory>, mut lab: ResMut<Lab>) {
    lab.pinned = if lab.pinned == Some(held) { None } else { Some(held) };
}

pub(super) fn small_boards(
    lab: &Lab,
    recording: &Recording,
    boards: &SmallBoardImages,
    viewport: &Viewport,
) -> Widget {
    let maze = &lab.level.maze;
    let enlarged = lab.enlarged_board(recording);
    let shape = Vec2::new(maze.terrain().width() as f32, maze.terrain().height() as f32);
    let is_few = recording.layers.len() <= FEW_BOARDS;
    let side = viewport.pick(if is_few { size::SMALL_BOARD } else { size::CROWDED_SMALL_BOARD });
    let board = |(held, _): (Inventory, &[usize])| {
        let (image, counts) = boards.0.get(&held)?;
        let label =
            small(brief(&lab.label(held), 7)).tone(if counts.taken > 0 { Tone::Accent } else { Tone::Text });
        let face = pressable(act_with(toggle_pin, held))
            .gap(0.0)
            .pad(0.5, 0.25)
            .round(size::SMALL_RADIUS)
            .selected(held == enlarged)
            .clip();
        let picture = picture(image.clone(), shape, Vec2::new(side, 0.6 * side));
        Some(face.stacked().width(side + UNIT + size::STRONG_EDGE).with(label.one_line()).with(picture))
    };
    let reached = count(recording.layers(lab.position).count(), "board");
    column()
        .gap(0.5)
        .with(small(format!(
            "{reached} so far, one for each set of things held.{}",
            inventory_labels::signs(maze)
        )))
        .maybe((!is_few && !maze.keys().is_empty()).then(|| groups(lab, recording)))
        .with(row().gap(0.25).wrap().with_all(shown_boards(lab, recording).into_iter().filter_map(board)))
}

/// A button for each number of keys that a board has, which enlarges the first such board.
fn groups(lab: &Lab, recording: &Recording) -> Widget {
    let mut firsts: BTreeMap<usize, Inventory> = BTreeMap::new();
    for (held, _) in recording.layers(lab.position) {
        firsts.entry(held.keys.len()).or_insert(held);
    }
    let shown = lab.enlarged_board(recording).keys.len();
    let button = |(keys, first): (usize, Inventory)| {
        chip(keys.to_string(), act_with(toggle_pin, first)).hide_shortcut(true).selected(keys == shown)
    };
    row().gap(0.25).wrap().with(small("Keys held ").one_line()).with_all(firsts.into_iter().map(button))
}

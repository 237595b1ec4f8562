//! The small boards: a picture of the search for each inventory (keys, coins, tolls and gates) that it has reached.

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
            widgets::{Tone, Widget, theme::*},
        },
    },
    jobs::RecordSearch,
    maze::{Cell, Grid, Inventory},
    solver::recording::{CellStatus, Recording},
    words::{brief, count},
};

const MOST_BOARDS: usize = 64;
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

/// The first `MOST_BOARDS` boards and the enlarged board, each with its nodes so far.
fn shown_boards<'r>(lab: &Lab, recording: &'r Recording) -> impl Iterator<Item = (Inventory, &'r [usize])> {
    let enlarged = lab.enlarged_board(recording);
    recording
        .layers(lab.position)
        .enumerate()
        .filter(move |(index, (held, _))| *index < MOST_BOARDS || *held == enlarged)
        .map(|(_, board)| board)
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
                    CellTint::tint(if is_open { colours.wall } else { colours.ground }, 255)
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

pub(super) fn small_boards(lab: &Lab, recording: &Recording, boards: &SmallBoardImages) -> Widget {
    let terrain = lab.level.maze.terrain();
    let reached = recording.layers(lab.position).count();
    let enlarged = lab.enlarged_board(recording);
    let shape = Vec2::new(terrain.width() as f32, terrain.height() as f32);
    let side = if recording.layers.len() > 6 { size::CROWDED_SMALL_BOARD } else { size::SMALL_BOARD };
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
        let picture = picture(image.clone(), shape, Vec2::splat(side));
        Some(face.stacked().width(side + UNIT + size::STRONG_EDGE).with(label.one_line()).with(picture))
    };
    let more = if reached > MOST_BOARDS { format!(", the first {MOST_BOARDS} shown") } else { String::new() };
    let maze = &lab.level.maze;
    let reached = count(reached, if maze.is_classic() { "key set" } else { "board" });
    let title =
        small(format!("{reached} reached{more}. Choose one to enlarge it.{}", inventory_labels::signs(maze)));
    column()
        .gap(0.5)
        .with(title)
        .with(row().gap(0.25).wrap().with_all(shown_boards(lab, recording).filter_map(board)))
}

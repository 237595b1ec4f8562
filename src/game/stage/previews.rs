//! What menus show of a level before it is played: a thumbnail, and its par.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use super::{
    colours::Colours,
    sprites::smooth_image,
    widgets::{Tone, Widget, theme::*},
};
use crate::{
    art::{Palette, PieceRasters},
    game::{
        messages::{Action, LevelAsset},
        services::{
            jobs::{JobFinished, JobSlot},
            pace::Pace,
            records::Records,
        },
    },
    jobs::FindPars,
    maze::{Cell, Maze},
    profile::LevelId,
    solver::Outcome,
};

/// Beyond this many pictures, all are dropped and made again as they are needed.
const MOST_PICTURES: usize = 200;

pub fn plugin(app: &mut App) {
    app.init_resource::<Known>()
        .init_resource::<JobSlot<FindPars>>()
        .add_observer(keep_pars)
        .add_systems(PostUpdate, ask_pars);
}

#[derive(Resource, Default)]
pub struct Known {
    rasters: Option<PieceRasters>,
    pictures: HashMap<(LevelId, u32), Handle<Image>>,
    /// The interface scale that they were made for.
    scale: f32,
    outcomes: HashMap<LevelId, Outcome>,
    /// The levels that this frame showed without a par.
    wanted: Vec<(LevelId, Arc<Maze>)>,
}

#[derive(SystemParam)]
pub struct Previews<'w> {
    known: ResMut<'w, Known>,
    images: ResMut<'w, Assets<Image>>,
    colours: Res<'w, Colours>,
    pace: ResMut<'w, Pace>,
    scale: Res<'w, UiScale>,
}

impl Previews<'_> {
    pub fn thumbnail(&mut self, asset: &LevelAsset, room: Vec2) -> Widget {
        self.marked_thumbnail(asset, room, &[])
    }

    /// A picture with its name under it, to press.
    pub fn card(&mut self, asset: &LevelAsset, room: Vec2, action: Action) -> Widget {
        pressable(action)
            .fill(Tone::Panel)
            .stacked()
            .gap(0.25)
            .pad(1.0, 1.0)
            .clip()
            .width(room.x + 2.0 * UNIT + size::STRONG_EDGE)
            .with(row().centred().height(room.y).with(self.thumbnail(asset, room)))
            .with(text(asset.details.title(room.x as usize / 9)).one_line())
    }

    /// With a frame around each of these cells.
    pub fn marked_thumbnail(&mut self, asset: &LevelAsset, room: Vec2, marked: &[Cell]) -> Widget {
        let Known { rasters, pictures, scale, .. } = &mut *self.known;
        if rasters.as_ref().is_none_or(|rasters| *rasters.palette() != **self.colours)
            || pictures.len() > MOST_PICTURES
            || *scale != self.scale.0
        {
            *rasters = Some(PieceRasters::new(**self.colours));
            *scale = self.scale.0;
            pictures.clear();
        }
        let terrain = asset.maze.terrain();
        let shape = Vec2::new(terrain.width() as f32, terrain.height() as f32);
        let room = (room - UNIT).min(shape * size::THUMBNAIL_TILE);
        // Twice the pixels that are shown, which filtering halves cleanly.
        let tile = (2.0 * self.scale.0 * (room / shape).min_element()).ceil().clamp(1.0, 128.0) as u32;
        let image = pictures.entry((asset.id.clone(), tile)).or_insert_with(|| {
            self.pace.stay_awake();
            let pixmap = rasters
                .get_or_insert_with(|| PieceRasters::new(**self.colours))
                .grid(&asset.maze.tiles(), tile as usize);
            self.images.add(smooth_image(&pixmap))
        });
        let frames = marked.iter().map(|cell| {
            let corner = Vec2::new(cell.col as f32, shape.y - 1.0 - cell.row as f32) * 100.0 / shape;
            block().strong_edge(Tone::Exact(Palette::FAULT)).at(percent(corner.x), percent(corner.y)).node(
                |node| {
                    node.width = percent(100.0 / shape.x);
                    node.height = percent(100.0 / shape.y);
                },
            )
        });
        block()
            .pad(0.5, 0.5)
            .round(size::THUMBNAIL_RADIUS)
            .fill(Tone::Exact(self.colours.wall))
            .with(picture(image.clone(), shape, room).with_all(frames))
    }

    /// `None` until the solver has answered.
    pub fn outcome(&mut self, asset: &LevelAsset) -> Option<&Outcome> {
        if !self.known.outcomes.contains_key(&asset.id) {
            self.known.wanted.push((asset.id.clone(), asset.maze.clone()));
        }
        self.known.outcomes.get(&asset.id)
    }

    pub fn par_words(&mut self, asset: &LevelAsset) -> String {
        match self.outcome(asset) {
            Some(Outcome::Solved(route)) => format!("par {}", route.len()),
            Some(Outcome::Unsolvable(_)) => "unsolvable".into(),
            Some(Outcome::Undecided { .. }) => "par undecided".into(),
            None => "par …".into(),
        }
    }
}

/// A dozen at a time, so that the first appear soon.
fn ask_pars(mut known: ResMut<Known>, mut pars: ResMut<JobSlot<FindPars>>) {
    let mut wanted = std::mem::take(&mut known.wanted);
    if !wanted.is_empty() && !pars.is_working() {
        wanted.truncate(12);
        pars.ask(FindPars(wanted));
    }
}

fn keep_pars(
    _: On<JobFinished<FindPars>>,
    pars: Res<JobSlot<FindPars>>,
    mut known: ResMut<Known>,
    mut records: ResMut<Records>,
) {
    for (id, outcome) in pars.answer().into_iter().flatten() {
        records.rate(id, outcome);
        known.outcomes.insert(id.clone(), outcome.clone());
    }
}

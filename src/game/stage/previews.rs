//! How menus show a level: a cached thumbnail, and its par in words.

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
        services::{frame_pacing::FramePacing, solver::Pars},
    },
    maze::Cell,
    profile::LevelId,
    solver::Outcome,
};

/// Beyond this many thumbnails, the cache is emptied and fills again on demand.
const MAX_THUMBNAILS: usize = 200;

pub fn plugin(app: &mut App) {
    let rasters = PieceRasters::new(Palette::CALM);
    app.insert_resource(ThumbnailCache { rasters, pictures: default(), scale: 1.0 });
}

#[derive(Resource)]
pub struct ThumbnailCache {
    rasters: PieceRasters,
    /// By level and by the size of a tile in pixels.
    pictures: HashMap<(LevelId, u32), Handle<Image>>,
    /// The interface scale that the pictures were made for.
    scale: f32,
}

/// Makes the widgets that show a level in a menu. Each `max_size` is in the units of `Val::Px`.
#[derive(SystemParam)]
pub struct Previews<'w> {
    pub pars: ResMut<'w, Pars>,
    cache: ResMut<'w, ThumbnailCache>,
    images: ResMut<'w, Assets<Image>>,
    colours: Res<'w, Colours>,
    pace: ResMut<'w, FramePacing>,
    scale: Res<'w, UiScale>,
}

impl Previews<'_> {
    pub fn thumbnail(&mut self, asset: &LevelAsset, max_size: Vec2) -> Widget {
        self.marked_thumbnail(asset, max_size, &[])
    }

    pub fn par_words(&mut self, asset: &LevelAsset) -> String {
        match self.pars.request(asset) {
            Some(Outcome::Solved(route)) => format!("par {}", route.len()),
            Some(Outcome::Unsolvable(_)) => "no way to win".into(),
            Some(Outcome::Undecided { .. }) => "par not known".into(),
            None => "par …".into(),
        }
    }

    /// A button with the level's thumbnail and name.
    pub fn card(&mut self, asset: &LevelAsset, max_size: Vec2, action: Action) -> Widget {
        pressable(action)
            .fill(Tone::Panel)
            .stacked()
            .gap(0.25)
            .pad(1.0, 1.0)
            .clip()
            .width(max_size.x + 2.0 * UNIT + size::STRONG_EDGE)
            .with(row().centred().height(max_size.y).with(self.thumbnail(asset, max_size)))
            // A letter is about 9 units wide.
            .with(text(asset.details.title(max_size.x as usize / 9)).one_line())
    }

    /// A thumbnail with a frame around each of the `marked` cells.
    pub fn marked_thumbnail(&mut self, asset: &LevelAsset, max_size: Vec2, marked: &[Cell]) -> Widget {
        let ThumbnailCache { rasters, pictures, scale } = &mut *self.cache;
        if *rasters.palette() != **self.colours || pictures.len() > MAX_THUMBNAILS || *scale != self.scale.0 {
            *rasters = PieceRasters::new(**self.colours);
            *scale = self.scale.0;
            pictures.clear();
        }
        let terrain = asset.maze.terrain();
        let shape = Vec2::new(terrain.width() as f32, terrain.height() as f32);
        let max_size = (max_size - UNIT).min(shape * size::THUMBNAIL_TILE);
        // The image has twice the pixels that are shown, which filtering halves cleanly.
        let tile = (2.0 * self.scale.0 * (max_size / shape).min_element()).ceil().clamp(1.0, 128.0) as u32;
        let image = pictures.entry((asset.id.clone(), tile)).or_insert_with(|| {
            self.pace.stay_awake();
            let pixmap = rasters.grid(&asset.maze.tiles(), tile as usize);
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
            .with(picture(image.clone(), shape, max_size).with_all(frames))
    }
}

//! What menus show of a level before it is played: a thumbnail, and its par.

use std::{sync::Arc, time::Duration};

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

use crate::{
    art::Rasters,
    game::{
        board::smooth_image,
        library::LevelAsset,
        pace::Pace,
        solver::{self, Answered, Solver},
        ui::{Colours, Tone, Widget, theme::*},
    },
    maze::Maze,
    profile::LevelId,
    solver::{Outcome, solve},
};

/// Beyond this many pictures, all are dropped and made again as they are needed.
const MOST_PICTURES: usize = 200;

pub fn plugin(app: &mut App) {
    app.init_resource::<Known>()
        .add_plugins(solver::plugin::<Solved>)
        .add_observer(keep_pars)
        .add_systems(PostUpdate, ask_pars);
}

struct Solved(Vec<(LevelId, Outcome)>);

#[derive(Resource, Default)]
pub struct Known {
    rasters: Option<Rasters>,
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
        let Known { rasters, pictures, scale, .. } = &mut *self.known;
        if rasters.as_ref().is_none_or(|rasters| *rasters.palette() != **self.colours)
            || pictures.len() > MOST_PICTURES
            || *scale != self.scale.0
        {
            *rasters = Some(Rasters::new(**self.colours));
            *scale = self.scale.0;
            pictures.clear();
        }
        let terrain = asset.maze.terrain();
        let shape = Vec2::new(terrain.width() as f32, terrain.height() as f32);
        let room = (room - 8.0).min(shape * 56.0);
        // Twice the pixels that are shown, which filtering halves cleanly.
        let tile = (2.0 * self.scale.0 * (room / shape).min_element()).ceil().clamp(1.0, 128.0) as u32;
        let image = pictures.entry((asset.id.clone(), tile)).or_insert_with(|| {
            self.pace.stay_awake();
            let pixmap = rasters
                .get_or_insert_with(|| Rasters::new(**self.colours))
                .grid(&asset.maze.tiles(), tile as usize);
            self.images.add(smooth_image(&pixmap))
        });
        block().pad(0.5, 0.5).round(6.0).fill(Tone::Exact(self.colours.wall)).with(picture(
            image.clone(),
            shape,
            room,
        ))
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

fn ask_pars(mut known: ResMut<Known>, mut solver: ResMut<Solver<Solved>>) {
    let wanted = std::mem::take(&mut known.wanted);
    if !wanted.is_empty() && !solver.is_working() {
        solver.ask_within(Duration::MAX, move |budget| {
            let outcomes = wanted
                .into_iter()
                .take(12)
                .map(|(id, maze)| (id, solve(&maze, &budget.at_most(Duration::from_secs(1)))));
            Solved(outcomes.collect())
        });
    }
}

fn keep_pars(
    _: On<Answered<Solved>>,
    solver: Res<Solver<Solved>>,
    mut known: ResMut<Known>,
    mut profile: ResMut<crate::game::saving::Profile>,
) {
    for (id, outcome) in solver.answer().into_iter().flat_map(|solved| &solved.0) {
        profile.rate(id, outcome);
        known.outcomes.insert(id.clone(), outcome.clone());
    }
}

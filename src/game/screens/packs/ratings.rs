//! The difficulty, from 1 to 10, of each level in the pack that is being edited.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    game::{
        messages::{LevelAsset, Phase, Screen},
        services::{
            jobs::{JobFinished, JobSlot, clear_job},
            library::{LibraryView, ShownPack},
            solver::Pars,
        },
        stage::widgets::{Widget, theme::*},
    },
    jobs::{Batch, Criticise},
    profile::LevelId,
};

/// How many levels one job rates. The number is small, so that the first ratings appear soon.
const BATCH_SIZE: usize = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Ratings>()
        .init_resource::<JobSlot<Batch<Criticise>, RatedLevels>>()
        .add_observer(keep_ratings)
        .add_systems(OnExit(Screen::Pack), clear_job::<Batch<Criticise>, RatedLevels>)
        .add_systems(Update, rate_levels.run_if(in_state(Screen::Pack)).in_set(Phase::Jobs));
}

/// `None` for a level that is too large to rate.
#[derive(Resource, Default)]
pub struct Ratings(HashMap<LevelId, Option<usize>>);

/// The tag of the job, with the levels that it rates.
struct RatedLevels(Vec<LevelId>);

/// Only a level whose par is known can be rated.
fn rate_levels(
    library: LibraryView,
    shown_pack: Res<ShownPack>,
    ratings: Res<Ratings>,
    mut pars: ResMut<Pars>,
    mut critiques: ResMut<JobSlot<Batch<Criticise>, RatedLevels>>,
) {
    let job = |(_, asset): (_, &LevelAsset)| {
        let optimal = pars.request(asset)?.route()?.clone();
        Some((asset.id.clone(), Criticise { maze: asset.maze.clone(), optimal }))
    };
    let unrated = library.levels(&shown_pack.pack).filter(|(_, asset)| !ratings.0.contains_key(&asset.id));
    let (levels, jobs): (Vec<_>, Vec<_>) = unrated.filter_map(job).take(BATCH_SIZE).unzip();
    if !levels.is_empty() && !critiques.is_running() {
        critiques.start_for(RatedLevels(levels), Batch(jobs));
    }
}

fn keep_ratings(
    _: On<JobFinished<Batch<Criticise>, RatedLevels>>,
    critiques: Res<JobSlot<Batch<Criticise>, RatedLevels>>,
    mut ratings: ResMut<Ratings>,
) {
    let Some((RatedLevels(levels), critiques)) = critiques.tag_and_answer() else { return };
    ratings.0.extend(levels.iter().cloned().zip(critiques.iter().map(|critique| critique.difficulty)));
}

impl Ratings {
    /// A level's rating, beside `par`, which is text such as "par 12".
    pub fn show(&self, id: &LevelId, par: String) -> Widget {
        let difficulty = self.0.get(id).copied().flatten();
        column()
            .gap(0.5)
            .width(size::RATING)
            .with(small(par).one_line())
            .maybe(difficulty.map(|difficulty| progress_bar(difficulty as f32 / 10.0)))
            .maybe(
                difficulty.map(|difficulty| small(format!("difficulty about {difficulty} of 10")).one_line()),
            )
    }
}

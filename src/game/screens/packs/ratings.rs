//! Each level's trap and difficulty. Read down the list, their bars are the pack's curve.

use bevy::{platform::collections::HashMap, prelude::*};

use crate::{
    game::{
        messages::{Phase, Screen},
        services::{
            jobs::{JobFinished, JobSlot, forget},
            library::{Catalogue, ShownPack},
        },
        stage::widgets::{Widget, theme::*},
    },
    jobs::{RateLevels, Rating},
    profile::LevelId,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Ratings>()
        .init_resource::<JobSlot<RateLevels>>()
        .add_observer(keep)
        .add_systems(OnExit(Screen::Pack), forget::<RateLevels>)
        .add_systems(Update, ask.run_if(in_state(Screen::Pack)).in_set(Phase::Jobs));
}

#[derive(Resource, Default)]
pub struct Ratings(HashMap<LevelId, Rating>);

/// A few at a time, so that the first appear soon.
fn ask(
    catalogue: Catalogue,
    browsing: Res<ShownPack>,
    ratings: Res<Ratings>,
    mut asked: ResMut<JobSlot<RateLevels>>,
) {
    let unrated = catalogue.levels(&browsing.shelf).filter(|(_, asset)| !ratings.0.contains_key(&asset.id));
    let wanted: Vec<_> = unrated.take(4).map(|(_, asset)| (asset.id.clone(), asset.maze.clone())).collect();
    if !wanted.is_empty() && !asked.is_working() {
        asked.ask(RateLevels(wanted));
    }
}

fn keep(_: On<JobFinished<RateLevels>>, asked: Res<JobSlot<RateLevels>>, mut ratings: ResMut<Ratings>) {
    ratings.0.extend(asked.answer().into_iter().flatten().cloned());
}

impl Ratings {
    /// `par` is in words.
    pub fn show(&self, id: &LevelId, par: String) -> Widget {
        let Rating { trap, difficulty } = self.0.get(id).copied().unwrap_or_default();
        let figures = row()
            .with(small(par).one_line())
            .with(spacer())
            .maybe(trap.map(|trap| small(format!("trap {trap}")).one_line()));
        column()
            .gap(0.5)
            .width(size::RATING)
            .with(figures)
            .maybe(difficulty.map(|difficulty| progress_bar(difficulty as f32 / 10.0)))
            .maybe(difficulty.map(|difficulty| small(format!("difficulty about {difficulty}")).one_line()))
    }
}

//! The player's progress: in memory for the game, and stored after every change.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use bevy::prelude::*;

use super::{errands::Inbox, toasts::Toasts};
use crate::{
    game::platform::Platform,
    profile::{Change, LevelId, Progress, Record, stars},
    solver::Outcome,
    store::Store,
};

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let progress =
        platform.load(Store::load_progress, &mut app.world_mut().resource_mut::<Toasts>().warnings);
    app.insert_resource(Records { progress, unsaved: default() })
        .add_systems(Last, save.run_if(resource_changed::<Records>));
}

#[derive(Resource, Deref)]
pub struct Records {
    #[deref]
    progress: Progress,
    /// Whatever piles up during one write goes into the next.
    unsaved: Arc<Mutex<BTreeMap<LevelId, Unsaved>>>,
}

struct Unsaved {
    before: Record,
    changes: Vec<Change>,
}

impl Records {
    pub fn change(&mut self, id: &LevelId, change: Change) {
        if let Ok(mut unsaved) = self.unsaved.lock() {
            let first = || Unsaved { before: self.progress.record(id).clone(), changes: Vec::new() };
            unsaved.entry(id.clone()).or_insert_with(first).changes.push(change.clone());
        }
        self.progress.apply(id, change);
    }

    /// Gives a level's best route the stars that it can now be shown to deserve.
    pub fn rate(&mut self, id: &LevelId, outcome: &Outcome) {
        if let Some((best, least_par)) = self.best(id).zip(outcome.least_par())
            && stars(best.route.len(), least_par) > best.stars
        {
            self.change(id, Change::Rated { least_par });
        }
    }
}

fn save(records: Res<Records>, platform: Res<Platform>, inbox: Res<Inbox>) {
    let unsaved = records.unsaved.clone();
    let warn = inbox.reply(super::toasts::warn);
    platform.with_store(move |store| {
        let unsaved = unsaved.lock().map(|mut unsaved| std::mem::take(&mut *unsaved)).unwrap_or_default();
        let warnings: Vec<String> = unsaved
            .into_iter()
            .flat_map(|(id, level)| store.update_record(&id, level.before, level.changes))
            .collect();
        if !warnings.is_empty() {
            warn(warnings);
        }
    });
}

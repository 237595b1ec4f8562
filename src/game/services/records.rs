//! The player's progress: in memory for the game, and stored after every change.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;

use super::{errands::Inbox, toasts::Toasts};
use crate::{
    game::platform::Platform,
    profile::{Change, LevelId, Progress, stars},
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let progress = platform.load(&mut app.world_mut().resource_mut::<Toasts>().warnings);
    app.insert_resource(Records { progress, unsaved: default() })
        .add_systems(Last, save.run_if(resource_changed::<Records>));
}

#[derive(Resource, Deref)]
pub struct Records {
    #[deref]
    progress: Progress,
    /// Whatever piles up during one write goes into the next.
    unsaved: Arc<Mutex<Vec<(LevelId, Change)>>>,
}

impl Records {
    pub fn change(&mut self, id: &LevelId, change: Change) {
        self.progress.apply(id, change.clone());
        if let Ok(mut unsaved) = self.unsaved.lock() {
            unsaved.push((id.clone(), change));
        }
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
        let changes = unsaved.lock().map(|mut unsaved| std::mem::take(&mut *unsaved)).unwrap_or_default();
        if changes.is_empty() {
            return;
        }
        let warnings = store.update(|progress: &mut Progress| {
            for (id, change) in changes {
                progress.apply(&id, change);
            }
        });
        if !warnings.is_empty() {
            warn(warnings);
        }
    });
}

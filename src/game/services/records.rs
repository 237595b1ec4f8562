//! The player's progress: a record for each level.

use bevy::prelude::*;

use super::saved::{self, Saved};
use crate::{
    profile::{LevelId, Progress, RecordChange, stars},
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(saved::plugin::<Progress>);
}

pub type Records = Saved<Progress>;

impl Records {
    pub fn change(&mut self, id: &LevelId, change: RecordChange) {
        self.apply((id.clone(), change));
    }

    /// Gives a level's best route the stars that it can now be shown to deserve.
    pub fn rate(&mut self, id: &LevelId, outcome: &Outcome) {
        if let Some((best, least_par)) = self.best(id).zip(outcome.least_par())
            && stars(best.route.len(), least_par) > best.stars
        {
            self.change(id, RecordChange::Rated { least_par });
        }
    }
}

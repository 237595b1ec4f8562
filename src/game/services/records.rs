//! The player's progress: a record for each level, with its best win, past attempts and unfinished attempt.

use bevy::prelude::*;

use super::saved::{self, Saved};
use crate::profile::{LevelId, Progress, RecordChange};

pub fn plugin(app: &mut App) {
    app.add_plugins(saved::plugin::<Progress>);
}

pub type Records = Saved<Progress>;

impl Records {
    pub fn change(&mut self, id: &LevelId, change: RecordChange) {
        self.apply((id.clone(), change));
    }
}

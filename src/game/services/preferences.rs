//! The settings, which any system may change in place. What differs at the end of a frame is saved.

use bevy::prelude::*;

use super::saved::{self, Saved, WriteChanges};
use crate::{game::platform::Platform, profile::Settings, store::FileId};

pub fn plugin(app: &mut App) {
    app.add_plugins(saved::plugin::<Settings>);
    let settings = Settings::clone(app.world().resource::<Saved<Settings>>());
    let has_changed = resource_changed::<Preferences>.or_eager(resource_changed::<Saved<Settings>>);
    let mut preferences = Preferences(settings.clone());
    if let Some(wishes) = app.world().resource::<Platform>().wishes {
        preferences.follow_wishes(wishes);
    }
    app.insert_resource(LastMerged(settings))
        .insert_resource(preferences)
        .add_systems(Last, merge.run_if(has_changed).before(WriteChanges));
}

#[derive(Resource, Deref, DerefMut, PartialEq)]
pub struct Preferences(Settings);

/// What the preferences and the saved settings both were after the last merge.
#[derive(Resource)]
struct LastMerged(Settings);

impl Preferences {
    pub fn remember_file(&mut self, id: &FileId, platform: &Platform) {
        if let Some(address) = platform.lasting_address(id) {
            Settings::remember(&mut self.recent_files, address);
        }
    }
}

/// Saves the changes made here, and takes over the changes saved by other windows or tabs of the game.
fn merge(
    mut preferences: ResMut<Preferences>,
    mut saved: ResMut<Saved<Settings>>,
    mut last: ResMut<LastMerged>,
) {
    if preferences.0 != last.0 {
        saved.apply((last.0.clone(), preferences.0.clone()));
    }
    last.0 = Settings::clone(&saved);
    preferences.set_if_neq(Preferences(last.0.clone()));
}

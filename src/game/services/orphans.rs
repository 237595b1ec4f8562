//! The drafts that had unsaved changes when a running copy stopped. The editor offers them again.

use bevy::prelude::*;

use super::{errands::Inbox, saving::SyncStore};
use crate::{
    game::platform::Platform,
    store::{RecoveredDraft, Store},
};

pub fn plugin(app: &mut App) {
    let orphans = app.world().resource::<Platform>().load(Store::orphans);
    app.insert_resource(RecoveredDrafts(orphans))
        .add_observer(|_: On<SyncStore>, mut commands: Commands| commands.run_system_cached(look_again));
}

/// Newest first.
#[derive(Resource, Deref)]
pub struct RecoveredDrafts(Vec<RecoveredDraft>);

pub fn look_again(platform: Res<Platform>, inbox: Res<Inbox>) {
    let reply = inbox
        .reply(|In(found): In<Vec<RecoveredDraft>>, mut orphans: ResMut<RecoveredDrafts>| orphans.0 = found);
    platform.with_store(move |store| reply(store.orphans()));
}

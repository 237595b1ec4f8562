//! The drafts that had unsaved changes when a window or tab of the game stopped. The editor offers them again.

use bevy::prelude::*;

use super::{store_queue::StoreQueue, store_sync::SyncStore};
use crate::store::{RecoveredDraft, Store};

pub fn plugin(app: &mut App) {
    let drafts = app.world().resource::<StoreQueue>().wait_for(Store::recovered_drafts);
    app.insert_resource(RecoveredDrafts(drafts))
        .add_observer(|_: On<SyncStore>, mut commands: Commands| commands.run_system_cached(look_again));
}

/// The newest draft comes first.
#[derive(Resource, Deref)]
pub struct RecoveredDrafts(Vec<RecoveredDraft>);

/// A system that reads the list from the store again.
pub fn look_again(queue: Res<StoreQueue>) {
    queue.run(
        Store::recovered_drafts,
        |In(found): In<Vec<RecoveredDraft>>, mut drafts: ResMut<RecoveredDrafts>| drafts.0 = found,
    );
}

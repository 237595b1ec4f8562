//! Noticing that the open level's file has changed.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    clock::Clock,
    errands::{Inbox, Postbox},
};
use crate::{
    game::platform::{FromPage, Platform},
    store::FileId,
};

/// A save is several events, and the file may be half written between them.
const QUIET: Duration = Duration::from_millis(80);

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let postbox = app.world().resource::<Inbox>().postbox.clone();
    app.insert_resource(Watch { file: None, last_event: None, platform, postbox })
        .add_observer(follow_other_tabs);
}

#[derive(Resource)]
pub struct Watch {
    file: Option<FileId>,
    last_event: Option<Duration>,
    platform: Platform,
    postbox: Postbox,
}

impl Watch {
    pub fn follow(&mut self, file: Option<&FileId>) {
        if self.file.as_ref() != file {
            self.file = file.cloned();
            self.start();
        }
    }

    /// Whether the file has changed since this last said so.
    pub fn take_change(&mut self, clock: &Clock) -> bool {
        let has_changed = self.last_event.is_some_and(|last| clock.now >= last + QUIET);
        if has_changed {
            self.start();
        }
        has_changed
    }

    fn start(&mut self) {
        self.last_event = None;
        let postbox = self.postbox.clone();
        self.platform.watch(self.file.as_ref(), move || postbox.post(note_event));
    }
}

fn follow_other_tabs(letter: On<FromPage>, watch: Res<Watch>, mut commands: Commands) {
    if let (FromPage::Changed { addresses }, Some(file)) = (&*letter, &watch.file)
        && addresses.contains(&watch.platform.address(file))
    {
        commands.queue(note_event);
    }
}

fn note_event(world: &mut World) {
    let now = world.resource::<Clock>().now;
    let mut watch = world.resource_mut::<Watch>();
    watch.last_event = Some(now);
    watch.platform.wake_in(2 * QUIET);
}

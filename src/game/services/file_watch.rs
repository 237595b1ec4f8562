//! Notices when something else changes the file of the level that is being played or edited.

use std::time::Duration;

use bevy::prelude::*;

use super::{callbacks::CommandSender, clock::Clock};
use crate::{
    game::{
        messages::Phase,
        platform::{FromPage, Platform},
    },
    store::FileId,
};

/// One save is several file events, and the file may be half written between them. So a change is reported only
/// after this long without an event.
const DEBOUNCE: Duration = Duration::from_millis(80);

pub fn plugin(app: &mut App) {
    let platform = app.world().resource::<Platform>().clone();
    let sender = app.world().resource::<CommandSender>().clone();
    app.insert_resource(FileWatch { file: None, last_event: None, platform, sender })
        .add_observer(follow_other_tabs)
        .add_systems(Update, report_change.in_set(Phase::Rules));
}

/// The watched file has been changed, replaced or removed.
#[derive(Event)]
pub struct FileChanged(pub FileId);

#[derive(Resource)]
pub struct FileWatch {
    file: Option<FileId>,
    last_event: Option<Duration>,
    platform: Platform,
    sender: CommandSender,
}

impl FileWatch {
    /// Watches `file` in place of the file that was watched before.
    pub fn follow(&mut self, file: Option<&FileId>) {
        if self.file.as_ref() != file {
            self.file = file.cloned();
            self.restart();
        }
    }

    fn restart(&mut self) {
        self.last_event = None;
        let sender = self.sender.clone();
        self.platform.watch(self.file.as_ref(), move || sender.send(note_event));
    }
}

fn follow_other_tabs(message: On<FromPage>, watch: Res<FileWatch>, mut commands: Commands) {
    if let (FromPage::Changed { addresses }, Some(file)) = (&*message, &watch.file)
        && addresses.contains(&watch.platform.address(file))
    {
        commands.queue(note_event);
    }
}

fn note_event(world: &mut World) {
    let now = world.resource::<Clock>().now;
    let mut watch = world.resource_mut::<FileWatch>();
    watch.last_event = Some(now);
    watch.platform.wake_in(2 * DEBOUNCE);
}

fn report_change(clock: Res<Clock>, mut watch: ResMut<FileWatch>, mut commands: Commands) {
    if watch.last_event.is_some_and(|last| clock.now >= last + DEBOUNCE)
        && let Some(file) = watch.file.clone()
    {
        watch.restart();
        commands.trigger(FileChanged(file));
    }
}

//! What a screen reader says without being asked: [`Announce`] events, and the new words of announced widgets.

use accesskit::{Live, Role};
use bevy::{
    a11y::{AccessibilityNode, AccessibilitySystems},
    prelude::*,
};

use crate::game::{messages::Announce, services::frame_pacing::FramePacing};

pub fn plugin(app: &mut App) {
    app.init_resource::<Announcer>()
        .add_observer(queue_announcement)
        .add_systems(PostUpdate, announce.before(AccessibilitySystems::Update));
}

#[derive(Resource, Default)]
pub(super) struct Announcer {
    /// What is to be said at the end of this frame.
    queued: Vec<String>,
    /// The words of the announced widgets in the previous frame.
    shown: Vec<String>,
}

/// The last announcement. Each has an entity of its own, so that the same words twice are said twice.
#[derive(Component)]
pub(super) struct Announcement;

impl Announcer {
    /// Takes the words of this frame's announced widgets, and queues those that are new.
    pub(super) fn follow_widgets(&mut self, shown: Vec<String>) {
        let is_new = |words: &&String| !words.is_empty() && !self.shown.contains(words);
        self.queued.extend(shown.iter().filter(is_new).cloned());
        self.shown = shown;
    }
}

fn queue_announcement(
    announce: On<Announce>,
    mut announcer: ResMut<Announcer>,
    mut pace: ResMut<FramePacing>,
) {
    announcer.queued.push(announce.0.clone());
    pace.stay_awake();
}

pub(super) fn announce(
    mut announcer: ResMut<Announcer>,
    previous: Query<Entity, With<Announcement>>,
    mut commands: Commands,
) {
    if announcer.queued.is_empty() {
        return;
    }
    for entity in &previous {
        commands.entity(entity).despawn();
    }
    let mut node = accesskit::Node::new(Role::Label);
    node.set_live(Live::Polite);
    node.set_value(std::mem::take(&mut announcer.queued).join("\n"));
    commands.spawn((Announcement, AccessibilityNode(node)));
}

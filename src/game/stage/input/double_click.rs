//! Ignoring the second half of a double click or double tap, which was not aimed at whatever the first half has
//! changed.
//!
//! The second half counts only on a button that is still there and still has the same action, such as Undo.

use std::time::Duration;

use bevy::{prelude::*, ui::UiSystems};

use crate::game::{
    messages::{Action, Dialog, Screen},
    stage::widgets::{NodePlacement, WidgetRole},
};

/// The most time from the end of the first click to the beginning of the second.
const INTERVAL: Duration = Duration::from_millis(450);
/// How far apart the two clicks may be, in logical pixels.
const MOUSE_SLACK: f32 = 6.0;
const FINGER_SLACK: f32 = 32.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<DoubleClickGuard>()
        .add_systems(PostUpdate, check_clicked_button.after(UiSystems::PostLayout));
}

#[derive(Resource, Default)]
pub struct DoubleClickGuard {
    /// The last release of a mouse button or a finger, whether or not it completed a click.
    pub(super) release: Release,
    first_click: Option<FirstClick>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Release {
    pub position: Vec2,
    pub time: Duration,
    pub by_finger: bool,
}

struct FirstClick {
    release: Release,
    /// A second press within this area is the second half of a double click.
    area: Rect,
    /// The button that was clicked, for as long as clicking it again would do the same.
    repeatable: Option<(Entity, Action)>,
}

impl Release {
    fn surroundings(self) -> Rect {
        let slack = if self.by_finger { FINGER_SLACK } else { MOUSE_SLACK };
        Rect::from_center_half_size(self.position, Vec2::splat(slack))
    }
}

impl DoubleClickGuard {
    pub(super) fn note_button(&mut self, button: Entity, action: &Action) {
        let repeatable = (!action.is_once).then(|| (button, action.clone()));
        self.first_click =
            Some(FirstClick { release: self.release, area: self.release.surroundings(), repeatable });
    }

    /// Guards a clicked tile. A second click would slide back over the ice, or replace the key that was just placed.
    pub fn note_tile(&mut self, tile: Rect) {
        // The neighbouring tiles stay clickable, however small they are.
        let near = self.release.surroundings().intersect(tile.inflate(tile.width() / 4.0));
        self.first_click =
            Some(FirstClick { release: self.release, area: tile.union(near), repeatable: None });
    }

    pub(super) fn forget(&mut self) {
        self.first_click = None;
    }

    /// Whether a press at this position and time is to be ignored.
    pub(super) fn refuses(&self, position: Vec2, time: Duration) -> bool {
        self.first_click.as_ref().is_some_and(|first| {
            first.repeatable.is_none()
                && first.area.contains(position)
                && time < first.release.time + INTERVAL
        })
    }
}

/// The clicked button stops being repeatable when it moves or changes, or when the screen or the dialog does.
fn check_clicked_button(
    screen: Res<State<Screen>>,
    dialog: Res<State<Dialog>>,
    scale: Res<UiScale>,
    widgets: Query<(&WidgetRole, NodePlacement)>,
    mut guard: ResMut<DoubleClickGuard>,
) {
    let Some(FirstClick { release, repeatable, .. }) = &mut guard.first_click else { return };
    let is_unchanged = |(button, old_action): &(Entity, Action)| match widgets.get(*button) {
        Ok((WidgetRole::Button { action, .. }, placed)) => {
            action == old_action && placed.rect(&scale).contains(release.position)
        }
        _ => false,
    };
    *repeatable =
        repeatable.take().filter(is_unchanged).filter(|_| !screen.is_changed() && !dialog.is_changed());
}

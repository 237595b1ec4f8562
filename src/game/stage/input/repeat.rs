//! Key repeat, at the player's own rate and for gamepads and fingers too. A repeat never outlives its screen.

use std::time::Duration;

use bevy::prelude::*;

use super::{InputQueue, PadButton};
use crate::game::{
    messages::{Action, Dialog, KeyContext, Navigator, Screen},
    services::{clock::Clock, frame_pacing::FramePacing, preferences::Preferences},
    stage::keymap::Binding,
};

const FIRST_DELAY: Duration = Duration::from_millis(260);

pub fn plugin(app: &mut App) {
    app.init_resource::<KeyRepeat>().add_systems(Update, stop_repeating.run_if(state_changed::<Screen>));
}

#[derive(Clone, Copy, PartialEq)]
pub enum RepeatSource {
    Key(KeyCode),
    /// A key that was pressed with Ctrl or Cmd. It follows the operating system's key repeat.
    Shortcut(KeyCode),
    Pad(PadButton),
    /// A finger that has swiped, and stays down.
    Finger,
}

#[derive(Resource, Default)]
pub struct KeyRepeat {
    /// What is held down. The last entry repeats, and when it is released, the entry before it takes over.
    sources: Vec<(RepeatSource, Action)>,
    /// When the next repeat is due.
    due: Duration,
    /// The screen and the dialog on which the sources were pressed.
    pressed_on: (Screen, Dialog),
}

impl KeyRepeat {
    pub fn release(&mut self, source: RepeatSource) {
        self.sources.retain(|(held, _)| *held != source);
    }

    pub(super) fn release_keys(&mut self) {
        self.sources.retain(|(held, _)| !matches!(held, RepeatSource::Key(_) | RepeatSource::Shortcut(_)));
    }

    /// Whether this action's shortcut is the last thing that was pressed, and may repeat.
    pub(super) fn has_shortcut(&self, action: &Action) -> bool {
        matches!(self.sources.last(), Some((RepeatSource::Shortcut(_), held)) if held == action)
    }

    /// Begins the wait for the first repeat again.
    pub fn postpone(&mut self, clock: &Clock) {
        self.due = clock.now + FIRST_DELAY;
    }

    pub fn release_pad(&mut self, pad: Entity) {
        self.sources.retain(|(held, _)| !matches!(held, RepeatSource::Pad(button) if button.pad == pad));
    }
}

/// Runs a binding's action, and starts to repeat it if the binding repeats.
pub fn press_binding(
    In((source, binding)): In<(RepeatSource, Binding)>,
    clock: Res<Clock>,
    navigator: Navigator,
    mut key_repeat: ResMut<KeyRepeat>,
    mut commands: Commands,
) {
    let pressed_on = navigator.destination();
    if !binding.repeats || key_repeat.pressed_on != pressed_on {
        key_repeat.sources.clear();
    }
    if binding.repeats {
        key_repeat.release(source);
        key_repeat.sources.push((source, binding.action.clone()));
    }
    key_repeat.postpone(&clock);
    key_repeat.pressed_on = pressed_on;
    // While a menu is open, one of the screen's own shortcuts also closes the menu.
    let is_under_menu = navigator.dialog() != Dialog::None
        && !matches!(binding.context, KeyContext::Menu | KeyContext::Anywhere | KeyContext::Won);
    commands.queue(if is_under_menu { binding.action.chosen() } else { binding.action });
}

pub(super) fn repeat_held_action(
    clock: Res<Clock>,
    preferences: Res<Preferences>,
    queue: Res<InputQueue>,
    navigator: Navigator,
    mut key_repeat: ResMut<KeyRepeat>,
    mut pace: ResMut<FramePacing>,
    mut commands: Commands,
) {
    if preferences.key_repeat == 0 || key_repeat.pressed_on != navigator.destination() {
        key_repeat.sources.clear();
    }
    let Some((RepeatSource::Key(_) | RepeatSource::Pad(_) | RepeatSource::Finger, action)) =
        key_repeat.sources.last().cloned()
    else {
        return;
    };
    pace.stay_awake();
    // The release may be among the inputs that are still queued.
    if clock.now >= key_repeat.due && queue.inputs.is_empty() {
        key_repeat.due = (key_repeat.due + Duration::from_secs(1) / preferences.key_repeat).max(clock.now);
        commands.queue(action);
    }
}

/// Runs on every change of screen, including entering the same screen again for the next level.
fn stop_repeating(mut key_repeat: ResMut<KeyRepeat>) {
    key_repeat.sources.clear();
}

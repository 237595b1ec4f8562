//! Key repeat, at the player's own rate and for gamepads and fingers too. A held key never outlives its screen.

use std::time::Duration;

use bevy::prelude::*;

use super::{InputQueue, gamepad::PadButton};
use crate::game::{
    messages::{Action, Dialog, KeyContext, Navigator, Screen},
    services::{clock::Clock, pace::Pace, preferences::Preferences},
    stage::keymap::Binding,
};

const FIRST_DELAY: Duration = Duration::from_millis(260);

pub fn plugin(app: &mut App) {
    app.init_resource::<KeyRepeat>().add_systems(Update, let_go.run_if(state_changed::<Screen>));
}

#[derive(Clone, Copy, PartialEq)]
pub enum RepeatSource {
    Key(KeyCode),
    /// A key that was pressed with Ctrl or Cmd. It repeats only when the system says that it does.
    Shortcut(KeyCode),
    Pad(PadButton),
    /// One that has swiped, and stays down.
    Finger,
}

#[derive(Resource, Default)]
pub struct KeyRepeat {
    /// The last one repeats. When it is let go, the one before takes over.
    sources: Vec<(RepeatSource, Action)>,
    due: Duration,
    /// Where they were pressed.
    place: (Screen, Dialog),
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

pub fn press(
    In((source, binding)): In<(RepeatSource, Binding)>,
    clock: Res<Clock>,
    navigator: Navigator,
    mut held: ResMut<KeyRepeat>,
    mut commands: Commands,
) {
    let place = navigator.destination();
    if !binding.repeats || held.place != place {
        held.sources.clear();
    }
    if binding.repeats {
        held.release(source);
        held.sources.push((source, binding.action.clone()));
    }
    held.due = clock.now + FIRST_DELAY;
    held.place = place;
    // A shortcut of the screen under a menu closes the menu.
    let is_under_menu = navigator.dialog() != Dialog::None
        && !matches!(binding.context, KeyContext::Menu | KeyContext::Anywhere | KeyContext::Won);
    commands.queue(if is_under_menu { binding.action.chosen() } else { binding.action });
}

pub(super) fn repeat(
    (clock, preferences, queue): (Res<Clock>, Res<Preferences>, Res<InputQueue>),
    navigator: Navigator,
    mut held: ResMut<KeyRepeat>,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    if preferences.key_repeat == 0 || held.place != navigator.destination() {
        held.sources.clear();
    }
    let Some((RepeatSource::Key(_) | RepeatSource::Pad(_) | RepeatSource::Finger, action)) =
        held.sources.last().cloned()
    else {
        return;
    };
    pace.stay_awake();
    // The release may be among what is still waiting.
    if clock.now >= held.due && queue.inputs.is_empty() {
        held.due = (held.due + Duration::from_secs(1) / preferences.key_repeat).max(clock.now);
        commands.queue(action);
    }
}

/// Entering the same screen again, as going on to the next level does, is a change too.
fn let_go(mut held: ResMut<KeyRepeat>) {
    held.sources.clear();
}

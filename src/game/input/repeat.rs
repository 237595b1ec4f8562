//! Key repeat, at the player's own rate and for gamepads too. A held key never outlives its screen.

use std::time::Duration;

use bevy::prelude::*;

use super::{Action, Binding, Context, Queue, gamepad::PadButton};
use crate::game::{
    pace::{Clock, Pace},
    saving::Preferences,
    screens::{self, Dialog, Screen},
};

const FIRST_DELAY: Duration = Duration::from_millis(260);

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Key(KeyCode),
    Pad(PadButton),
}

#[derive(Resource, Default)]
pub struct Held {
    /// The last one repeats. When it is let go, the one before takes over.
    sources: Vec<(Source, Action)>,
    due: Duration,
    /// Where they were pressed.
    place: (Screen, Dialog),
}

fn place(world: &World) -> (Screen, Dialog) {
    (**world.resource::<State<Screen>>(), **world.resource::<State<Dialog>>())
}

impl Held {
    pub fn press(world: &mut World, source: Source, binding: &Binding) {
        let (now, place) = (world.resource::<Clock>().now(), place(world));
        let mut held = world.resource_mut::<Self>();
        if binding.repeats && held.place == place {
            held.release(source);
            held.sources.push((source, binding.action.clone()));
        } else {
            held.sources = binding.repeats.then(|| (source, binding.action.clone())).into_iter().collect();
        }
        (held.due, held.place) = (now + FIRST_DELAY, place);
        // A shortcut of the screen under a menu closes the menu.
        let is_under_menu = place.1 != Dialog::None
            && !matches!(binding.context, Context::Menu | Context::Anywhere | Context::Won);
        if is_under_menu { binding.action.clone().chosen() } else { binding.action.clone() }.fire(world);
    }

    pub fn release_pad(&mut self, pad: Entity) {
        self.sources.retain(|(held, _)| !matches!(held, Source::Pad(button) if button.pad == pad));
    }

    pub fn release(&mut self, source: Source) {
        self.sources.retain(|(held, _)| *held != source);
    }
}

pub fn repeat(world: &mut World) {
    let (now, rate) = (world.resource::<Clock>().now(), world.resource::<Preferences>().key_repeat);
    let is_stale = rate == 0 || screens::is_changing(world) || world.resource::<Held>().place != place(world);
    // The release may be among what is still waiting.
    let is_behind = !world.resource::<Queue>().0.is_empty();
    let mut held = world.resource_mut::<Held>();
    if is_stale {
        held.sources.clear();
    }
    let Some((_, action)) = held.sources.last().cloned() else { return };
    if now >= held.due && !is_behind {
        held.due = (held.due + Duration::from_secs(1) / rate).max(now);
        action.fire(world);
    }
    world.resource_mut::<Pace>().stay_awake();
}

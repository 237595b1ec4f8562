//! Copying text, and asking for what has been copied.

use std::time::Duration;

use bevy::prelude::*;

use super::{callbacks::AwaitedCallbacks, clock::Clock};
use crate::{
    game::{
        messages::{Action, Dialog, Navigator, Phase, Screen, Toast, act},
        platform::Platform,
    },
    words::sentence,
};

/// How long the program that owns the clipboard has to answer a paste.
const PASTE_TIMEOUT: Duration = Duration::from_secs(4);

pub fn plugin(app: &mut App) {
    app.init_resource::<ClipboardState>()
        .add_observer(copy)
        .add_systems(Update, tell_slow.in_set(Phase::Rules));
}

/// Copies `text`. `what` names the text in the toast that follows: "your route".
#[derive(Event, Clone)]
pub struct CopyText {
    pub what: String,
    pub text: String,
}

/// The answer to [`paste`].
#[derive(Event)]
pub struct Pasted(pub String);

#[derive(Resource, Default)]
struct ClipboardState {
    /// Text that the system's clipboard would not take. It can still be pasted within the game.
    refused: Option<String>,
    /// The screen and dialog on which the pending paste was asked for.
    asked_at: Option<(Screen, Dialog)>,
    /// The time at which to tell the player that the pending paste is slow.
    slow_at: Option<Duration>,
}

pub fn paste() -> Action {
    act(ask)
}

fn copy(
    copy: On<CopyText>,
    platform: Res<Platform>,
    clock: Res<Clock>,
    mut awaited: ResMut<AwaitedCallbacks>,
) {
    let reply = awaited.callback(&clock, tell_copied);
    let copy = copy.clone();
    platform.clipboard.write(copy.text.clone(), Box::new(move |written| reply((written, copy))));
}

fn tell_copied(
    In((written, copy)): In<(Result<(), String>, CopyText)>,
    mut clipboard: ResMut<ClipboardState>,
    mut commands: Commands,
) {
    clipboard.refused = written.is_err().then_some(copy.text);
    commands.trigger(match written {
        Ok(()) => Toast::new(format!("Copied {}.", copy.what)),
        Err(error) => Toast::warning(sentence(&format!("nothing was copied: {error}"))),
    });
}

fn ask(
    clock: Res<Clock>,
    platform: Res<Platform>,
    navigator: Navigator,
    mut awaited: ResMut<AwaitedCallbacks>,
    mut clipboard: ResMut<ClipboardState>,
) {
    clipboard.asked_at = Some(navigator.destination());
    clipboard.slow_at = Some(clock.now + PASTE_TIMEOUT);
    platform.clipboard.read(Box::new(awaited.callback(&clock, deliver)));
    platform.wake_in(PASTE_TIMEOUT);
}

fn deliver(
    In(read): In<Result<String, String>>,
    navigator: Navigator,
    mut clipboard: ResMut<ClipboardState>,
    mut commands: Commands,
) {
    clipboard.slow_at = None;
    // Someone who has gone on to another screen no longer wants the text.
    if clipboard.asked_at.take() != Some(navigator.destination()) {
        return;
    }
    match read.or_else(|error| clipboard.refused.clone().ok_or(error)) {
        Ok(text) if text.trim().is_empty() => commands.trigger(Toast::new("The clipboard holds no text.")),
        Ok(text) => commands.trigger(Pasted(text)),
        Err(error) => {
            commands.trigger(Toast::warning(sentence(&format!("the clipboard can't be read: {error}"))))
        }
    }
}

/// Gives up on a slow paste, unless the browser may be asking the player for permission.
fn tell_slow(
    clock: Res<Clock>,
    platform: Res<Platform>,
    mut clipboard: ResMut<ClipboardState>,
    mut commands: Commands,
) {
    if clipboard.slow_at.take_if(|due| clock.now >= *due).is_none() {
        return;
    }
    if platform.clipboard.asks_permission() {
        commands.trigger(Toast::new("Waiting for the browser to allow pasting."));
    } else {
        clipboard.asked_at = None;
        commands.trigger(Toast::warning(
            "Nothing was pasted: the program that it was copied from does not answer.",
        ));
    }
}

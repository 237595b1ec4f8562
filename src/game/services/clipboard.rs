//! Copying text, and asking for what has been copied.

use std::time::Duration;

use bevy::prelude::*;

use super::{clock::Clock, errands::Inbox};
use crate::{
    game::{
        messages::{Action, Dialog, Navigator, Phase, Screen, Toast, act},
        platform::Platform,
    },
    words::sentence,
};

/// How long the clipboard's owner has to answer.
const PATIENCE: Duration = Duration::from_secs(4);

pub fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_observer(copy).add_systems(Update, tell_slow.in_set(Phase::Rules));
}

/// `what` names the text to the player: "your route".
#[derive(Event, Clone)]
pub struct CopyText {
    pub what: String,
    pub text: String,
}

/// The answer to [`paste`].
#[derive(Event)]
pub struct Pasted(pub String);

#[derive(Resource, Default)]
struct Clipboard {
    /// What the system would not take, so that it can still be pasted here.
    refused: Option<String>,
    /// Where a paste was asked for.
    asked_at: Option<(Screen, Dialog)>,
    /// When the player is told that the answer is slow.
    slow_at: Option<Duration>,
}

pub fn paste() -> Action {
    act(ask)
}

fn copy(copy: On<CopyText>, platform: Res<Platform>, clock: Res<Clock>, mut inbox: ResMut<Inbox>) {
    let reply = inbox.awaited_reply(&clock, tell_copied);
    let copy = copy.clone();
    platform.clipboard.write(copy.text.clone(), Box::new(move |written| reply((written, copy))));
}

fn tell_copied(
    In((written, copy)): In<(Result<(), String>, CopyText)>,
    mut clipboard: ResMut<Clipboard>,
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
    mut inbox: ResMut<Inbox>,
    mut clipboard: ResMut<Clipboard>,
) {
    clipboard.asked_at = Some(navigator.destination());
    clipboard.slow_at = Some(clock.now + PATIENCE);
    platform.clipboard.read(Box::new(inbox.awaited_reply(&clock, deliver)));
    platform.wake_in(PATIENCE);
}

fn deliver(
    In(read): In<Result<String, String>>,
    navigator: Navigator,
    mut clipboard: ResMut<Clipboard>,
    mut commands: Commands,
) {
    clipboard.slow_at = None;
    // Someone who has gone on to another screen no longer wants it.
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

/// A person who is asked for permission takes their time, so that paste is still awaited.
fn tell_slow(
    clock: Res<Clock>,
    platform: Res<Platform>,
    mut clipboard: ResMut<Clipboard>,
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

//! Copying text, and asking for what has been copied.

use std::time::Duration;

use bevy::prelude::*;

use super::{clock::Clock, errands::Inbox};
use crate::game::{
    messages::{Action, Dialog, Navigator, Phase, Screen, Toast, act},
    platform::Platform,
};

/// How long the clipboard's owner has to answer.
const PATIENCE: Duration = Duration::from_secs(4);

pub fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_observer(copy).add_systems(Update, give_up.in_set(Phase::Rules));
}

/// `what` names the text to the player: "your route".
#[derive(Event)]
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
    /// When and where a paste was asked for.
    asked: Option<(Duration, (Screen, Dialog))>,
}

pub fn paste() -> Action {
    act(ask)
}

fn copy(
    copy: On<CopyText>,
    platform: Res<Platform>,
    mut clipboard: ResMut<Clipboard>,
    mut commands: Commands,
) {
    let written = platform.clipboard.write(copy.text.clone());
    clipboard.refused = written.is_err().then(|| copy.text.clone());
    commands.trigger(match written {
        Ok(()) => Toast::new(format!("Copied {}.", copy.what)),
        Err(error) => Toast::warning(format!("The clipboard can't be used: {error}")),
    });
}

fn ask(
    clock: Res<Clock>,
    platform: Res<Platform>,
    navigator: Navigator,
    mut inbox: ResMut<Inbox>,
    mut clipboard: ResMut<Clipboard>,
) {
    clipboard.asked = Some((clock.now, navigator.destination()));
    platform.clipboard.read(Box::new(inbox.awaited_reply(&clock, deliver)));
    platform.wake_in(PATIENCE);
}

fn deliver(
    In(text): In<Option<String>>,
    navigator: Navigator,
    mut clipboard: ResMut<Clipboard>,
    mut commands: Commands,
) {
    // Someone who has gone on to another screen no longer wants it.
    if clipboard.asked.take().is_none_or(|(_, place)| place != navigator.destination()) {
        return;
    }
    match text.or(clipboard.refused.clone()).filter(|text| !text.trim().is_empty()) {
        Some(text) => commands.trigger(Pasted(text)),
        None => commands.trigger(Toast::new("The clipboard holds no text.")),
    }
}

fn give_up(clock: Res<Clock>, mut clipboard: ResMut<Clipboard>, mut commands: Commands) {
    if clipboard.asked.take_if(|(since, _)| clock.now >= *since + PATIENCE).is_some() {
        commands.trigger(Toast::warning(
            "Nothing was pasted: the program that it was copied from does not answer.",
        ));
    }
}

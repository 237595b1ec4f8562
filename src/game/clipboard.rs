//! Text to and from the system's clipboard. Reading waits for another program, so a thread does it.

use std::{
    sync::{Arc, Mutex, mpsc},
    thread,
    time::Duration,
};

use bevy::prelude::*;

use super::{
    pace::{Clock, Waker},
    screens::{Dialog, Screen},
    ui::Toast,
};

/// How long later presses wait for a paste, so that they come after it.
const HOLD_UP: Duration = Duration::from_millis(500);
/// How long the clipboard's owner has to answer.
const PATIENCE: Duration = Duration::from_secs(4);

pub fn plugin(app: &mut App) {
    app.init_resource::<Clipboard>().add_observer(ask).add_systems(First, deliver.after(super::pace::tick));
}

/// Asks for the clipboard's text, which comes as [`Pasted`].
#[derive(Event)]
pub struct Paste;

#[derive(Event)]
pub struct Pasted(pub String);

/// The system's clipboard, or what stands in for it in tests.
pub trait Owner: Send + Sync {
    /// It may take any time.
    fn read(&self) -> Option<String>;
    fn write(&self, text: String) -> Result<(), String>;
}

/// What it has copied lasts only as long as it does.
#[derive(Default)]
struct System(Mutex<Option<bevy::clipboard::Clipboard>>);

impl Owner for System {
    fn read(&self) -> Option<String> {
        bevy::clipboard::Clipboard::default().fetch_text().poll_result()?.ok()
    }

    fn write(&self, text: String) -> Result<(), String> {
        let mut clipboard = self.0.lock().map_err(|error| error.to_string())?;
        clipboard.get_or_insert_default().set_text(text).map_err(|error| error.to_string())
    }
}

#[derive(Resource)]
pub struct Clipboard {
    pub owner: Arc<dyn Owner>,
    /// What the system would not take, so that it can still be pasted here.
    refused: Option<String>,
    asked: Option<Asked>,
}

struct Asked {
    answer: Mutex<mpsc::Receiver<Option<String>>>,
    at: Duration,
    place: (Screen, Dialog),
}

impl Default for Clipboard {
    fn default() -> Self {
        Self { owner: Arc::new(System::default()), refused: None, asked: None }
    }
}

impl Clipboard {
    pub fn holds_input_up(&self, clock: &Clock) -> bool {
        self.asked.as_ref().is_some_and(|asked| clock.now() < asked.at + HOLD_UP)
    }

    /// Returns what to tell the player.
    pub fn copy(&mut self, what: &str, text: String) -> Toast {
        let written = self.owner.write(text.clone());
        self.refused = written.is_err().then_some(text);
        match written {
            Ok(()) => Toast::new(format!("Copied {what}.")),
            Err(error) => Toast::warning(format!("The clipboard can't be used: {error}")),
        }
    }
}

fn ask(
    _: On<Paste>,
    (clock, waker): (Res<Clock>, Res<Waker>),
    navigator: super::screens::Navigator,
    mut clipboard: ResMut<Clipboard>,
) {
    let (sender, answer) = mpsc::channel();
    let (owner, waker) = (clipboard.owner.clone(), waker.clone());
    waker.wake_in(PATIENCE);
    thread::spawn(move || {
        let _ = sender.send(owner.read());
        waker.wake();
    });
    clipboard.asked =
        Some(Asked { answer: Mutex::new(answer), at: clock.now(), place: navigator.destination() });
}

fn deliver(
    clock: Res<Clock>,
    navigator: super::screens::Navigator,
    mut clipboard: ResMut<Clipboard>,
    mut commands: Commands,
) {
    let Some(asked) = clipboard.asked.take() else { return };
    // Someone who has gone on to another screen no longer wants it.
    if asked.place != navigator.destination() {
        return;
    }
    match asked.answer.lock().ok().and_then(|answer| answer.try_recv().ok()) {
        Some(text) => match text.or(clipboard.refused.clone()).filter(|text| !text.trim().is_empty()) {
            Some(text) => commands.trigger(Pasted(text)),
            None => commands.trigger(Toast::new("The clipboard holds no text.")),
        },
        None if clock.now() >= asked.at + PATIENCE => {
            commands.trigger(Toast::warning(
                "Nothing was pasted: the program that it was copied from does not answer.",
            ));
        }
        None => clipboard.asked = Some(asked),
    }
}

//! Toasts, questions and prompts. Each is an event, and triggering it shows it.

use bevy::prelude::*;

use super::{Action, Dialog, back, open};
use crate::{
    game::platform::log_error,
    level::{LevelError, ParsedFile},
    store::FileId,
    words::{brief, printable, sentence},
};

/// A short message that goes away by itself. [`Self::new`] cuts a longer text to 600 characters.
#[derive(Event, Clone)]
pub struct Toast {
    pub text: String,
    pub is_warning: bool,
    /// The action of the toast's Undo button, or `None` for no button.
    pub undo: Option<Action>,
}

impl Toast {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: brief(&text.into(), 600), is_warning: false, undo: None }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::new(text) }
    }

    pub fn with_undo(self, undo: Option<Action>) -> Self {
        Self { undo, ..self }
    }

    /// Shows a toast that says what had to be guessed to read a file, if anything.
    pub fn tell_guesses<T>(parsed: &ParsedFile<T>, commands: &mut Commands) {
        if let Some(guesses) = parsed.guesses_for_player() {
            commands.trigger(Self::new(sentence(&guesses)));
        }
    }
}

/// A dialog that says something and offers a few choices.
#[derive(Event, Clone)]
pub struct Question {
    pub title: String,
    pub body: QuestionBody,
    /// The label and action of each button. Enter presses the first.
    pub choices: Vec<(&'static str, Action)>,
}

#[derive(Clone)]
pub enum QuestionBody {
    Short(String),
    /// Text that scrolls.
    Long(String),
    /// Paragraphs that scroll.
    Lines(Vec<String>),
    Error(LevelError),
}

impl Question {
    pub fn new(title: &str, body: impl AsRef<str>) -> Self {
        Self {
            title: printable(title),
            body: QuestionBody::Short(printable(body.as_ref())),
            choices: Vec::new(),
        }
    }

    /// A dialog with a long text and no choices. The text is cut, to keep its layout quick.
    pub fn to_read(title: &str, body: &str) -> Self {
        Self { body: QuestionBody::Long(brief(body, 10_000)), ..Self::new(title, "") }
    }

    /// A dialog that lists `lines`, and has no choices.
    pub fn listing(title: &str, lines: &[String]) -> Self {
        Self {
            body: QuestionBody::Lines(lines.iter().map(|line| brief(line, 400)).collect()),
            ..Self::new(title, "")
        }
    }

    /// Asks before writing over something. Enter goes back to the prompt that asked for the name.
    pub fn replace(what: &str, action: Action) -> Self {
        Self::new("Replace it?", format!("{what} already exists. Replacing it moves it to Recently deleted."))
            .choice("Choose another", open(Dialog::Prompt))
            .choice("Replace", action)
    }

    /// A dialog that says why a file can't be opened. The error is logged too.
    pub fn about(error: LevelError) -> Self {
        log_error(&error);
        Self { body: QuestionBody::Error(error), ..Self::new("That can't be opened", "") }
    }

    pub fn choice(mut self, label: &'static str, action: Action) -> Self {
        self.choices.push((label, if action == back() { action } else { action.chosen() }));
        self
    }
}

/// A dialog that asks for a name, another text or a file.
#[derive(Event, Clone)]
pub struct Prompt {
    pub title: &'static str,
    /// The label of the main button.
    pub verb: &'static str,
    pub wanted: PromptKind,
    pub text: String,
    pub error: Option<String>,
    /// Files that are listed under the text field, to be chosen with one click.
    pub offers: Vec<FileId>,
    /// The label of a second button, and the action that it makes of the text.
    pub alternative: Option<(&'static str, TextHandler)>,
}

type TextHandler = fn(String) -> Action;

/// What is asked for, and what to do with the answer once the dialog has closed.
#[derive(Clone, Copy)]
pub enum PromptKind {
    Name(TextHandler),
    /// Like a name, but it may be empty.
    Text(TextHandler),
    FileToOpen(fn(FileId) -> Action),
    FileToSave(fn(FileId) -> Action),
}

impl Prompt {
    pub fn new(title: &'static str, verb: &'static str, wanted: PromptKind) -> Self {
        Self { title, verb, wanted, text: String::new(), error: None, offers: Vec::new(), alternative: None }
    }

    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Adds a second button, which is given the text too.
    pub fn or(self, label: &'static str, then: TextHandler) -> Self {
        Self { alternative: Some((label, then)), ..self }
    }

    pub fn failed(self, error: String) -> Self {
        Self { error: Some(error), ..self }
    }
}

/// Words for a screen reader to say. They are not shown.
#[derive(Event)]
pub struct Announce(pub String);

//! What the layers above say to each other: actions, which screen is showing, and the events that open one.

mod action;
mod notices;
mod opening;
mod places;

pub use action::{Action, ConfirmUnsaved, Quit, ValueAction, act, act_with, quit, send};
use bevy::prelude::*;
pub use notices::{Prompt, PromptKind, Question, QuestionBody, Toast};
pub use opening::*;
pub use places::{Dialog, KeyContext, Navigator, Screen, back, go, is_changing, on_leaving, open};

/// The order of a frame's work, after input has been acted on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// What changes with time: playback, reloads.
    Rules,
    /// Jobs are asked for, and their answers come in.
    Jobs,
    /// Each screen says what the board and the widgets should show.
    Describe,
    /// Entities are made to match.
    Present,
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_state::<Dialog>()
        .configure_sets(Update, (Phase::Rules, Phase::Jobs, Phase::Describe, Phase::Present).chain());
}

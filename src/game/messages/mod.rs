//! The types that screens and services share: actions, states, the level asset and events.
//!
//! No screen names another. It triggers one of these events, and the other screen observes it.

mod action;
mod dialog_events;
mod editor_events;
mod level_asset;
mod navigation;
mod notices;
mod play_events;
mod states;

pub use action::{Action, ConfirmUnsaved, ValueAction, act, act_with, send};
use bevy::prelude::*;
pub use dialog_events::*;
pub use editor_events::*;
pub use level_asset::*;
pub use navigation::*;
pub use notices::{Announce, Prompt, PromptKind, Question, QuestionBody, Toast};
pub use play_events::*;
pub use states::*;

/// The order of a frame's work, after input has been acted on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// State that changes without input is updated: playback, timers, reloads.
    Rules,
    /// Jobs are started for what has changed.
    Jobs,
    /// Each screen says what the board and the widgets should show.
    Describe,
    /// Entities are spawned, changed and despawned to match the descriptions.
    Present,
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_state::<Dialog>()
        .configure_sets(Update, (Phase::Rules, Phase::Jobs, Phase::Describe, Phase::Present).chain());
}

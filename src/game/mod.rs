//! The game: one plugin a feature, over the engine-free modules.
//!
//! Data flows one way. `input` turns presses into actions, a feature's observer changes its attempt or
//! draft, and its systems describe the board and the widgets, which `board` and `ui` turn into entities.

mod board;
mod caption;
mod clipboard;
mod editor;
#[cfg(any(test, feature = "harness"))]
pub mod harness;
mod input;
mod lab;
mod library;
mod menus;
mod pace;
mod play;
mod review;
mod saving;
mod screens;
mod solver;
mod sound;
#[cfg(test)]
mod tests;
mod ui;
mod window;

use std::process::ExitCode;

use bevy::prelude::*;

use crate::{launch::Launch, profile::Home};

/// The order of a frame's work, after `input` has run in `PreUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// What changes with time or on disk: playback, reloads.
    Rules,
    /// Questions to the solver, and its answers.
    Solver,
    /// Each screen says what the board and the widgets should show.
    Describe,
    /// Entities are made to match.
    Present,
}

/// Runs until the window is closed. The error says what this machine lacks.
pub fn run(launch: Launch) -> Result<ExitCode, String> {
    window::check_machine()?;
    let mut app = App::new();
    app.add_plugins((window::engine(), window::plugin));
    add_game(&mut app, saving::home(), launch);
    app.add_systems(Startup, window::listen_for_interrupt);
    match app.run() {
        AppExit::Success => Ok(ExitCode::SUCCESS),
        AppExit::Error(code) if code.get() == window::INTERRUPTED => Ok(window::INTERRUPTED.into()),
        AppExit::Error(_) => Err("the game stopped early".into()),
    }
}

fn add_game(app: &mut App, home: Home, launch: Launch) {
    app.configure_sets(Update, (Step::Rules, Step::Solver, Step::Describe, Step::Present).chain())
        .add_plugins((
            pace::plugin,
            screens::plugin,
            caption::plugin,
            clipboard::plugin,
            window::keep_when_monitor_goes,
            saving::plugin(home),
            input::plugin,
            ui::plugin,
            board::plugin,
            sound::plugin,
        ))
        .add_plugins((
            library::plugin,
            menus::plugin,
            play::plugin,
            review::plugin,
            editor::plugin,
            lab::plugin,
        ))
        .insert_resource(library::Launched(launch));
}

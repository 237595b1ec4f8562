//! Builds the App, and routes what is opened to its screen.

mod data_export;
#[cfg(any(test, feature = "harness"))]
pub mod harness;
mod keep_dropped;
mod launch;
mod open;
mod open_pack;
mod page;

use std::process::ExitCode;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

use super::{
    messages::{self, KeyContext, quit},
    platform::{EnginePlugins, IS_BROWSER, PageState, Platform, add_engine, window},
    screens, services,
    stage::{self, keymap::BindingTable},
};
use crate::launch::Launch;

/// Runs until the window is closed. The error says what this machine lacks.
pub fn run(launch: Launch) -> Result<ExitCode, String> {
    let mut app = App::new();
    add_engine(&mut app, EnginePlugins.build())?;
    app.add_plugins(window::plugin);
    let platform = Platform::of(&app);
    add_game(&mut app, platform, launch);
    match app.run() {
        AppExit::Success => Ok(ExitCode::SUCCESS),
        AppExit::Error(code) if code.get() == window::INTERRUPTED => Ok(window::INTERRUPTED.into()),
        AppExit::Error(_) => Err("the game stopped early".into()),
    }
}

fn add_game(app: &mut App, platform: Platform, launch: Launch) {
    app.insert_resource(platform)
        .init_resource::<PageState>()
        .insert_resource(launch::LaunchOptions(launch))
        .add_plugins((
            window::keep_when_monitor_goes,
            messages::plugin,
            services::plugin,
            stage::plugin,
            screens::plugin,
        ))
        .add_plugins((data_export::plugin, launch::plugin, open::plugin, page::plugin));
    if !IS_BROWSER {
        BindingTable::of(app, KeyContext::Anywhere).bind("quit", "Quit", "Ctrl+Q", quit());
    }
    keep_systems_on_one_thread(app);
}

/// The systems are so small that handing them to other threads costs more than running them.
fn keep_systems_on_one_thread(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}

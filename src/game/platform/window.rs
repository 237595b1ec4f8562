//! The window, and what Bevy leaves undone about it.

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin, ctrlc},
    ecs::system::NonSendMarker,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::{OnMonitor, WindowCreated, WindowResizeConstraints},
    winit::{RawWinitWindowEvent, UpdateMode, WINIT_WINDOWS, WinitSettings},
};

pub use super::display::check_machine;
use super::{IS_MAC, Platform};
use crate::art::{Palette, Piece, straight_alpha};

/// What the system says is in force at a key press. One is written for each.
#[derive(Message, Clone, Copy, Default)]
pub struct Modifiers {
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
    pub shift: bool,
}

pub fn plugin(app: &mut App) {
    // Sleep until something happens in this window, or `pace` asks for a frame.
    let resting = UpdateMode::reactive_low_power(std::time::Duration::from_secs(60));
    app.insert_resource(WinitSettings { focused_mode: resting, unfocused_mode: resting })
        .add_systems(Startup, listen_for_interrupt)
        .add_systems(First, (report_modifiers.in_set(Reporting), TerminalCtrlCHandlerPlugin::exit_on_flag))
        .add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
    #[cfg(target_os = "macos")]
    app.add_systems(Update, remove_quit_item.run_if(on_message::<WindowCreated>));
}

/// Input is gathered after this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reporting;

/// The exit code after Ctrl+C in the terminal, as shells have it.
pub const INTERRUPTED: u8 = 130;

/// Bevy's own handler only sets a flag, which a resting game would not look at.
fn listen_for_interrupt(platform: Res<Platform>) {
    let waker = platform.waker();
    // Without a handler, Ctrl+C ends the process in the usual way.
    let _ = ctrlc::try_set_handler(move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        waker.wake();
    });
}

/// Bevy despawns the windows that are on a monitor when that is unplugged.
pub fn keep_when_monitor_goes(app: &mut App) {
    app.add_observer(|linked: On<Insert, OnMonitor>, mut commands: Commands| {
        commands.entity(linked.entity).remove::<OnMonitor>();
    });
}

/// winit's Quit item ends the process without asking. Without it, Cmd+Q comes as a key like any other.
#[cfg(target_os = "macos")]
fn remove_quit_item(_main_thread: NonSendMarker) {
    let application = objc2::MainThreadMarker::new().map(objc2_app_kit::NSApplication::sharedApplication);
    let Some(menu) = application.and_then(|application| application.mainMenu()?.itemAtIndex(0)?.submenu())
    else {
        return;
    };
    for item in
        menu.itemArray().to_vec().into_iter().filter(|item| item.action() == Some(objc2::sel!(terminate:)))
    {
        menu.removeItem(&item);
    }
}

/// Writes the modifiers in force at each key press. Bevy passes on only the modifier keys' own presses,
/// which miss Sticky Keys, and a key that was down before the window had the focus.
fn report_modifiers(
    mut events: MessageReader<RawWinitWindowEvent>,
    mut now: Local<winit::keyboard::ModifiersState>,
    mut reports: MessageWriter<Modifiers>,
) {
    use winit::event::WindowEvent::{KeyboardInput, ModifiersChanged};
    for raw in events.read() {
        match &raw.event {
            ModifiersChanged(modifiers) => *now = modifiers.state(),
            KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                let command = if IS_MAC { now.super_key() } else { now.control_key() };
                reports.write(Modifiers { command, alt: now.alt_key(), shift: now.shift_key() });
            }
            _ => {}
        }
    }
}

pub fn engine() -> PluginGroupBuilder {
    DefaultPlugins
        .set(window_plugin())
        // A game that rests between presses can't wait some frames for a pipeline, or be one frame behind.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<PipelinedRenderingPlugin>()
        .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
        // `input` hands keys to text fields itself, in order with everything else.
        .disable::<bevy::input_focus::InputDispatchPlugin>()
}

fn window_plugin() -> WindowPlugin {
    let window = Window {
        title: "keymaze".into(),
        name: Some("keymaze".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 480.0, min_height: 360.0, ..default() },
        ..default()
    };
    // Closing asks about unsaved work first.
    WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() }
}

fn set_icon(_main_thread: NonSendMarker) {
    let pixmap = Piece::Icon.raster(&Palette::CALM, 128);
    let icon = winit::window::Icon::from_rgba(straight_alpha(&pixmap), 128, 128).ok();
    WINIT_WINDOWS.with_borrow(|windows| {
        for window in windows.windows.values() {
            window.set_window_icon(icon.clone());
        }
    });
}

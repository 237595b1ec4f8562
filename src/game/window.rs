//! The window: what it needs from the machine, its title and icon, and full screen.

use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin, ctrlc},
    ecs::system::NonSendMarker,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
    window::{MonitorSelection, OnMonitor, WindowCreated, WindowMode, WindowResizeConstraints},
    winit::{RawWinitWindowEvent, UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use super::{input::Modifiers, pace::Waker, saving::Preferences};
use crate::art::{Palette, Piece};

pub fn plugin(app: &mut App) {
    // Sleep until something happens in this window, or `pace` asks for a frame.
    let resting = UpdateMode::reactive_low_power(std::time::Duration::from_secs(60));
    app.insert_resource(WinitSettings { focused_mode: resting, unfocused_mode: resting }).add_systems(
        Update,
        (set_icon.run_if(on_message::<WindowCreated>), set_mode.run_if(resource_changed::<Preferences>)),
    );
    app.add_systems(First, (report_modifiers, TerminalCtrlCHandlerPlugin::exit_on_flag));
    #[cfg(target_os = "macos")]
    app.add_systems(Update, remove_quit_item.run_if(on_message::<WindowCreated>));
}

/// The exit code after Ctrl+C in the terminal, as shells have it.
pub const INTERRUPTED: u8 = 130;

/// Bevy's own handler only sets a flag, which a resting game would not look at.
pub fn listen_for_interrupt(waker: Res<Waker>) {
    let waker = waker.clone();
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
                let command = if cfg!(target_os = "macos") { now.super_key() } else { now.control_key() };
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

pub fn window_plugin() -> WindowPlugin {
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

/// Bevy panics without a display or a graphics adapter, so both are looked for first.
pub fn check_machine() -> Result<(), String> {
    let lacking = |what: &str| {
        format!("{what}. Without it, solve, check, hint, review, convert, render and generate still work")
    };
    display::check().map_err(|what| lacking(&what))?;
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    if bevy::tasks::block_on(instance.request_adapter(&default())).is_err() {
        return Err(lacking(
            "the game needs a graphics driver (Vulkan, Metal or DirectX 12; on Debian, mesa-vulkan-drivers), and found none",
        ));
    }
    Ok(())
}

#[cfg(all(unix, not(target_os = "macos")))]
mod display {
    use std::env;

    /// Chooses between Wayland and X11 as winit does.
    pub fn check() -> Result<(), String> {
        let variable = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
        if variable("WAYLAND_SOCKET").is_some() {
            return Ok(());
        }
        if let Some(name) = variable("WAYLAND_DISPLAY") {
            let socket =
                std::path::PathBuf::from(variable("XDG_RUNTIME_DIR").unwrap_or_default()).join(&name);
            let answer = std::os::unix::net::UnixStream::connect(socket).map(drop);
            return answer.map_err(|_| {
                format!("the game needs a display, and WAYLAND_DISPLAY={} does not answer", name.display())
            });
        }
        let name = variable("DISPLAY")
            .ok_or("the game needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set")?;
        x11rb::connect(None).map_err(|_| {
            format!("the game needs a display, and DISPLAY={} does not answer", name.display())
        })?;
        let libraries = [
            ("libX11-xcb1", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
            ("libXcursor1", x11_dl::xcursor::Xcursor::open().is_ok()),
            ("libXi6", x11_dl::xinput2::XInput2::open().is_ok()),
            ("libxkbcommon-x11-0", xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
        ];
        match libraries.into_iter().find(|&(_, found)| !found) {
            Some((package, _)) => Err(format!(
                "the game needs an X11 library that is missing (on Debian, {})",
                package.to_lowercase()
            )),
            None => Ok(()),
        }
    }
}

#[cfg(not(all(unix, not(target_os = "macos"))))]
mod display {
    /// Windows and macOS always have one.
    pub fn check() -> Result<(), String> {
        Ok(())
    }
}

fn set_icon(_main_thread: NonSendMarker) {
    let pixmap = Piece::Icon.raster(&Palette::CALM, 128);
    let icon = winit::window::Icon::from_rgba(super::board::straight_alpha(&pixmap), 128, 128).ok();
    WINIT_WINDOWS.with_borrow(|windows| {
        windows.windows.values().for_each(|window| window.set_window_icon(icon.clone()))
    });
}

fn set_mode(preferences: Res<Preferences>, mut window: Single<&mut Window>) {
    let mode = if preferences.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

//! The desktop's window: opening it, its icon and minimum size, and quitting in an orderly way.

use std::{
    panic::{self, AssertUnwindSafe},
    time::Duration,
};

use bevy::{
    a11y::AccessibilityRequested,
    app::{PanicHandlerPlugin, PluginGroupBuilder, TerminalCtrlCHandlerPlugin, ctrlc},
    ecs::system::NonSendMarker,
    log::{Level, LogPlugin},
    prelude::*,
    window::{MonitorSelection, WindowCreated, WindowMode, WindowResizeConstraints},
    winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings},
};

use crate::{
    art::{Palette, Piece, straight_alpha},
    game::platform::Platform,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, listen_for_interrupt)
        .add_systems(First, TerminalCtrlCHandlerPlugin::exit_on_flag)
        .add_systems(Update, poll_for_screen_reader)
        .add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
    #[cfg(target_os = "macos")]
    app.add_systems(Update, remove_quit_item.run_if(on_message::<WindowCreated>));
}

/// Adds Bevy's plugins. They panic if there is no display or no graphics adapter, and the error says which is missing.
pub fn add_engine(app: &mut App, plugins: PluginGroupBuilder) -> Result<(), String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let added = panic::catch_unwind(AssertUnwindSafe(|| app.add_plugins(plugins))).is_ok();
    panic::set_hook(usual_hook);
    if added {
        return Ok(());
    }
    let missing = if app.world().contains_resource::<EventLoopProxyWrapper>() {
        "a graphics driver (Vulkan, Metal or DirectX 12; on Debian, mesa-vulkan-drivers), and found none"
    } else {
        "a display, and could not open one (X11 also needs libX11-xcb, libXcursor, libXi and libxkbcommon-x11)"
    };
    Err(format!(
        "the game needs {missing}. Without it, solve, check, hint, review, convert, render, link and generate still work"
    ))
}

/// Adds those of Bevy's plugins that only the desktop has.
pub fn add_own_plugins(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    let plugins = plugins.add_after::<PanicHandlerPlugin>(LogPlugin { level: Level::ERROR, ..default() });
    #[cfg(feature = "sound")]
    let plugins = plugins.add(bevy::audio::AudioPlugin::default());
    #[cfg(feature = "gamepad")]
    let plugins = plugins.add(bevy::gilrs::GilrsPlugin);
    plugins
}

pub fn window() -> Window {
    Window {
        name: Some("keymaze".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 360.0, min_height: 360.0, ..default() },
        ..default()
    }
}

pub fn has_full_screen() -> bool {
    true
}

pub fn set_full_screen(window: &mut Window, on: bool) {
    window.mode =
        if on { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
}

/// Handles Ctrl+C in the terminal. Bevy's own handler only sets a flag, which a sleeping game would not look at.
fn listen_for_interrupt(platform: Res<Platform>) {
    let waker = platform.waker();
    // Without a handler, Ctrl+C ends the process in the usual way.
    let _ = ctrlc::try_set_handler(move || {
        TerminalCtrlCHandlerPlugin::gracefully_exit();
        waker.wake();
    });
}

/// A screen reader's request does not wake the game. So once one is in use, the game looks for requests now and then.
fn poll_for_screen_reader(requested: Res<AccessibilityRequested>, mut settings: ResMut<WinitSettings>) {
    if requested.get() {
        settings.focused_mode = UpdateMode::reactive_low_power(Duration::from_millis(200));
    }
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

fn set_icon(_main_thread: NonSendMarker) {
    let pixmap = Piece::Icon.raster(&Palette::CALM, 128);
    let icon = winit::window::Icon::from_rgba(straight_alpha(&pixmap), 128, 128).ok();
    WINIT_WINDOWS.with_borrow(|windows| {
        for window in windows.windows.values() {
            window.set_window_icon(icon.clone());
        }
    });
}

//! How the window sleeps, and two fixes to Bevy's handling of windows and keys.

use bevy::{
    prelude::*,
    window::OnMonitor,
    winit::{RawWinitWindowEvent, UpdateMode, WinitSettings},
};

use super::{is_mac, machine};

/// The modifier keys that were down at a key press. One such message is written for every key press.
#[derive(Message, Clone, Copy, Default)]
pub struct Modifiers {
    /// Ctrl, or Cmd on macOS.
    pub command: bool,
    pub alt: bool,
    pub shift: bool,
}

pub fn plugin(app: &mut App) {
    // Sleep until something happens in this window, or `FramePacing` asks for a frame.
    let sleeping = UpdateMode::reactive_low_power(std::time::Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: sleeping, unfocused_mode: sleeping })
        .add_plugins(machine::plugin)
        .add_systems(First, report_modifiers.in_set(Reporting));
}

/// The systems that pass on what the window system has reported. Input is gathered after them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reporting;

/// The exit code after Ctrl+C in the terminal, as shells have it.
pub const INTERRUPTED: u8 = 130;

/// Keeps the window when its monitor is unplugged. Bevy would despawn every window that is on that monitor.
pub fn keep_when_monitor_goes(app: &mut App) {
    app.add_observer(|linked: On<Insert, OnMonitor>, mut commands: Commands| {
        commands.entity(linked.entity).remove::<OnMonitor>();
    });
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
                let command = if is_mac() { now.super_key() } else { now.control_key() };
                reports.write(Modifiers { command, alt: now.alt_key(), shift: now.shift_key() });
            }
            _ => {}
        }
    }
}

//! The settings dialog.

use bevy::prelude::*;

use crate::{
    game::{
        Step,
        input::{Action, Context},
        saving::Preferences,
        screens::Dialog,
        sound::Sound,
        ui::{self, Room, Widget, theme::*},
    },
    profile::ParDisplay,
};

const PAR_DISPLAYS: [(ParDisplay, &str); 3] = [
    (ParDisplay::HiddenUntilWon, "Hidden until won"),
    (ParDisplay::Shown, "Shown"),
    (ParDisplay::Meter, "With a live meter"),
];

pub fn plugin(app: &mut App) {
    app.add_observer(adjust).add_systems(
        Update,
        describe.pipe(ui::show_dialog).run_if(in_state(Dialog::Settings)).in_set(Step::Describe),
    );
}

#[derive(Event, Clone, Copy, Debug, PartialEq)]
pub enum SettingsAction {
    Volume(i32),
    Animation(i32),
    Scale(i32),
    Repeat(i32),
    Par(i32),
    FullScreen,
    Contrast,
    /// The list of controls, for this context or else for the present screen.
    Controls(Option<Context>),
    /// By its place in the table of controls.
    Rebind(usize),
    ResetKeys,
}

/// The next of `values` above or below `value`.
fn step(value: &mut u32, by: i32, values: &[u32]) {
    let next = if by > 0 {
        values.iter().find(|&other| other > value)
    } else {
        values.iter().rfind(|&other| other < value)
    };
    *value = next.copied().unwrap_or(*value);
}

fn par_index(preferences: &Preferences) -> usize {
    PAR_DISPLAYS.iter().position(|(display, _)| *display == preferences.par).unwrap_or(0)
}

fn adjust(action: On<SettingsAction>, mut preferences: ResMut<Preferences>, mut commands: Commands) {
    match *action {
        SettingsAction::Volume(by) => {
            step(&mut preferences.volume, by, &[0, 10, 20, 40, 60, 80, 100]);
            commands.trigger(Sound::Key);
        }
        SettingsAction::Animation(by) => {
            step(&mut preferences.animation_speed, by, &[0, 50, 100, 150, 200, 300])
        }
        SettingsAction::Scale(by) => {
            step(&mut preferences.interface_scale, by, &[75, 90, 100, 110, 125, 150, 200])
        }
        SettingsAction::Repeat(by) => step(&mut preferences.key_repeat, by, &[0, 4, 7, 10, 15, 25]),
        SettingsAction::Par(by) => {
            preferences.par = PAR_DISPLAYS[(par_index(&preferences) as i32 + by).rem_euclid(3) as usize].0
        }
        SettingsAction::FullScreen => preferences.full_screen ^= true,
        SettingsAction::Contrast => preferences.high_contrast ^= true,
        SettingsAction::ResetKeys => preferences.keys.clear(),
        SettingsAction::Controls(_) | SettingsAction::Rebind(_) => {}
    }
}

fn describe(preferences: Res<Preferences>, room: Res<Room>) -> Widget {
    let is_capped = preferences.interface_scale > 100 && (room.x < 801.0 || room.y < 601.0);
    let choice = |label: &str, value: String, action: fn(i32) -> SettingsAction| {
        stepper(label, value, |by| Action::Settings(action(by)))
    };
    let amount = |value: u32, unit: &str| if value == 0 { "Off".into() } else { format!("{value}{unit}") };
    let switches = row()
        .with(
            toggle("Full screen", preferences.full_screen, Action::Settings(SettingsAction::FullScreen))
                .grow(),
        )
        .with(
            toggle("High contrast", preferences.high_contrast, Action::Settings(SettingsAction::Contrast))
                .grow(),
        );
    let content = column()
        .with(heading("Settings"))
        .with(choice("Par", PAR_DISPLAYS[par_index(&preferences)].1.into(), SettingsAction::Par))
        .with(choice("Volume", amount(preferences.volume, "%"), SettingsAction::Volume))
        .maybe(
            cfg!(not(feature = "sound"))
                .then(|| small("This build has no sound. The README says how to get it.")),
        )
        .with(choice("Animation speed", amount(preferences.animation_speed, "%"), SettingsAction::Animation))
        .with(choice("Interface scale", amount(preferences.interface_scale, "%"), SettingsAction::Scale))
        .maybe(is_capped.then(|| small("This window has no room for a larger interface.")))
        .with(choice("Key repeat", amount(preferences.key_repeat, " a second"), SettingsAction::Repeat))
        .with(switches)
        .with(
            footer().with(button("Done", Action::Back).primary()).with(button(
                "Change keys…",
                Action::Settings(SettingsAction::Controls(Some(Context::Play))),
            )),
        );
    dialog("settings", 480.0, content)
}

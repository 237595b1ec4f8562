//! The settings dialog.

use bevy::prelude::*;

use crate::{
    game::{
        messages::{
            AskToExport, AskToOpen, Dialog, KeyContext, Phase, ShowControls, act, act_with, back, open, send,
        },
        platform::{HAS_SOUND, has_full_screen},
        services::{
            full_screen::{self, FullScreen},
            preferences::Preferences,
        },
        stage::{
            keymap::BindingTable,
            sound::Sound,
            widgets::{Viewport, Widget, show_dialog, theme::*},
        },
    },
    profile::ParDisplay,
};

const PAR_DISPLAYS: [(ParDisplay, &str); 3] = [
    (ParDisplay::HiddenUntilWon, "Hidden until won"),
    (ParDisplay::Shown, "Shown"),
    (ParDisplay::Meter, "With a live meter"),
];

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        describe.pipe(show_dialog).run_if(in_state(Dialog::Settings)).in_set(Phase::Describe),
    );
    if has_full_screen() {
        let mut table = BindingTable::of(app, KeyContext::Anywhere);
        table.bind("full-screen", "Full screen", "F11", act(full_screen::toggle));
    }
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

fn step_volume(In(by): In<i32>, mut preferences: ResMut<Preferences>, mut commands: Commands) {
    step(&mut preferences.volume, by, &[0, 10, 20, 40, 60, 80, 100]);
    commands.trigger(Sound::Key);
}

fn step_animation(In(by): In<i32>, mut preferences: ResMut<Preferences>) {
    step(&mut preferences.animation_speed, by, &[0, 50, 100, 150, 200, 300]);
}

fn step_scale(In(by): In<i32>, mut preferences: ResMut<Preferences>) {
    step(&mut preferences.interface_scale, by, &[75, 90, 100, 110, 125, 150, 200]);
}

fn step_repeat(In(by): In<i32>, mut preferences: ResMut<Preferences>) {
    step(&mut preferences.key_repeat, by, &[0, 4, 7, 10, 15, 25]);
}

fn step_par(In(by): In<i32>, mut preferences: ResMut<Preferences>) {
    let next = (par_index(&preferences) as i32 + by).rem_euclid(PAR_DISPLAYS.len() as i32);
    let (display, _) = PAR_DISPLAYS[next as usize];
    preferences.par = display;
}

fn toggle_contrast(mut preferences: ResMut<Preferences>) {
    preferences.high_contrast = !preferences.high_contrast;
}

fn toggle_arrow_buttons(mut preferences: ResMut<Preferences>) {
    preferences.arrow_buttons = !preferences.arrow_buttons;
}

fn toggle_stuck_at_once(mut preferences: ResMut<Preferences>) {
    preferences.stuck_at_once = !preferences.stuck_at_once;
}

fn describe(preferences: Res<Preferences>, is_full: Res<FullScreen>, viewport: Res<Viewport>) -> Widget {
    let is_capped = preferences.interface_scale > 100 && viewport.is_at_max_scale();
    let amount = |value: u32, unit: &str| if value == 0 { "Off".into() } else { format!("{value}{unit}") };
    let switches = row()
        .maybe(has_full_screen().then(|| toggle("Full screen", is_full.0, act(full_screen::toggle)).grow()))
        .with(toggle("High contrast", preferences.high_contrast, act(toggle_contrast)).grow());
    let (_, par) = PAR_DISPLAYS[par_index(&preferences)];
    let content = column()
        .with(heading("Settings"))
        .with(stepper("Par", par, |by| act_with(step_par, by)))
        .with(stepper("Volume", amount(preferences.volume, "%"), |by| act_with(step_volume, by)))
        .maybe((!HAS_SOUND).then(|| small("This build has no sound. The README says how to get it.")))
        .with(stepper("Animation speed", amount(preferences.animation_speed, "%"), |by| {
            act_with(step_animation, by)
        }))
        .with(stepper("Interface scale", amount(preferences.interface_scale, "%"), |by| {
            act_with(step_scale, by)
        }))
        .maybe(is_capped.then(|| small("This window has no room for a larger interface.")))
        .with(stepper("Key repeat", amount(preferences.key_repeat, " a second"), |by| {
            act_with(step_repeat, by)
        }))
        .with(switches)
        .with(toggle("Show arrows to move with", preferences.arrow_buttons, act(toggle_arrow_buttons)))
        .with(toggle("Say at once when I am stuck", preferences.stuck_at_once, act(toggle_stuck_at_once)))
        .with(
            row()
                .with(text("All your data").grow())
                .with(chip("Export…", send(AskToExport)))
                .with(chip("Import…", send(AskToOpen)).hide_shortcut(true)),
        )
        .with(chip("Recently deleted", open(Dialog::RecentlyDeleted)).centred())
        .with(
            footer()
                .with(button("Done", back()).primary())
                .with(button("Change keys…", send(ShowControls(Some(KeyContext::Play))))),
        );
    dialog("settings", size::SMALL_DIALOG, content)
}

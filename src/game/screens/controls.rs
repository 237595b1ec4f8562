//! F1: the controls of the present screen, straight from the table that binds them. Pressing one rebinds it.

use bevy::prelude::*;

use crate::game::{
    messages::{Context, Dialog, Navigator, Phase, ShowControls, act, act_with, back, send},
    services::preferences::Preferences,
    stage::{
        keymap::{Bindings, Keymap, Rebinding, Table, pad_name},
        widgets::{Tone, Widget, control_line, show_dialog, theme::*},
    },
};

/// A name, and the contexts that it lists.
const PAGES: [(&str, &[Context]); 5] = [
    ("Play", &[Context::Play, Context::Board]),
    ("Review", &[Context::Review, Context::Board]),
    ("Editor", &[Context::Editor, Context::Board]),
    ("Lab", &[Context::Lab, Context::Board]),
    ("Menus", &[Context::Levels, Context::Pack, Context::Won, Context::Menu]),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Page>()
        .add_observer(show)
        .add_systems(OnExit(Dialog::Controls), |mut rebinding: ResMut<Rebinding>| rebinding.0 = None)
        .add_systems(
            Update,
            describe.pipe(show_dialog).run_if(in_state(Dialog::Controls)).in_set(Phase::Describe),
        );
    Table::of(app, Context::Anywhere)
        .bind("controls", "Controls", "F1", send(ShowControls(None)))
        .on_pad(GamepadButton::Select);
}

#[derive(Resource, Default)]
struct Page(usize);

fn show(show: On<ShowControls>, mut page: ResMut<Page>, mut navigator: Navigator) {
    if show.0.is_none() && navigator.dialog() == Dialog::Controls {
        return navigator.close();
    }
    let context = show.0.or(Context::of(navigator.screen()).first().copied());
    page.0 = PAGES
        .iter()
        .position(|(_, contexts)| context.is_some_and(|context| contexts.contains(&context)))
        .unwrap_or(0);
    navigator.open(Dialog::Controls);
}

/// The menus' own keys stay, so that there is always a way back.
fn wait_for_key(In(id): In<String>, bindings: Res<Bindings>, mut rebinding: ResMut<Rebinding>) {
    rebinding.0 =
        bindings.all.iter().find(|binding| binding.id == id && binding.context != Context::Menu).cloned();
}

fn reset_keys(mut preferences: ResMut<Preferences>) {
    preferences.keys.clear();
}

fn describe(page: Res<Page>, keymap: Keymap, rebinding: Res<Rebinding>) -> Widget {
    let (name, contexts) = PAGES[page.0];
    let tabs = PAGES
        .map(|(other, contexts)| chip(other, send(ShowControls(Some(contexts[0])))).selected(other == name));
    let listed = contexts.iter().chain([&Context::Anywhere]).flat_map(|&context| keymap.bindings.of(context));
    let rows = listed.map(|binding| {
        let face = pressable(act_with(wait_for_key, binding.id.clone()))
            .fill(Tone::Panel)
            .edge(Tone::Clear)
            .pad(1.0, 0.25)
            .width(size::CONTROL_WIDTH);
        let pad = binding
            .pad
            .filter(|_| cfg!(feature = "gamepad"))
            .map(|button| small(pad_name(button)).one_line());
        if rebinding.0.as_ref().is_some_and(|waiting| waiting.id == binding.id) {
            face.selected(true)
                .height(size::SMALL_CHIP)
                .with(small("Press the new key, or Esc to keep the old.").tone(Tone::Accent))
        } else {
            face.with_all(control_line(binding, &keymap, 3)).maybe(pad)
        }
    });
    let buttons = footer()
        .with(small("Choose a control to change its key.").grow())
        .with(button("Reset all keys", act(reset_keys)));
    let content = column()
        .with(row().gap(0.5).with(heading("Controls").grow()).with_all(tabs))
        .maybe(keymap.bindings.mouse(contexts[0]).map(small))
        .with(scrolling(row().gap(0.5).wrap().with_all(rows).named(name)).height(size::CONTROLS_HEIGHT))
        .with(buttons.with(button("Done", back()).primary()));
    dialog("controls", size::CONTROLS, content)
}

//! F1: the controls of the present screen, straight from the table that binds them. Pressing one rebinds it.

use bevy::prelude::*;

use super::SettingsAction;
use crate::game::{
    Step,
    input::{Action, BINDINGS, Binding, Context, Keymap, Rebinding},
    saving::Preferences,
    screens::{Dialog, Navigator},
    ui::{self, Tone, Widget, theme::*},
};

/// A name, the contexts that it lists, and what the mouse does there.
const PAGES: [(&str, &[Context], &str); 5] = [
    (
        "Play",
        &[Context::Play, Context::Board],
        "Hover to see the way to a tile, click to walk it, and drag to measure. The wheel zooms, and the right or middle button pans.",
    ),
    ("Review", &[Context::Review, Context::Board], "Drag along the timeline to scrub."),
    (
        "Editor",
        &[Context::Editor, Context::Board],
        "Type # . @ $ or a letter to put that tile at the cursor. Left draws and right erases. The wheel zooms; the middle button, or Space and a drag, pans.",
    ),
    (
        "Lab",
        &[Context::Lab, Context::Board],
        "Click a cell to block or free it, and drag the start or the exit.",
    ),
    (
        "Menus",
        &[Context::Levels, Context::Pack, Context::Won, Context::Menu],
        "Drop a maze, a pack or a folder on the window to open it.",
    ),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Page>()
        .add_observer(act)
        .add_systems(OnExit(Dialog::Controls), |mut rebinding: ResMut<Rebinding>| rebinding.0 = None)
        .add_systems(
            Update,
            describe.pipe(ui::show_dialog).run_if(in_state(Dialog::Controls)).in_set(Step::Describe),
        );
}

#[derive(Resource, Default)]
struct Page(usize);

fn act(
    action: On<SettingsAction>,
    mut page: ResMut<Page>,
    mut rebinding: ResMut<Rebinding>,
    mut navigator: Navigator,
) {
    match *action {
        SettingsAction::Controls(None) if navigator.dialog() == Dialog::Controls => navigator.close(),
        SettingsAction::Controls(context) => {
            let context = context.or(Context::of(navigator.screen()).first().copied());
            page.0 = PAGES
                .iter()
                .position(|(_, contexts, _)| context.is_some_and(|context| contexts.contains(&context)))
                .unwrap_or(0);
            navigator.open(Dialog::Controls);
        }
        // The menus' own keys stay, so that there is always a way back.
        SettingsAction::Rebind(index) => {
            rebinding.0 = BINDINGS.get(index).filter(|binding| binding.context != Context::Menu)
        }
        _ => {}
    }
}

fn line(binding: &Binding, preferences: &Preferences, most_keys: usize) -> [Widget; 2] {
    let keys =
        row().gap(0.5).with_all(Keymap::labels(preferences, binding).into_iter().take(most_keys).map(keycap));
    [small(&binding.label).tone(Tone::Text).grow(), keys]
}

/// A short list to read, for the pause menu.
pub fn controls_list(context: Context, preferences: &Preferences) -> Widget {
    let bindings = BINDINGS.iter().filter(|binding| binding.context == context);
    let mouse = PAGES.iter().find(|page| page.1[0] == context).map(|page| small(page.2));
    column()
        .gap(0.5)
        .with_all(bindings.map(|binding| row().with_all(line(binding, preferences, 2))))
        .maybe(mouse)
}

fn pad_name(button: GamepadButton) -> &'static str {
    match button {
        GamepadButton::South => "A",
        GamepadButton::East => "B",
        GamepadButton::West => "X",
        GamepadButton::North => "Y",
        GamepadButton::LeftTrigger => "LB",
        GamepadButton::RightTrigger => "RB",
        GamepadButton::LeftTrigger2 => "LT",
        GamepadButton::RightTrigger2 => "RT",
        GamepadButton::LeftThumb => "L3",
        GamepadButton::RightThumb => "R3",
        GamepadButton::Start => "Start",
        GamepadButton::Select => "Select",
        _ => "D-pad",
    }
}

fn describe(page: Res<Page>, preferences: Res<Preferences>, rebinding: Res<Rebinding>) -> Widget {
    let (name, contexts, mouse) = PAGES[page.0];
    let tabs = PAGES.map(|(other, contexts, _)| {
        chip(other, Action::Settings(SettingsAction::Controls(Some(contexts[0])))).selected(other == name)
    });
    let listed = contexts.iter().chain([&Context::Anywhere]).flat_map(|&context| {
        BINDINGS.iter().enumerate().filter(move |(_, binding)| binding.context == context)
    });
    let rows = listed.map(|(index, binding)| {
        let face = pressable(Action::Settings(SettingsAction::Rebind(index)))
            .fill(Tone::Panel)
            .edge(Tone::Clear)
            .pad(1.0, 0.25)
            .width(338.0);
        let pad = binding
            .pad
            .filter(|_| cfg!(feature = "gamepad"))
            .map(|button| small(pad_name(button)).one_line());
        if rebinding.0.is_some_and(|waiting| waiting.id == binding.id) {
            face.selected(true)
                .height(26.0)
                .with(small("Press the new key, or Esc to keep the old.").tone(Tone::Accent))
        } else {
            face.with_all(line(binding, &preferences, 3)).maybe(pad)
        }
    });
    let buttons = footer()
        .with(small("Choose a control to change its key.").grow())
        .with(button("Reset all keys", Action::Settings(SettingsAction::ResetKeys)));
    let content = column()
        .with(row().gap(0.5).with(heading("Controls").grow()).with_all(tabs))
        .with(small(mouse))
        .with(scrolling(row().gap(0.5).wrap().with_all(rows).named(name)).height(340.0))
        .with(buttons.with(button("Done", Action::Back).primary()));
    dialog("controls", 750.0, content)
}

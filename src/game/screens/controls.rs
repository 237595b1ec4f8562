//! The controls dialog (F1): tabs of key bindings by screen, and a legend of the tiles. Choosing a control rebinds it.

use bevy::prelude::*;

use crate::game::{
    messages::{Dialog, KeyContext, Navigator, Phase, Screen, ShowControls, act, act_with, back, send},
    services::preferences::Preferences,
    stage::{
        board::Board,
        keymap::{BindingTable, Bindings, Keymap, Rebinding, pad_name},
        widgets::{Tone, Viewport, Widget, control_line, show_dialog, theme::*, tile_legend},
    },
};

/// The dialog's tabs: the name of each, and the contexts whose bindings it lists.
const PAGES: [(&str, &[KeyContext]); 6] = [
    ("Play", &[KeyContext::Play, KeyContext::Board]),
    ("Plan", &[KeyContext::Plan, KeyContext::Board]),
    ("Review", &[KeyContext::Review, KeyContext::Board]),
    ("Editor", &[KeyContext::Editor, KeyContext::Board]),
    ("Lab", &[KeyContext::Lab, KeyContext::Board]),
    ("Menus", &[KeyContext::Levels, KeyContext::Pack, KeyContext::Won, KeyContext::Menu]),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<ControlsTab>()
        .add_observer(show)
        .add_systems(OnExit(Dialog::Controls), |mut rebinding: ResMut<Rebinding>| rebinding.0 = None)
        .add_systems(
            Update,
            describe.pipe(show_dialog).run_if(in_state(Dialog::Controls)).in_set(Phase::Describe),
        );
    BindingTable::of(app, KeyContext::Anywhere)
        .bind("controls", "Controls", "F1", send(ShowControls(None)))
        .on_pad(GamepadButton::Select);
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum ControlsTab {
    /// An index into [`PAGES`].
    Controls(usize),
    #[default]
    Legend,
}

fn show(show: On<ShowControls>, board: Res<Board>, mut page: ResMut<ControlsTab>, mut navigator: Navigator) {
    if show.0.is_none() && navigator.dialog() == Dialog::Controls {
        return navigator.close();
    }
    let context = show.0.or(KeyContext::of(navigator.screen()).first().copied());
    let index =
        PAGES.iter().position(|(_, contexts)| context.is_some_and(|context| contexts.contains(&context)));
    let wants_legend =
        show.0.is_none() && navigator.screen() == Screen::Play && board.has_non_classic_tiles();
    *page = if wants_legend { ControlsTab::Legend } else { ControlsTab::Controls(index.unwrap_or(0)) };
    navigator.open(Dialog::Controls);
}

fn show_legend(mut page: ResMut<ControlsTab>) {
    *page = ControlsTab::Legend;
}

/// Makes the next key press the binding's new key. The menu keys can't be changed, so this dialog always stays usable.
fn wait_for_key(In(id): In<String>, bindings: Res<Bindings>, mut rebinding: ResMut<Rebinding>) {
    rebinding.0 =
        bindings.all.iter().find(|binding| binding.id == id && binding.context != KeyContext::Menu).cloned();
}

fn reset_keys(mut preferences: ResMut<Preferences>) {
    preferences.keys.clear();
}

fn describe(
    page: Res<ControlsTab>,
    keymap: Keymap,
    rebinding: Res<Rebinding>,
    viewport: Res<Viewport>,
) -> Widget {
    let tabs = PAGES.into_iter().enumerate().map(|(index, (name, contexts))| {
        chip(name, send(ShowControls(Some(contexts[0])))).selected(*page == ControlsTab::Controls(index))
    });
    let tabs = tabs.chain([chip("Tiles", act(show_legend)).selected(*page == ControlsTab::Legend)]);
    let top = |title: &str| row().gap(0.5).with(row().grow().own_line().with(heading(title))).with_all(tabs);
    let done = button("Done", back()).primary();
    let ControlsTab::Controls(index) = *page else {
        let legend = scrolling(tile_legend()).height(size::LEGEND_PAGE_HEIGHT);
        let content = column().with(top("Tiles")).with(legend).with(footer().with(done));
        return dialog("controls", size::CONTROLS, content);
    };
    let (name, contexts) = PAGES[index];
    let listed =
        contexts.iter().chain([&KeyContext::Anywhere]).flat_map(|&context| keymap.bindings.of(context));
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
                .with(small("Press a key to add it, or Esc.").tone(Tone::Accent))
        } else {
            face.with_all(control_line(binding, &keymap, 3)).maybe(pad)
        }
    });
    let buttons = footer()
        .with(small("Choose a control to give it another key.").grow().hide_when_compact())
        .with(button("Reset all keys", act(reset_keys)));
    let content = column()
        .with(top("Controls"))
        .maybe(if viewport.is_handheld {
            Some(text(by_touch(contexts[0])))
        } else {
            keymap.bindings.mouse(contexts[0]).map(small)
        })
        .with(scrolling(row().gap(0.5).wrap().with_all(rows).named(name)).height(size::CONTROLS_HEIGHT))
        .with(buttons.with(done));
    dialog("controls", size::CONTROLS, content)
}

fn by_touch(context: KeyContext) -> &'static str {
    match context {
        KeyContext::Play => {
            "Swipe to move, and hold to go on. Tap a tile to walk there, or rest on it to see the way. Two fingers zoom and pan."
        }
        KeyContext::Editor => {
            "One finger draws, or drags a piece. Floor erases. Rest on a cell for its figures. Two fingers zoom and pan."
        }
        KeyContext::Lab => {
            "Tap or drag to block and free cells. Rest on a cell for its distances. Two fingers zoom and pan."
        }
        KeyContext::Plan => "Tap places in order. Drag to pan, and pinch to zoom.",
        KeyContext::Review => "Drag to pan, and pinch to zoom.",
        _ => "Tap a button, and drag a list.",
    }
}

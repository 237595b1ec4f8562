//! Level select: choosing a pack, and playing, reviewing, editing or deleting one of its levels.

mod packs;
mod panel;

use bevy::{input_focus::InputFocus, prelude::*};

use crate::{
    game::{
        messages::{
            AskToOpen, EditLevel, KeyContext, LibraryPosition, Screen, ShowHistory, SpoilerGuard, StartDaily,
            StartReview, act, act_with, send,
        },
        platform::Platform,
        services::{
            clipboard::paste,
            library::{self, Library, LibraryMut, LibraryView, ShownPack, rescan},
            preferences::Preferences,
            records::Records,
            toasts, trash, unfinished,
        },
        stage::{keymap::BindingTable, widgets::WidgetRole},
    },
    store::{Deletion, FileId, PackId},
};

pub fn plugin(app: &mut App) {
    app.add_plugins(panel::plugin).add_systems(OnEnter(Screen::Levels), rescan);

    let mut table = BindingTable::of(app, KeyContext::Levels);
    table.mouse("Drop a maze, a pack or a folder on the window to open it.");
    table
        .bind("previous", "Previous pack", "PageUp", act_with(step_pack, -1))
        .on_pad(GamepadButton::LeftTrigger);
    table.bind("next", "Next pack", "PageDown", act_with(step_pack, 1)).on_pad(GamepadButton::RightTrigger);
    table
        .bind("review", "Review your best on the chosen level", "V", act(review_best))
        .on_pad(GamepadButton::North);
    table
        .bind("history", "Past attempts at the chosen level", "A", act(history_of_focused))
        .on_pad(GamepadButton::West);
    table.bind("daily", "Daily level", "D", send(StartDaily));
    table.bind("open", "Open a file", "Ctrl+O", send(AskToOpen));
    table.bind("paste", "Paste a maze", "Ctrl+V", paste());
    table.bind("undo", "Undo a deletion", "Ctrl+Z", act(toasts::undo));
}

fn browse(In(position): In<LibraryPosition>, mut shown_pack: ResMut<ShownPack>) {
    shown_pack.0 = position;
}

fn step_pack(In(by): In<i32>, library: Res<Library>, mut shown_pack: ResMut<ShownPack>) {
    let now = library.packs.iter().position(|pack| pack.id == shown_pack.pack).unwrap_or(0);
    let next = (now as i32 + by).rem_euclid(library.packs.len() as i32);
    shown_pack.turn_to(library.packs[next as usize].id.clone());
}

fn focused_level(focus: &InputFocus, roles: &Query<&WidgetRole>) -> Option<LibraryPosition> {
    let WidgetRole::Button { action, .. } = roles.get(focus.get()?).ok()? else { return None };
    let position = action.argument::<LibraryPosition>()?;
    (*action == library::play(position.clone())).then(|| position.clone())
}

fn history_of_focused(focus: Res<InputFocus>, roles: Query<&WidgetRole>, mut commands: Commands) {
    if let Some(position) = focused_level(&focus, &roles) {
        commands.run_system_cached_with(show_history, position);
    }
}

fn show_history(In(position): In<LibraryPosition>, library: LibraryView, mut commands: Commands) {
    if let Some(asset) = library.level(&position) {
        commands.trigger(ShowHistory { level: asset.clone(), start: Some(library::play(position)) });
    }
}

/// Reviews the best route of the focused level. The level is started first, so that the review can lead into play.
fn review_best(
    focus: Res<InputFocus>,
    roles: Query<&WidgetRole>,
    library: LibraryView,
    records: Res<Records>,
    mut commands: Commands,
) {
    let Some(position) = focused_level(&focus, &roles) else { return };
    let Some(asset) = library.level(&position) else { return };
    let Some(route) = records.best(&asset.id).and_then(|best| best.route.parse().ok()) else { return };
    commands.queue(library::play(position));
    commands.trigger(StartReview {
        level: asset.clone(),
        spoiler_guard: SpoilerGuard(Some(asset.id.clone())),
        hides_par: false,
        route,
        is_pasted: false,
        back: Screen::Levels,
    });
}

fn edit(In(position): In<LibraryPosition>, library: LibraryView, mut commands: Commands) {
    if let Some((entry, asset)) = library.entry(&position).zip(library.level(&position)) {
        commands.trigger(EditLevel {
            level: asset.level.clone(),
            file: entry.file.clone(),
            spoiler_guard: SpoilerGuard(None),
        });
    }
}

fn delete(In(position): In<LibraryPosition>, library: LibraryView, mut commands: Commands) {
    let file = library.entry(&position).and_then(|entry| entry.file.clone());
    match (file, library.level(&position)) {
        (Some(file), Some(asset)) => {
            commands
                .queue(trash::delete(asset.details.title(40), Deletion::Level(file, asset.level.clone())));
        }
        _ => commands.run_system_cached_with(unfinished::delete, position),
    }
}

/// Takes a folder off the list of packs, and leaves its files alone.
fn forget_folder(
    In(folder): In<FileId>,
    platform: Res<Platform>,
    mut preferences: ResMut<Preferences>,
    mut library: LibraryMut,
    mut shown_pack: ResMut<ShownPack>,
) {
    preferences.pack_folders.retain(|address| platform.locate(address, None) != folder);
    library.remove(&PackId::Elsewhere(folder));
    shown_pack.turn_to(PackId::Campaign(0));
}

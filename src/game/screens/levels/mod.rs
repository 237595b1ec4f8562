//! Level select: choosing a pack, and playing, reviewing, editing or deleting one of its levels.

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
            library::{self, Catalogue, Library, LibraryMut, ShownPack, rescan},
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
        .bind("previous", "Previous pack", "PageUp", act_with(step_shelf, -1))
        .on_pad(GamepadButton::LeftTrigger);
    table.bind("next", "Next pack", "PageDown", act_with(step_shelf, 1)).on_pad(GamepadButton::RightTrigger);
    table
        .bind("review", "Review your best on the chosen level", "V", act(review_focused))
        .on_pad(GamepadButton::North);
    table
        .bind("history", "Past attempts at the chosen level", "A", act(history_of_focused))
        .on_pad(GamepadButton::West);
    table.bind("daily", "Daily level", "D", send(StartDaily));
    table.bind("open", "Open a file", "Ctrl+O", send(AskToOpen));
    table.bind("paste", "Paste a maze", "Ctrl+V", paste());
    table.bind("undo", "Undo a deletion", "Ctrl+Z", act(toasts::undo));
}

fn browse(In(slot): In<LibraryPosition>, mut browsing: ResMut<ShownPack>) {
    browsing.0 = slot;
}

fn step_shelf(In(by): In<i32>, library: Res<Library>, mut browsing: ResMut<ShownPack>) {
    let now = library.shelves.iter().position(|shelf| shelf.id == browsing.shelf).unwrap_or(0);
    let next = (now as i32 + by).rem_euclid(library.shelves.len() as i32);
    browsing.turn_to(library.shelves[next as usize].id.clone());
}

fn focused_level(focus: &InputFocus, roles: &Query<&WidgetRole>) -> Option<LibraryPosition> {
    let WidgetRole::Button { action, .. } = roles.get(focus.get()?).ok()? else { return None };
    action.argument::<LibraryPosition>().filter(|&slot| *action == library::play(slot.clone())).cloned()
}

fn review_focused(focus: Res<InputFocus>, roles: Query<&WidgetRole>, mut commands: Commands) {
    if let Some(slot) = focused_level(&focus, &roles) {
        commands.run_system_cached_with(review_best, slot);
    }
}

fn history_of_focused(focus: Res<InputFocus>, roles: Query<&WidgetRole>, mut commands: Commands) {
    if let Some(slot) = focused_level(&focus, &roles) {
        commands.run_system_cached_with(show_history, slot);
    }
}

fn show_history(In(slot): In<LibraryPosition>, catalogue: Catalogue, mut commands: Commands) {
    if let Some(asset) = catalogue.level(&slot) {
        commands.trigger(ShowHistory { level: asset.level.clone(), start: Some(library::play(slot)) });
    }
}

/// The level is started too, so that the review can retry it.
fn review_best(
    In(slot): In<LibraryPosition>,
    catalogue: Catalogue,
    records: Res<Records>,
    mut commands: Commands,
) {
    let Some(asset) = catalogue.level(&slot) else { return };
    let Some(route) = records.best(&asset.id).and_then(|best| best.route.parse().ok()) else { return };
    commands.queue(library::play(slot));
    commands.trigger(StartReview {
        level: asset.level.clone(),
        secret: SpoilerGuard(Some(asset.id.clone())),
        hides_par: false,
        route,
        is_pasted: false,
        back: Screen::Levels,
    });
}

fn edit(In(slot): In<LibraryPosition>, catalogue: Catalogue, mut commands: Commands) {
    if let Some((entry, asset)) = catalogue.entry(&slot).zip(catalogue.level(&slot)) {
        commands.trigger(EditLevel {
            level: asset.level.clone(),
            file: entry.file.clone(),
            secret: SpoilerGuard(None),
        });
    }
}

fn delete(In(slot): In<LibraryPosition>, catalogue: Catalogue, mut commands: Commands) {
    let file = catalogue.entry(&slot).and_then(|entry| entry.file.clone());
    match (file, catalogue.level(&slot)) {
        (Some(file), Some(asset)) => {
            commands
                .queue(trash::delete(asset.details.title(40), Deletion::Level(file, asset.level.clone())));
        }
        _ => commands.run_system_cached_with(unfinished::delete, slot),
    }
}

/// Takes a folder off the list, and leaves its files alone.
fn forget_folder(
    In(folder): In<FileId>,
    platform: Res<Platform>,
    mut preferences: ResMut<Preferences>,
    mut librarian: LibraryMut,
    mut browsing: ResMut<ShownPack>,
) {
    preferences.pack_folders.retain(|address| platform.locate(address, None) != folder);
    librarian.remove(&PackId::Elsewhere(folder));
    browsing.turn_to(PackId::Campaign(0));
}

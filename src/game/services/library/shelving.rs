//! Filling the library from the store.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Library, PackListing, ShownPack};
use crate::{
    game::{
        messages::{LevelAsset, PlayableLevel, Screen},
        platform::Platform,
        services::{errands::Errands, preferences::Preferences, saving::SyncStore},
    },
    level::Level,
    store::{FileId, LevelFile, PackId, Rescan, StoredPack},
};

pub fn plugin(app: &mut App) {
    app.add_observer(follow_store);
}

/// The screens that list levels also rescan when they are entered.
fn follow_store(_: On<SyncStore>, screen: Res<State<Screen>>, mut commands: Commands) {
    if matches!(**screen, Screen::Title | Screen::Levels | Screen::Pack) {
        commands.run_system_cached(rescan);
    }
}

/// The library, to change.
#[derive(SystemParam)]
pub struct LibraryMut<'w> {
    library: ResMut<'w, Library>,
    assets: ResMut<'w, Assets<LevelAsset>>,
}

impl LibraryMut<'_> {
    pub fn entry(&mut self, level: Level, file: Option<LevelFile>) -> PlayableLevel {
        PlayableLevel { level: self.assets.add(LevelAsset::new(level)), file }
    }

    /// Replaces the shelf of the same id. One that is not `rescanned` stays as it is for as long as the game runs.
    pub fn shelve(&mut self, shelved: StoredPack, rescanned: bool) {
        let StoredPack { id, name, author, levels, errors, stamps } = shelved;
        let entries = levels.into_iter().map(|(level, file)| self.entry(level, Some(file))).collect();
        let shelf = PackListing { id, name, author, entries, errors, stamps: rescanned.then_some(stamps) };
        match self.library.shelves.iter_mut().find(|old| old.id == shelf.id) {
            Some(old) => *old = shelf,
            None => self.library.shelves.push(shelf),
        }
    }

    pub fn remove(&mut self, id: &PackId) {
        self.library.shelves.retain(|shelf| shelf.id != *id);
    }
}

/// A system that brings the player's shelves up to date.
pub fn rescan(
    library: Res<Library>,
    preferences: Res<Preferences>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    let known: Vec<_> =
        library.shelves.iter().filter_map(|shelf| Some((shelf.id.clone(), shelf.stamps.clone()?))).collect();
    let folders: Vec<FileId> =
        preferences.pack_folders.iter().map(|address| platform.locate(address, None)).collect();
    commands.with_store(move |store| store.rescan(&known, &folders), take_rescan);
}

fn take_rescan(In(rescan): In<Rescan>, mut librarian: LibraryMut, mut browsing: ResMut<ShownPack>) {
    for shelved in rescan.changed {
        librarian.shelve(shelved, true);
    }
    let shelves = &mut librarian.library.shelves;
    let place = |shelf: &PackListing| rescan.present.iter().position(|id| *id == shelf.id);
    shelves.retain(|shelf| shelf.stamps.is_none() || place(shelf).is_some());
    shelves.sort_by_key(place);
    if librarian.library.shelf(&browsing.shelf).is_none() {
        browsing.turn_to(PackId::Campaign(0));
    }
}

//! Reads the player's own levels and packs from the store, and makes assets of them.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Library, PackListing, ShownPack};
use crate::{
    game::{
        messages::{LevelAsset, PlayableLevel, Screen},
        platform::Platform,
        services::{preferences::Preferences, store_queue::StoreCommands, store_sync::SyncStore},
    },
    level::Level,
    store::{FileId, LevelFile, PackId, Rescan, StoredPack},
};

pub fn plugin(app: &mut App) {
    app.add_observer(follow_store);
}

/// Rescans while a screen that lists levels is showing. Those screens also rescan when they are entered.
fn follow_store(_: On<SyncStore>, screen: Res<State<Screen>>, mut commands: Commands) {
    if matches!(**screen, Screen::Title | Screen::Levels | Screen::Pack) {
        commands.run_system_cached(rescan);
    }
}

/// Adds levels and packs to the [`Library`] and to the assets.
#[derive(SystemParam)]
pub struct LibraryMut<'w> {
    library: ResMut<'w, Library>,
    assets: ResMut<'w, Assets<LevelAsset>>,
}

impl LibraryMut<'_> {
    /// Makes an asset of the level, without listing it in any pack.
    pub fn add_level(&mut self, level: Level, file: Option<LevelFile>) -> PlayableLevel {
        PlayableLevel { handle: self.assets.add(LevelAsset::new(level)), file }
    }

    /// Adds a pack, or replaces the pack with the same id. Unless it is `rescanned`, it is never read again.
    pub fn insert_pack(&mut self, stored: StoredPack, rescanned: bool) {
        let StoredPack { id, name, author, levels, errors, stamps } = stored;
        let entries = levels.into_iter().map(|(level, file)| self.add_level(level, Some(file))).collect();
        let pack = PackListing { id, name, author, entries, errors, stamps: rescanned.then_some(stamps) };
        match self.library.packs.iter_mut().find(|old| old.id == pack.id) {
            Some(old) => *old = pack,
            None => self.library.packs.push(pack),
        }
    }

    pub fn remove(&mut self, id: &PackId) {
        self.library.packs.retain(|pack| pack.id != *id);
    }
}

/// A system that brings the player's packs up to date.
pub fn rescan(
    library: Res<Library>,
    preferences: Res<Preferences>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    let known: Vec<_> =
        library.packs.iter().filter_map(|pack| Some((pack.id.clone(), pack.stamps.clone()?))).collect();
    let folders: Vec<FileId> =
        preferences.pack_folders.iter().map(|address| platform.locate(address, None)).collect();
    commands.with_store(move |store| store.rescan(&known, &folders), take_rescan);
}

fn take_rescan(In(rescan): In<Rescan>, mut library: LibraryMut, mut shown_pack: ResMut<ShownPack>) {
    for stored in rescan.changed {
        library.insert_pack(stored, true);
    }
    let packs = &mut library.library.packs;
    let place = |pack: &PackListing| rescan.present.iter().position(|id| *id == pack.id);
    packs.retain(|pack| pack.stamps.is_none() || place(pack).is_some());
    packs.sort_by_key(place);
    if library.library.pack(&shown_pack.pack).is_none() {
        shown_pack.turn_to(PackId::Campaign(0));
    }
}

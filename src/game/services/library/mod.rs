//! The levels that can be played: the campaign, the player's own, and packs that they have opened.

mod asset;
mod shelving;

use bevy::{ecs::system::SystemParam, prelude::*};
pub use shelving::{LibraryMut, rescan};

use crate::{
    game::messages::{Action, LevelAsset, LevelOrigin, LibraryPosition, PlayableLevel, StartPlay, act_with},
    level::LevelError,
    profile::Progress,
    store::{PackId, PackStamps},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((asset::plugin, shelving::plugin))
        .insert_resource(ShownPack(LibraryPosition { shelf: PackId::Campaign(0), level: 0 }));
}

#[derive(Resource)]
pub struct Library {
    /// The campaign's come first.
    pub shelves: Vec<PackListing>,
}

/// A pack, as level select shows it.
pub struct PackListing {
    pub id: PackId,
    pub name: String,
    /// Empty for none.
    pub author: String,
    pub entries: Vec<PlayableLevel>,
    /// Files that should have been on it.
    pub errors: Vec<LevelError>,
    /// `None` for one that is never read again.
    stamps: Option<PackStamps>,
}

/// The pack that level select shows, and the level in it that was played last.
#[derive(Resource, Deref, DerefMut)]
pub struct ShownPack(pub LibraryPosition);

impl ShownPack {
    pub fn turn_to(&mut self, shelf: PackId) {
        self.0 = LibraryPosition { shelf, level: 0 };
    }
}

impl Library {
    pub fn shelf(&self, id: &PackId) -> Option<&PackListing> {
        self.shelves.iter().find(|shelf| shelf.id == *id)
    }

    /// That shelf follows the campaign's, and is there only while it has levels.
    pub fn set_unfinished(&mut self, entries: Vec<PlayableLevel>) {
        self.shelves.retain(|shelf| shelf.id != PackId::Unfinished);
        if !entries.is_empty() {
            let place = self.shelves.iter().filter(|shelf| shelf.id.number().is_some()).count();
            let name = "Unfinished".into();
            self.shelves.insert(
                place,
                PackListing {
                    id: PackId::Unfinished,
                    name,
                    author: String::new(),
                    entries,
                    errors: Vec::new(),
                    stamps: None,
                },
            );
        }
    }
}

/// The library with its levels, to read.
#[derive(SystemParam)]
pub struct Catalogue<'w> {
    pub library: Res<'w, Library>,
    pub assets: Res<'w, Assets<LevelAsset>>,
}

impl Catalogue<'_> {
    pub fn entry(&self, slot: &LibraryPosition) -> Option<&PlayableLevel> {
        self.library.shelf(&slot.shelf)?.entries.get(slot.level)
    }

    pub fn level(&self, slot: &LibraryPosition) -> Option<&LevelAsset> {
        self.assets.get(&self.entry(slot)?.level)
    }

    pub fn levels<'a>(
        &'a self,
        shelf: &PackId,
    ) -> impl Iterator<Item = (LibraryPosition, &'a LevelAsset)> + use<'a> {
        let assets: &Assets<LevelAsset> = &self.assets;
        self.library.shelf(shelf).into_iter().flat_map(move |shelf| {
            let slots = (0..).map(|level| LibraryPosition { shelf: shelf.id.clone(), level });
            slots.zip(shelf.entries.iter().map_while(move |entry| assets.get(&entry.level)))
        })
    }

    pub fn all(&self) -> impl Iterator<Item = (LibraryPosition, &LevelAsset)> {
        self.library.shelves.iter().flat_map(|shelf| self.levels(&shelf.id))
    }

    pub fn campaign(&self) -> impl Iterator<Item = (LibraryPosition, &LevelAsset)> {
        self.all().take_while(|(slot, _)| matches!(slot.shelf, PackId::Campaign(_)))
    }

    /// The next in its pack; in the campaign, the first of the next pack.
    pub fn after(&self, slot: &LibraryPosition) -> Option<LibraryPosition> {
        let next = LibraryPosition { shelf: slot.shelf.clone(), level: slot.level + 1 };
        if self.entry(&next).is_some() {
            return Some(next);
        }
        self.campaign().map(|(slot, _)| slot).skip_while(|other| other != slot).nth(1)
    }
}

pub fn play(slot: LibraryPosition) -> Action {
    act_with(start_slot, slot)
}

fn start_slot(
    In(slot): In<LibraryPosition>,
    catalogue: Catalogue,
    mut browsing: ResMut<ShownPack>,
    mut commands: Commands,
) {
    if let Some(entry) = catalogue.entry(&slot) {
        if slot.shelf != PackId::Unfinished {
            browsing.0 = slot.clone();
        }
        // An unfinished level has no next one, and leaves its shelf when it is won.
        let origin =
            if slot.shelf == PackId::Unfinished { LevelOrigin::Alone } else { LevelOrigin::Shelf(slot) };
        commands.trigger(StartPlay { entry: entry.clone(), origin });
    }
}

/// How far the player has come with some levels.
#[derive(Clone, Default)]
pub struct Completion {
    pub levels: usize,
    pub won: usize,
    pub stars: usize,
}

impl Completion {
    pub fn of<'a>(
        levels: impl Iterator<Item = (LibraryPosition, &'a LevelAsset)>,
        progress: &Progress,
    ) -> Self {
        let mut tally = Self::default();
        for (_, asset) in levels {
            let stars = usize::from(progress.stars(&asset.id));
            tally.levels += 1;
            tally.stars += stars;
            tally.won += usize::from(stars > 0);
        }
        tally
    }
}

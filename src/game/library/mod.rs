//! The levels that can be played: the campaign, the player's own, and packs that they have opened.

mod asset;
mod open;
mod watch;

use std::path::{Path, PathBuf};

pub use asset::LevelAsset;
use bevy::{ecs::system::SystemParam, prelude::*};
pub use open::{Launched, Namesake, Open, OpenPath, OpenText};
pub use watch::Watcher;

use super::saving::{Preferences, Profile};
use crate::{
    level::{Form, Legend, Level, LevelError, Reach, Source, level_files},
    profile::{Folder, Progress},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((asset::plugin, open::plugin, watch::plugin));
}

#[derive(Resource)]
pub struct Library {
    /// The campaign's come first.
    pub shelves: Vec<Shelf>,
}

/// A pack, as level select shows it.
pub struct Shelf {
    pub name: String,
    pub kind: ShelfKind,
    pub entries: Vec<Entry>,
    /// Files that should have been on it.
    pub errors: Vec<LevelError>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShelfKind {
    Campaign,
    MyLevels,
    /// A pack file in the player's own folder, which the game may change.
    Own(PathBuf),
    /// A folder or file elsewhere, which is not managed as a pack.
    Elsewhere(PathBuf),
}

#[derive(Clone)]
pub struct Entry {
    pub level: Handle<LevelAsset>,
    pub file: Option<LevelFile>,
}

/// Where a level was read from, to read it again or to edit it.
#[derive(Clone)]
pub struct LevelFile {
    pub path: PathBuf,
    /// Its place, if the file is a pack.
    pub index: Option<usize>,
    pub legend: Legend,
    /// What reading it had to guess, if the player has not been told.
    pub guesses: Option<String>,
}

/// A level's place in the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub shelf: usize,
    pub level: usize,
}

/// The library with its levels and the player's records, to read.
#[derive(SystemParam)]
pub struct Catalogue<'w> {
    pub library: Res<'w, Library>,
    pub assets: Res<'w, Assets<LevelAsset>>,
}

impl Catalogue<'_> {
    pub fn entry(&self, slot: Slot) -> Option<&Entry> {
        self.library.shelves.get(slot.shelf)?.entries.get(slot.level)
    }

    pub fn level(&self, slot: Slot) -> Option<&LevelAsset> {
        self.assets.get(&self.entry(slot)?.level)
    }

    pub fn levels(&self, shelf: usize) -> impl Iterator<Item = (Slot, &LevelAsset)> {
        (0..).map(move |level| Slot { shelf, level }).map_while(|slot| Some((slot, self.level(slot)?)))
    }

    pub fn campaign(&self) -> impl Iterator<Item = (Slot, &LevelAsset)> {
        let shelves = self.library.shelves.iter().take_while(|shelf| shelf.kind == ShelfKind::Campaign);
        (0..shelves.count()).flat_map(|shelf| self.levels(shelf))
    }

    /// The next in its pack; in the campaign, the first of the next pack.
    pub fn after(&self, slot: Slot) -> Option<Slot> {
        let in_campaign = || self.campaign().map(|(slot, _)| slot).skip_while(|&other| other != slot).nth(1);
        Some(Slot { level: slot.level + 1, ..slot })
            .filter(|&next| self.entry(next).is_some())
            .or_else(in_campaign)
    }
}

/// How far the player has come with some levels.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub levels: usize,
    pub won: usize,
    pub stars: usize,
    pub first_unfinished: Option<Slot>,
}

impl Tally {
    pub fn of<'a>(levels: impl Iterator<Item = (Slot, &'a LevelAsset)>, progress: &Progress) -> Self {
        levels.fold(Self::default(), |tally, (slot, asset)| {
            let stars = usize::from(progress.stars(&asset.id));
            let first_unfinished = tally.first_unfinished.or((stars == 0).then_some(slot));
            Self {
                levels: tally.levels + 1,
                won: tally.won + stars.min(1),
                stars: tally.stars + stars,
                first_unfinished,
            }
        })
    }
}

/// The library, to fill from disk.
#[derive(SystemParam)]
pub struct Librarian<'w> {
    pub library: ResMut<'w, Library>,
    pub assets: ResMut<'w, Assets<LevelAsset>>,
    pub profile: Res<'w, Profile>,
    pub preferences: ResMut<'w, Preferences>,
}

impl Librarian<'_> {
    pub fn entry(&mut self, level: Level, file: Option<LevelFile>) -> Entry {
        Entry { level: self.assets.add(LevelAsset::new(level)), file }
    }

    /// Reads everything but the campaign again.
    pub fn rescan(&mut self) {
        let is_kept = |shelf: &Shelf| matches!(shelf.kind, ShelfKind::Campaign | ShelfKind::Elsewhere(_));
        self.library.shelves.retain(is_kept);
        let home = self.profile.home.clone();
        self.add_shelf(ShelfKind::MyLevels, &home.folder(Folder::Levels), &Legend::default());
        for pack in home.files(Folder::Packs) {
            self.add_shelf(ShelfKind::Own(pack.clone()), &pack, &Legend::default());
        }
        // A folder that was opened with a legend is not remembered, and stays as it was read.
        for folder in self.preferences.pack_folders.clone().into_iter().filter(|folder| folder.exists()) {
            self.add_shelf(ShelfKind::Elsewhere(folder.clone()), &folder, &Legend::default());
        }
    }

    /// Returns its number. A shelf of the same kind is replaced.
    pub fn add_shelf(&mut self, kind: ShelfKind, path: &Path, legend: &Legend) -> usize {
        let own_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = if kind == ShelfKind::MyLevels { "My levels".into() } else { own_name };
        let mut shelf = Shelf { name, kind, entries: Vec::new(), errors: Vec::new() };
        for file in level_files(path, Reach::Near) {
            match file.and_then(|file| Ok((Source::open(&file)?.pack(legend)?, file))) {
                Err(error) => shelf.errors.push(error),
                Ok((reading, file)) => {
                    let guesses = reading.guesses();
                    if file == path {
                        shelf.name = reading.content.name;
                    }
                    for (index, level) in reading.content.levels.into_iter().enumerate() {
                        let file = LevelFile {
                            path: file.clone(),
                            index: (reading.form == Form::Pack).then_some(index),
                            legend: legend.clone(),
                            guesses: guesses.clone(),
                        };
                        shelf.entries.push(self.entry(level, Some(file)));
                    }
                }
            }
        }
        self.library.shelves.retain(|other| other.kind != shelf.kind);
        self.library.shelves.push(shelf);
        self.library.shelves.len() - 1
    }
}

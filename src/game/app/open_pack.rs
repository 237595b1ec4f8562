//! Adds a pack or a folder that has been opened to the library, and plays its first unfinished level.

use std::io;

use bevy::prelude::*;

use crate::{
    game::{
        messages::{LibraryPosition, Question, Screen, Toast, act_with, back, go},
        platform::Platform,
        services::{
            library::{self, LibraryMut, LibraryView},
            preferences::Preferences,
            records::Records,
            store_queue::StoreCommands,
            trash,
        },
    },
    level::{Legend, LevelError, Pack},
    profile::Settings,
    store::{FileId, PackId, PackImport, Store, StoredPack, Undo},
    words::{brief, count},
};

/// A pack from a file or a link, which is to be copied into the player's own packs.
#[derive(Clone, PartialEq)]
pub struct IncomingPack {
    pub pack: Pack,
    pub file: Option<FileId>,
}

impl IncomingPack {
    /// Reads the pack for the library. The file that was opened is read, not the `copy`, so that edits to it reload.
    fn read(&self, store: &Store, copy: io::Result<FileId>) -> io::Result<StoredPack> {
        let (id, from) = match (copy, self.file.clone()) {
            (Ok(copy), file) => (PackId::Own(copy.clone()), file.unwrap_or(copy)),
            (Err(_), Some(file)) => (PackId::Elsewhere(file.clone()), file),
            (Err(error), None) => return Err(error),
        };
        Ok(store.load_pack(id, &from, &Legend::default()))
    }
}

pub fn import(In(incoming): In<IncomingPack>, mut commands: Commands) {
    let work = move |store: &Store| match store.import_pack(&incoming.pack) {
        Ok(PackImport::Kept(copy)) => Ok(incoming.read(store, Ok(copy))),
        Ok(PackImport::NameTaken(id, own)) => Err(Box::new(ask_about_namesake(incoming, id, &own))),
        Err(error) => Ok(incoming.read(store, Err(error))),
    };
    commands.with_store(
        work,
        |In(adopted): In<Result<io::Result<StoredPack>, Box<Question>>>, mut commands: Commands| match adopted
        {
            Ok(stored) => commands.run_system_cached_with(add_copy, stored),
            Err(question) => commands.trigger(*question),
        },
    );
}

fn ask_about_namesake(incoming: IncomingPack, id: FileId, own: &Pack) -> Question {
    let body = format!(
        "Your “{}” has {}, and this one, which is different, has {}. Your records stay either way, and a pack that is replaced goes to Recently deleted.",
        brief(&own.name, 40),
        count(own.levels.len(), "level"),
        incoming.pack.levels.len(),
    );
    Question::new("You already have this pack", body)
        .choice("Keep both", act_with(keep_both, incoming.clone()))
        .choice("Replace", act_with(replace, (incoming, id)))
        .choice("Cancel", back())
}

fn replace(In((incoming, old)): In<(IncomingPack, FileId)>, mut commands: Commands) {
    let work = move |store: &Store| match store.import_pack_replacing(&incoming.pack, &old) {
        Ok(undo) => (incoming.read(store, Ok(old)), Some(undo)),
        Err(error) => (incoming.read(store, Err(error)), None),
    };
    commands.with_store(work, tell_replaced);
}

fn tell_replaced(In((stored, undo)): In<(io::Result<StoredPack>, Option<Undo>)>, mut commands: Commands) {
    if let Some(undo) = undo {
        commands.trigger(Toast::new("Replaced your pack.").with_undo(Some(act_with(undo_replacing, undo))));
    }
    commands.run_system_cached_with(add_copy, stored);
}

/// The level that is being played is no longer in the pack, so the player is taken to level select.
fn undo_replacing(In(undo): In<Undo>, mut commands: Commands) {
    commands.queue(trash::undo(undo));
    commands.queue(go(Screen::Levels).guarded());
}

fn keep_both(In(incoming): In<IncomingPack>, mut commands: Commands) {
    commands
        .with_store(move |store| incoming.read(store, store.import_pack_renamed(&incoming.pack)), add_copy);
}

fn add_copy(In(stored): In<io::Result<StoredPack>>, mut commands: Commands) {
    match stored {
        Ok(stored) => commands.run_system_cached_with(add_and_play, (stored, true)),
        Err(error) => commands.trigger(Question::new("The pack can't be kept", error.to_string())),
    }
}

/// Adds a pack to the library and plays it. If `is_lasting`, a pack from outside the game's own folders is listed again
/// at the next start.
pub fn add_and_play(
    In((stored, is_lasting)): In<(StoredPack, bool)>,
    platform: Res<Platform>,
    mut preferences: ResMut<Preferences>,
    mut library: LibraryMut,
    mut commands: Commands,
) {
    if stored.levels.is_empty() {
        let nothing = LevelError::new(&stored.name, "there are no levels in it");
        return commands.trigger(Question::about(stored.errors.into_iter().next().unwrap_or(nothing)));
    }
    let skipped = stored.errors.first().map_or(String::new(), |error| {
        format!(
            " Left out {}, such as {}: {}.",
            count(stored.errors.len(), "file"),
            error.file,
            error.message
        )
    });
    let levels = count(stored.levels.len(), "level");
    commands
        .trigger(Toast::new(format!("“{}” has {levels}, and is now in level select.{skipped}", stored.name)));
    let mut is_rescanned = true;
    if let PackId::Elsewhere(id) = &stored.id {
        match platform.lasting_address(id).filter(|_| is_lasting) {
            Some(address) => Settings::remember(&mut preferences.pack_folders, address),
            None => is_rescanned = false,
        }
    }
    commands.run_system_cached_with(play_first_unfinished, stored.id.clone());
    library.insert_pack(stored, is_rescanned);
}

fn play_first_unfinished(
    In(pack): In<PackId>,
    library: LibraryView,
    records: Res<Records>,
    mut commands: Commands,
) {
    let first = library
        .levels(&pack)
        .find(|(_, asset)| records.best(&asset.id).is_none())
        .map(|(position, _)| position);
    commands.queue(library::play(first.unwrap_or(LibraryPosition { pack, level: 0 })).guarded());
}

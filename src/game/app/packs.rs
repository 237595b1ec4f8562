//! A pack or a folder that has been opened: putting it in the library, and playing it.

use std::io;

use bevy::prelude::*;

use crate::{
    game::{
        messages::{LibraryPosition, Question, Screen, Toast, act_with, back, go},
        platform::Platform,
        services::{
            errands::Errands,
            library::{self, Catalogue, LibraryMut},
            preferences::Preferences,
            records::Records,
            trash,
        },
    },
    level::{Legend, LevelError, Pack},
    profile::Settings,
    store::{FileId, PackId, PackImport, Store, StoredPack, Undo},
    words::{brief, count},
};

/// A pack file, which is to be copied among the player's own.
#[derive(Clone, PartialEq)]
pub struct IncomingPack {
    pub pack: Pack,
    pub file: Option<FileId>,
}

impl IncomingPack {
    /// It is played from the file that was opened, so that changes to that reload.
    fn shelf(&self, store: &Store, copy: io::Result<FileId>) -> io::Result<StoredPack> {
        let (id, from) = match (copy, self.file.clone()) {
            (Ok(copy), file) => (PackId::Own(copy.clone()), file.unwrap_or(copy)),
            (Err(_), Some(file)) => (PackId::Elsewhere(file.clone()), file),
            (Err(error), None) => return Err(error),
        };
        Ok(store.shelf(id, &from, &Legend::default()))
    }
}

pub fn adopt(In(arrival): In<IncomingPack>, mut commands: Commands) {
    let work = move |store: &Store| match store.adopt(&arrival.pack) {
        Ok(PackImport::Kept(copy)) => Ok(arrival.shelf(store, Ok(copy))),
        Ok(PackImport::HasNamesake(id, own)) => Err(Box::new(ask_about_namesake(arrival, id, &own))),
        Err(error) => Ok(arrival.shelf(store, Err(error))),
    };
    commands.with_store(
        work,
        |In(adopted): In<Result<io::Result<StoredPack>, Box<Question>>>, mut commands: Commands| match adopted
        {
            Ok(shelved) => commands.run_system_cached_with(shelve_copy, shelved),
            Err(question) => commands.trigger(*question),
        },
    );
}

fn ask_about_namesake(arrival: IncomingPack, id: FileId, own: &Pack) -> Question {
    let body = format!(
        "Your “{}” has {}, and this one, which is different, has {}. Your records stay either way, and a pack that is replaced goes to Recently deleted.",
        brief(&own.name, 40),
        count(own.levels.len(), "level"),
        arrival.pack.levels.len(),
    );
    Question::new("You already have this pack", body)
        .choice("Keep both", act_with(keep_both, arrival.clone()))
        .choice("Replace", act_with(replace, (arrival, id)))
        .choice("Cancel", back())
}

fn replace(In((arrival, old)): In<(IncomingPack, FileId)>, mut commands: Commands) {
    let work = move |store: &Store| match store.adopt_in_place_of(&arrival.pack, &old) {
        Ok(undo) => (arrival.shelf(store, Ok(old)), Some(undo)),
        Err(error) => (arrival.shelf(store, Err(error)), None),
    };
    commands.with_store(work, tell_replaced);
}

fn tell_replaced(In((shelved, undo)): In<(io::Result<StoredPack>, Option<Undo>)>, mut commands: Commands) {
    if let Some(undo) = undo {
        commands.trigger(Toast::new("Replaced your pack.").with_undo(Some(act_with(undo_replacing, undo))));
    }
    commands.run_system_cached_with(shelve_copy, shelved);
}

/// The level that is being played is no longer in the pack, so level select shows what is.
fn undo_replacing(In(undo): In<Undo>, mut commands: Commands) {
    commands.queue(trash::undo(undo));
    commands.queue(go(Screen::Levels).guarded());
}

fn keep_both(In(arrival): In<IncomingPack>, mut commands: Commands) {
    commands.with_store(move |store| arrival.shelf(store, store.adopt_beside(&arrival.pack)), shelve_copy);
}

fn shelve_copy(In(shelved): In<io::Result<StoredPack>>, mut commands: Commands) {
    match shelved {
        Ok(shelved) => commands.run_system_cached_with(shelve, (shelved, true)),
        Err(error) => commands.trigger(Question::new("The pack can't be kept", error.to_string())),
    }
}

/// One that `is_lasting` is there again at the next start.
pub fn shelve(
    In((shelved, is_lasting)): In<(StoredPack, bool)>,
    platform: Res<Platform>,
    mut preferences: ResMut<Preferences>,
    mut librarian: LibraryMut,
    mut commands: Commands,
) {
    if shelved.levels.is_empty() {
        let nothing = LevelError::new(&shelved.name, "there are no levels in it");
        return commands.trigger(Question::about(shelved.errors.into_iter().next().unwrap_or(nothing)));
    }
    let skipped = shelved.errors.first().map_or(String::new(), |error| {
        format!(" Left out {}, such as {}", count(shelved.errors.len(), "file"), error.one_line())
    });
    let levels = count(shelved.levels.len(), "level");
    commands.trigger(Toast::new(format!(
        "“{}” has {levels}, and is now in level select.{skipped}",
        shelved.name
    )));
    let mut is_rescanned = true;
    if let PackId::Elsewhere(id) = &shelved.id {
        match platform.lasting_address(id).filter(|_| is_lasting) {
            Some(address) => Settings::remember(&mut preferences.pack_folders, address),
            None => is_rescanned = false,
        }
    }
    commands.run_system_cached_with(play_first_unfinished, shelved.id.clone());
    librarian.shelve(shelved, is_rescanned);
}

fn play_first_unfinished(
    In(shelf): In<PackId>,
    catalogue: Catalogue,
    records: Res<Records>,
    mut commands: Commands,
) {
    let first =
        catalogue.levels(&shelf).find(|(_, asset)| records.best(&asset.id).is_none()).map(|(slot, _)| slot);
    commands.queue(library::play(first.unwrap_or(LibraryPosition { shelf, level: 0 })).guarded());
}

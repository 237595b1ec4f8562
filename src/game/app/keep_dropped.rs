//! Several files that are dropped at once. Only one could be shown, so each is kept, and a dialog says where.

use bevy::prelude::*;

use crate::{
    game::{
        messages::Question,
        services::{library::rescan, store_queue::StoreCommands},
    },
    level::{Form, Legend, Pack},
    store::{Archive, FileId, PackImport, Store},
    words::count,
};

pub fn keep_all(In(files): In<Vec<FileId>>, mut commands: Commands) {
    let work = move |store: &Store| {
        let line = |file: &FileId| match keep(store, file) {
            Ok(place) => format!("{} is now {place}.", file.name()),
            Err(why) => format!("{} was left out: {why}.", file.name()),
        };
        files.iter().map(line).collect()
    };
    commands.with_store(work, |In(lines): In<Vec<String>>, mut commands: Commands| {
        commands.trigger(Question::listing(&format!("You dropped {}", count(lines.len(), "file")), &lines));
        commands.run_system_cached(rescan);
    });
}

/// Says where the file's level or pack is now, or why it was not kept.
fn keep(store: &Store, file: &FileId) -> Result<String, String> {
    let legend = Legend::default();
    if store.is_folder(file) {
        return Err("it is a folder, so drop it on its own".into());
    }
    let source = store.source(file).map_err(|error| error.message)?;
    if Archive::read(&source).is_some() {
        return Err("it holds a player's data, so drop it on its own to import that".into());
    }
    if source.needs_legend(&legend) && source.survey(&legend).is_some() {
        return Err("its characters are unclear, so drop it on its own to say what they mean".into());
    }
    let parsed = source.pack(&legend).map_err(|error| error.message)?;
    let guesses = parsed.guesses_for_player().map_or(String::new(), |guesses| format!(" ({guesses})"));
    let place = match (parsed.form, &parsed.content.levels[..]) {
        (Form::Pack, _) | (_, [] | [_, _, ..]) => keep_pack(store, &parsed.content),
        (_, [level]) => match level.maze.unwritable() {
            Some(why) => return Err(why.into()),
            None => store.keep_level(level).map(|_| "in My levels"),
        },
    };
    place.map(|place| format!("{place}{guesses}")).map_err(|error| error.to_string())
}

fn keep_pack(store: &Store, pack: &Pack) -> std::io::Result<&'static str> {
    match store.import_pack(pack)? {
        PackImport::Kept(_) => Ok("among your packs"),
        PackImport::NameTaken(..) => {
            store.import_pack_renamed(pack).map(|_| "beside your pack of the same name")
        }
    }
}

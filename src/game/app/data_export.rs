//! All of a player's data: exporting it to one file, and merging such a file into what is here.

use std::{io, sync::Arc};

use bevy::prelude::*;

use crate::{
    game::{
        messages::{AskToExport, Toast},
        services::{
            dailies::Dailies, export::Export, library::rescan, preferences::Preferences, records::Records,
            store_queue::StoreCommands,
        },
    },
    profile::{Diary, Progress, RecordChange, Settings},
    store::Archive,
    words::count,
};

pub fn plugin(app: &mut App) {
    app.add_observer(export);
}

fn export(
    _: On<AskToExport>,
    preferences: Res<Preferences>,
    dailies: Res<Dailies>,
    records: Res<Records>,
    mut commands: Commands,
) {
    let settings = Settings::clone(&preferences);
    let diary = Diary::clone(&dailies);
    let progress = Progress::clone(&records);
    commands.trigger(Export {
        title: "Export all your data",
        name: "keymaze-data".into(),
        advice: "Open it in keymaze to import it.",
        contents: Arc::new(move |store| store.export(settings.clone(), diary.clone(), progress.clone())),
    });
}

pub fn import(In(archive): In<Box<Archive>>, mut commands: Commands) {
    commands.with_store(move |store| (store.import_files(&archive), archive), merge);
}

fn merge(
    In((files, archive)): In<(io::Result<usize>, Box<Archive>)>,
    mut preferences: ResMut<Preferences>,
    mut records: ResMut<Records>,
    mut dailies: ResMut<Dailies>,
    mut commands: Commands,
) {
    let Archive { settings, diary, records: theirs, .. } = *archive;
    let merged = count(theirs.len(), "record");
    preferences.merge(settings);
    for (id, record) in theirs {
        records.change(&id, RecordChange::Merged(Box::new(record)));
    }
    dailies.apply(diary);
    commands.run_system_cached(rescan);
    commands.trigger(match files {
        Ok(files) => Toast::new(format!("Imported: {merged} merged, and {} added.", count(files, "file"))),
        Err(error) => {
            Toast::warning(format!("{merged} merged, but not every level and pack could be kept: {error}."))
        }
    });
}

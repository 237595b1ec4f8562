//! All of a player's data: exporting it to one file, and merging such a file into what is here.

use std::io;

use bevy::prelude::*;

use crate::{
    game::{
        messages::{AskToExport, Prompt, Question, Toast, Wanted, act_with},
        platform::Platform,
        services::{
            dailies::{self, Dailies},
            errands::Errands,
            library::rescan,
            preferences::Preferences,
            records::Records,
        },
    },
    profile::{Change, Diary, Progress, Settings},
    store::{Archive, Id, NotSaved, Over, Store},
    words::count,
};

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<AskToExport>, platform: Res<Platform>, mut commands: Commands| {
        commands.trigger(where_to(platform.address(&platform.locate("~/keymaze-data.ron", None))));
    });
}

fn where_to(address: String) -> Prompt {
    let wanted = Wanted::FileToSave(|id| act_with(export, (id, Over::Nothing)));
    Prompt::new("Export all your data", "Export", wanted).with_text(address)
}

fn export(
    In((to, over)): In<(Id, Over)>,
    (preferences, dailies, records): (Res<Preferences>, Res<Dailies>, Res<Records>),
    mut commands: Commands,
) {
    let known = (Settings::clone(&preferences), Diary::clone(&dailies), Progress::clone(&records));
    let write = move |store: &Store| {
        let to = store.as_ron(to);
        (store.export(&to, &over, known), to)
    };
    commands.with_store(write, tell_exported);
}

fn tell_exported(
    In((result, to)): In<(Result<(), NotSaved>, Id)>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    let address = platform.address(&to);
    match result {
        Ok(()) => {
            commands.trigger(Toast::new(format!("Exported to {address}. Open it in keymaze to import it.")))
        }
        Err(NotSaved::Exists | NotSaved::Changed) => {
            commands.trigger(Question::replace(&address, act_with(export, (to, Over::Anything))));
        }
        Err(NotSaved::Failed(error)) => {
            commands.trigger(where_to(address).failed(format!("Nothing was exported: {error}.")));
        }
    }
}

pub fn import(In(archive): In<Box<Archive>>, mut commands: Commands) {
    commands.with_store(move |store| (store.import_files(&archive), archive), merge);
}

fn merge(
    In((files, archive)): In<(io::Result<usize>, Box<Archive>)>,
    (mut preferences, mut records): (ResMut<Preferences>, ResMut<Records>),
    mut commands: Commands,
) {
    let Archive { settings, diary, records: theirs, .. } = *archive;
    let merged = count(theirs.len(), "record");
    preferences.merge(settings);
    for (id, record) in theirs {
        records.change(&id, Change::Merged(Box::new(record)));
    }
    commands.run_system_cached_with(dailies::merge, diary);
    commands.run_system_cached(rescan);
    commands.trigger(match files {
        Ok(files) => Toast::new(format!("Imported: {merged} merged, and {} added.", count(files, "file"))),
        Err(error) => {
            Toast::warning(format!("{merged} merged, but not every level and pack could be kept: {error}."))
        }
    });
}

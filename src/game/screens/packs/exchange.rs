//! Bringing saved levels into a pack, and sending the pack out as one file or a link.

use std::sync::Arc;

use bevy::prelude::*;

use super::PackEditor;
use crate::{
    game::{
        messages::{
            Dialog, LibraryPosition, Navigator, Phase, Prompt, PromptKind, Question, Toast, act, act_with,
            back,
        },
        services::{errands::Errands, export::Export, library::Catalogue, links},
        stage::{
            previews::Previews,
            widgets::{Widget, show_dialog, theme::*},
        },
    },
    level::{Legend, LevelError, Link, Pack, ParsedFile},
    store::{Exported, FileId, Folder, PackId, Store},
};

/// Any others can be chosen as files.
const MOST_OFFERED: usize = 120;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        offer_saved.pipe(show_dialog).run_if(in_state(Dialog::AddLevel)).in_set(Phase::Describe),
    );
}

pub(super) fn ask_what_to_add(catalogue: Catalogue, mut navigator: Navigator, mut commands: Commands) {
    match catalogue.levels(&PackId::MyLevels).next() {
        Some(_) => navigator.open(Dialog::AddLevel),
        None => commands.run_system_cached(ask_which_file),
    }
}

fn offer_saved(catalogue: Catalogue, mut previews: Previews) -> Widget {
    let saved = catalogue
        .levels(&PackId::MyLevels)
        .filter(|(_, asset)| asset.maze.unwritable().is_none())
        .take(MOST_OFFERED);
    let cards = saved
        .map(|(slot, asset)| previews.card(asset, size::OFFERED_PICTURE, act_with(add_saved, slot).chosen()));
    let buttons = footer().with(button("From a file…", act(ask_which_file))).with(button("Cancel", back()));
    dialog(
        "add",
        size::CONTROLS,
        column()
            .with(heading("Add a level"))
            .with(scrolling(row().gap(0.5).wrap().with_all(cards)))
            .with(buttons),
    )
}

fn add_saved(In(slot): In<LibraryPosition>, mut packer: PackEditor) {
    let level = packer.catalogue.level(&slot).map(|asset| asset.level.clone());
    packer.add(Vec::from_iter(level));
}

fn ask_which_file(mut commands: Commands) {
    commands.with_store(
        |store| store.list(Folder::Levels),
        |In(offers): In<Vec<FileId>>, mut commands: Commands| {
            let prompt =
                Prompt::new("Add a level", "Add", PromptKind::FileToOpen(|id| act_with(read_to_add, id)));
            commands.trigger(Prompt { offers, ..prompt });
        },
    );
}

fn read_to_add(In(id): In<FileId>, mut commands: Commands) {
    let read = move |store: &Store| {
        let reading = store.source(&id)?.pack(&Legend::default())?;
        match reading.content.levels.iter().find_map(|level| level.maze.unwritable()) {
            Some(why) => {
                Err(LevelError::new(&store.address(&id), format!("a pack can't hold this maze: {why}")))
            }
            None => Ok(reading),
        }
    };
    commands.with_store(read, add);
}

fn add(In(reading): In<Result<ParsedFile<Pack>, LevelError>>, mut packer: PackEditor) {
    match reading {
        Ok(reading) => {
            Toast::tell_guesses(&reading, &mut packer.commands);
            packer.add(reading.content.levels);
        }
        Err(error) => packer.commands.trigger(Question::about(error)),
    }
}

pub(super) fn share(mut packer: PackEditor) {
    if let Some(id) = packer.id().filter(|_| packer.len() > 0) {
        packer.commands.with_store(move |store| store.pack(&id), share_as_read);
    }
}

fn share_as_read(In(reading): In<std::io::Result<ParsedFile<Pack>>>, mut commands: Commands) {
    match reading {
        Ok(reading) => commands.run_system_cached_with(links::share, Link::Pack(reading.content)),
        Err(error) => commands.trigger(Toast::warning(format!("The pack can't be read: {error}."))),
    }
}

pub(super) fn export(mut packer: PackEditor) {
    let Some(pack) = packer.id() else { return };
    let name = packer.name();
    packer.commands.trigger(Export {
        title: "Export the pack as one file",
        name,
        advice: "A friend can open it in keymaze.",
        contents: Arc::new(move |store| store.export_pack(&pack).map(Exported::from)),
    });
}

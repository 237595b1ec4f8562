//! Bringing saved levels into a pack, and sending the pack out as one file or a link.

use std::sync::Arc;

use bevy::prelude::*;

use super::PackEditor;
use crate::{
    game::{
        messages::{
            Dialog, LevelAsset, LibraryPosition, Navigator, Phase, Prompt, PromptKind, Question, Toast, act,
            act_with, back,
        },
        services::{export::Export, library::LibraryView, links, solver::Pars, store_queue::StoreCommands},
        stage::{
            previews::Previews,
            widgets::{Widget, show_dialog, theme::*},
        },
    },
    level::{Legend, Level, LevelError, Link, Pack, ParsedFile},
    solver::Outcome,
    store::{Exported, FileId, Folder, PackId, Store},
};

/// How many saved levels the dialog shows. Any others can be chosen as files.
const MOST_OFFERED: usize = 120;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        offer_saved.pipe(show_dialog).run_if(in_state(Dialog::AddLevel)).in_set(Phase::Describe),
    );
}

pub(super) fn ask_what_to_add(library: LibraryView, mut navigator: Navigator, mut commands: Commands) {
    match library.levels(&PackId::MyLevels).next() {
        Some(_) => navigator.open(Dialog::AddLevel),
        None => commands.run_system_cached(ask_which_file),
    }
}

fn offer_saved(library: LibraryView, mut previews: Previews) -> Widget {
    let saved = library
        .levels(&PackId::MyLevels)
        .filter(|(_, asset)| asset.maze.unwritable().is_none())
        .take(MOST_OFFERED);
    let cards = saved.map(|(position, asset)| {
        previews.card(asset, size::OFFERED_PICTURE, act_with(add_saved, position).chosen())
    });
    let buttons = footer().with(button("From a file…", act(ask_which_file))).with(button("Cancel", back()));
    let list = scrolling(row().gap(0.5).wrap().with_all(cards));
    dialog("add", size::CONTROLS, column().with(heading("Add a level")).with(list).with(buttons))
}

fn add_saved(In(position): In<LibraryPosition>, mut editor: PackEditor) {
    let level = editor.library.level(&position).map(|asset| asset.level.clone());
    editor.add(Vec::from_iter(level));
}

fn ask_which_file(mut commands: Commands) {
    commands.with_store(|store| store.list(Folder::Levels), offer_files);
}

fn offer_files(In(offers): In<Vec<FileId>>, mut commands: Commands) {
    let prompt = Prompt::new("Add a level", "Add", PromptKind::FileToOpen(|id| act_with(read_to_add, id)));
    commands.trigger(Prompt { offers, ..prompt });
}

fn read_to_add(In(id): In<FileId>, mut commands: Commands) {
    let read = move |store: &Store| {
        let parsed = store.source(&id)?.pack(&Legend::default())?;
        match parsed.content.levels.iter().find_map(|level| level.maze.unwritable()) {
            Some(why) => {
                Err(LevelError::new(&store.address(&id), format!("a pack can't hold this maze: {why}")))
            }
            None => Ok(parsed),
        }
    };
    commands.with_store(read, add);
}

fn add(In(parsed): In<Result<ParsedFile<Pack>, LevelError>>, mut editor: PackEditor) {
    match parsed {
        Ok(parsed) => {
            Toast::tell_guesses(&parsed, &mut editor.commands);
            editor.add(parsed.content.levels);
        }
        Err(error) => editor.commands.trigger(Question::about(error)),
    }
}

pub(super) fn share(mut editor: PackEditor) {
    if let Some(id) = editor.id().filter(|_| editor.len() > 0) {
        editor.commands.with_store(move |store| store.pack(&id), share_as_read);
    }
}

fn share_as_read(
    In(parsed): In<std::io::Result<ParsedFile<Pack>>>,
    mut pars: ResMut<Pars>,
    mut commands: Commands,
) {
    let cannot_be_won =
        |level: &Level| matches!(pars.request(&LevelAsset::new(level.clone())), Some(Outcome::Unsolvable(_)));
    match parsed {
        Ok(ParsedFile { content: pack, .. }) => {
            let cannot_be_won = pack.levels.iter().any(cannot_be_won);
            commands.queue(links::share_or_warn(Link::Pack(pack), cannot_be_won));
        }
        Err(error) => commands.trigger(Toast::warning(format!("The pack can't be read: {error}."))),
    }
}

pub(super) fn export(mut editor: PackEditor) {
    let Some(pack) = editor.id() else { return };
    let name = editor.name();
    editor.commands.trigger(Export {
        title: "Export the pack as one file",
        name,
        advice: "A friend can open it in keymaze.",
        contents: Arc::new(move |store| store.export_pack(&pack).map(Exported::from)),
    });
}

//! Asking where to save: under a name in My levels, or on the desktop in any file.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    DraftFiles, OpenDraft,
    saving::{AskWhereToSave, FileWriteFailed, save_to},
};
use crate::{
    game::{
        messages::{Prompt, PromptKind, Question, act, act_with},
        platform::Platform,
        services::{export::Export, store_queue::StoreCommands},
    },
    level::file_stem_for,
    store::{FileId, Folder, OverwritePolicy, SaveDestination, Store},
    words::brief,
};

pub fn plugin(app: &mut App) {
    app.add_observer(ask_where).add_observer(ask_again);
}

/// For a level from a file outside the store, the prompt starts with that file's path.
fn ask_where(
    _: On<AskWhereToSave>,
    draft: Res<OpenDraft>,
    files: Res<DraftFiles>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    commands.trigger(match &files.of(&draft).destination {
        SaveDestination::File { id: id @ FileId::Outside(_), .. }
        | SaveDestination::Unknown(Some(id @ FileId::Outside(_))) => path_prompt(platform.address(id)),
        _ => name_prompt(&draft.raw_level().details.name, &platform),
    });
}

fn ask_again(failure: On<FileWriteFailed>, platform: Res<Platform>, mut commands: Commands) {
    let FileWriteFailed { id, level_name, cause } = failure.event();
    let address = platform.address(id);
    let words =
        format!("{address} can't be saved: {cause}. The draft is still open, and no file has changed.");
    let prompt =
        if id.is_in(Folder::Levels) { name_prompt(level_name, &platform) } else { path_prompt(address) };
    commands.trigger(prompt.failed(words));
}

fn name_prompt(name: &str, platform: &Platform) -> Prompt {
    let prompt =
        Prompt::new("Save in My levels as", "Save", PromptKind::Name(|name| act_with(check_name, name)));
    let name = if name.trim().is_empty() { "My level" } else { name };
    if platform.saves_files {
        prompt.with_text(name).or("To a file…", |name| act_with(ask_for_path, name))
    } else {
        prompt.with_text(name).or("Download", |name| act_with(download, name))
    }
}

fn path_prompt(address: String) -> Prompt {
    let kind = PromptKind::FileToSave(|id| act_with(save_to, (id, OverwritePolicy::Nothing, None)));
    Prompt::new("Save to a file", "Save", kind)
        .with_text(address)
        .or("To My levels…", |_| act(ask_for_name))
}

fn ask_for_name(draft: Res<OpenDraft>, platform: Res<Platform>, mut commands: Commands) {
    commands.trigger(name_prompt(&draft.raw_level().details.name, &platform));
}

fn ask_for_path(In(name): In<String>, platform: Res<Platform>, mut commands: Commands) {
    let at_home = platform.locate(&format!("~/{}.ron", file_stem_for(&name)), None);
    commands.trigger(path_prompt(platform.address(&at_home)));
}

fn check_name(In(name): In<String>, mut commands: Commands) {
    let work = move |store: &Store| {
        let id = store.level_named(&name);
        (store.exists(&id), id, name)
    };
    commands.with_store(work, save_by_name);
}

fn save_by_name(
    In((is_taken, id, name)): In<(bool, FileId, String)>,
    draft: If<Res<OpenDraft>>,
    files: Res<DraftFiles>,
    mut commands: Commands,
) {
    let title = format!("A level named “{}”", brief(&name, 60));
    let save = |policy: OverwritePolicy| act_with(save_to, (id.clone(), policy, Some(name)));
    match &files.of(&draft).destination {
        SaveDestination::File { id: own_id, known } if *own_id == id => {
            commands.queue(save(OverwritePolicy::Known(known.clone())))
        }
        _ if is_taken => commands.trigger(Question::replace(&title, save(OverwritePolicy::Anything))),
        _ => commands.queue(save(OverwritePolicy::Nothing)),
    }
}

/// A web page can't tell whether a download arrives, so the draft does not count as saved.
fn download(In(name): In<String>, draft: Res<OpenDraft>, files: Res<DraftFiles>, mut commands: Commands) {
    let mut document = files.document(&draft);
    document.raw.details.name.clone_from(&name);
    commands.trigger(Export {
        title: "Export the level",
        name,
        advice: "That is a copy. Save keeps the level in My levels.",
        contents: Arc::new(move |_| Ok(document.to_ron().into())),
    });
}

//! Asking where to save: under a name in My levels, or on the desktop in any file.

use std::sync::Arc;

use bevy::prelude::*;

use super::{DraftFiles, OpenDraft, saving::save_to};
use crate::{
    game::{
        messages::{Prompt, PromptKind, Question, act, act_with},
        platform::Platform,
        services::{errands::Errands, export::Export},
    },
    level::file_stem_for,
    store::{FileId, OverwritePolicy, SaveDestination, Store},
    words::brief,
};

/// A level that came from a file elsewhere is offered a place beside that file.
pub(super) fn ask(
    draft: Res<OpenDraft>,
    filing: Res<DraftFiles>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    commands.trigger(match &filing.of(&draft).destination {
        SaveDestination::File { id: id @ FileId::Outside(_), .. }
        | SaveDestination::Unknown(Some(id @ FileId::Outside(_))) => path_prompt(platform.address(id)),
        _ => name_prompt(&draft.sheet().details.name, &platform),
    });
}

pub(super) fn name_prompt(name: &str, platform: &Platform) -> Prompt {
    let prompt =
        Prompt::new("Save in My levels as", "Save", PromptKind::Name(|name| act_with(look_up, name)));
    let name = if name.trim().is_empty() { "My level" } else { name };
    if platform.saves_files {
        prompt.with_text(name).or("To a file…", |name| act_with(ask_for_path, name))
    } else {
        prompt.with_text(name).or("Download", |name| act_with(download, name))
    }
}

pub(super) fn path_prompt(address: String) -> Prompt {
    let wanted = PromptKind::FileToSave(|id| act_with(save_to, (id, OverwritePolicy::Nothing, None)));
    Prompt::new("Save to a file", "Save", wanted)
        .with_text(address)
        .or("To My levels…", |_| act(ask_for_name))
}

fn ask_for_name(draft: Res<OpenDraft>, platform: Res<Platform>, mut commands: Commands) {
    commands.trigger(name_prompt(&draft.sheet().details.name, &platform));
}

fn ask_for_path(In(name): In<String>, platform: Res<Platform>, mut commands: Commands) {
    let at_home = platform.locate(&format!("~/{}.ron", file_stem_for(&name)), None);
    commands.trigger(path_prompt(platform.address(&at_home)));
}

fn look_up(In(name): In<String>, mut commands: Commands) {
    let work = move |store: &Store| {
        let id = store.level_named(&name);
        (store.exists(&id), id, name)
    };
    commands.with_store(work, save_by_name);
}

fn save_by_name(
    In((is_taken, id, name)): In<(bool, FileId, String)>,
    draft: If<Res<OpenDraft>>,
    filing: Res<DraftFiles>,
    mut commands: Commands,
) {
    let title = format!("A level named “{}”", brief(&name, 60));
    let save = |over: OverwritePolicy| act_with(save_to, (id.clone(), over, Some(name)));
    match &filing.of(&draft).destination {
        SaveDestination::File { id: own, known } if *own == id => {
            commands.queue(save(OverwritePolicy::Known(known.clone())))
        }
        _ if is_taken => commands.trigger(Question::replace(&title, save(OverwritePolicy::Anything))),
        _ => commands.queue(save(OverwritePolicy::Nothing)),
    }
}

/// The page can't tell whether a download arrives, so the draft does not count as saved.
fn download(In(name): In<String>, draft: Res<OpenDraft>, filing: Res<DraftFiles>, mut commands: Commands) {
    let mut document = filing.document(&draft);
    document.sheet.details.name.clone_from(&name);
    commands.trigger(Export {
        title: "Export the level",
        name,
        advice: "That is a copy. Save keeps the level in My levels.",
        contents: Arc::new(move |_| Ok(document.to_ron().into())),
    });
}

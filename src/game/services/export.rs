//! Writes a file for the player to keep or pass on. In a browser it is downloaded, and on the desktop a prompt asks
//! where.

use std::{io, sync::Arc};

use bevy::prelude::*;

use super::{store_queue::StoreCommands, trash};
use crate::{
    game::{
        messages::{Prompt, PromptKind, Question, Toast, act_with},
        platform::Platform,
    },
    level::file_stem_for,
    store::{Exported, FileId, OverwritePolicy, SaveError, Store, Undo},
    words::count,
};

pub fn plugin(app: &mut App) {
    app.add_observer(begin);
}

#[derive(Event, Clone)]
pub struct Export {
    /// The title of the prompt that asks where to write.
    pub title: &'static str,
    /// The name that is offered for the file, without its extension.
    pub name: String,
    /// A sentence on what the file is good for.
    pub advice: &'static str,
    pub contents: ExportContents,
}

/// Makes the file's text from the player's stored data, off the frame.
type ExportContents = Arc<dyn Fn(&Store) -> io::Result<Exported> + Send + Sync>;

/// The export that is under way.
#[derive(Resource, Deref)]
struct Exporting(Export);

struct ExportResult {
    to: FileId,
    /// The `Undo` is there if the export has replaced a file.
    result: Result<Option<Undo>, SaveError>,
    /// A sentence for each thing that could not be exported.
    left_out: Vec<String>,
}

fn begin(export: On<Export>, platform: Res<Platform>, mut commands: Commands) {
    commands.insert_resource(Exporting(export.clone()));
    let file_name = format!("{}.ron", file_stem_for(&export.name));
    if platform.saves_files {
        let at_home = platform.locate(&format!("~/{file_name}"), None);
        commands.trigger(where_to(&export, platform.address(&at_home)));
    } else {
        commands.run_system_cached_with(write, (FileId::outside(file_name), OverwritePolicy::Nothing));
    }
}

fn where_to(export: &Export, address: String) -> Prompt {
    let wanted = PromptKind::FileToSave(|id| act_with(write, (id, OverwritePolicy::Nothing)));
    Prompt::new(export.title, "Export", wanted).with_text(address)
}

fn write(
    In((to, over)): In<(FileId, OverwritePolicy)>,
    export: Res<Exporting>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    let contents = export.contents.clone();
    let saves_files = platform.saves_files;
    let work = move |store: &Store| {
        let to = store.as_ron(to);
        let Exported { text, left_out } = match contents(store) {
            Ok(exported) => exported,
            Err(error) => {
                return ExportResult { to, result: Err(SaveError::Failed(error)), left_out: Vec::new() };
            }
        };
        let result = if saves_files {
            store.save(&to, &text, &over)
        } else {
            store.download(&to, &text).map(|()| None).map_err(SaveError::Failed)
        };
        ExportResult { to, result, left_out }
    };
    commands.with_store(work, tell);
}

fn tell(
    In(written): In<ExportResult>,
    export: Res<Exporting>,
    platform: Res<Platform>,
    mut commands: Commands,
) {
    let ExportResult { to, result, left_out } = written;
    let address = platform.address(&to);
    let done = if platform.saves_files {
        format!("Exported to {address}.")
    } else {
        format!("Downloaded {}.", to.name())
    };
    match result {
        Ok(undo) => {
            commands
                .trigger(Toast::new(format!("{done} {}", export.advice)).with_undo(undo.map(trash::undo)));
            if !left_out.is_empty() {
                let body = format!("It lacks {}. {}", count(left_out.len(), "thing"), left_out.join(" · "));
                commands.trigger(Question::to_read("The export is not complete", &body));
            }
        }
        Err(SaveError::Exists | SaveError::Changed) => {
            commands.trigger(Question::replace(&address, act_with(write, (to, OverwritePolicy::Anything))));
        }
        Err(SaveError::Failed(error)) if platform.saves_files => {
            commands.trigger(where_to(&export, address).failed(format!("Nothing was exported: {error}.")));
        }
        Err(SaveError::Failed(error)) => {
            commands.trigger(Toast::warning(format!("Nothing was exported: {error}.")))
        }
    }
}

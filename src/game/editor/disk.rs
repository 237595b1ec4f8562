//! When something else changes the draft's file.

use std::path::Path;

use bevy::prelude::*;

use super::{Editor, FileAction, Home, is_editing};
use crate::{
    game::{
        Step,
        input::Action,
        library::Watcher,
        screens::Dialog,
        ui::{Question, Toast},
    },
    level::{Form, Legend, LevelError, Source, read_file},
};

pub fn plugin(app: &mut App) {
    app.add_observer(decide.run_if(resource_exists::<Editor>))
        .add_systems(Update, notice.run_if(is_editing).run_if(in_state(Dialog::None)).in_set(Step::Rules));
}

pub(super) fn changed_on_disk(path: &Path) -> Question {
    Question::new(
        "The file has changed on disk",
        format!("Something else has changed {}, and your draft has changes too.", path.display()),
    )
}

/// The editor's own save leaves the file as the editor knows it, and so is no change.
fn notice(mut watcher: ResMut<Watcher>, mut editor: ResMut<Editor>, mut commands: Commands) {
    let Home::File { path, known } = &editor.home else { return };
    if editor.drag.is_some() || !watcher.take_change() {
        return;
    }
    let (path, now) = (&path.clone(), read_file(path).ok());
    if now == *known {
        return;
    }
    if now.is_none() {
        editor.draft.set_saved(false);
        commands.trigger(Toast::warning("The file is gone. Save writes it again."));
    } else if editor.needs_saving() {
        let question = changed_on_disk(path).choice("Keep my draft", Action::File(FileAction::KeepMine));
        commands.trigger(question.choice("Load the file", Action::File(FileAction::TakeTheirs)));
    } else {
        commands.trigger(FileAction::TakeTheirs);
    }
}

fn decide(action: On<FileAction>, mut editor: ResMut<Editor>, mut commands: Commands) {
    let (FileAction::TakeTheirs | FileAction::KeepMine, Some(path)) = (&*action, editor.file().cloned())
    else {
        return;
    };
    let (name, known) = (path.display().to_string(), read_file(&path).ok());
    if *action == FileAction::KeepMine {
        editor.home = Home::File { path, known };
        return;
    }
    let source = known
        .as_ref()
        .ok_or_else(|| LevelError::new(&name, "can't be read"))
        .and_then(|bytes| Source::new(&name, bytes));
    match source.and_then(|source| source.sheet(&Legend::default())) {
        Ok(reading) => {
            editor.settle();
            editor.draft.replace(reading.content);
            editor.draft.set_saved(true);
            editor.comments = reading.comments;
            editor.home = if reading.form == Form::Ron {
                Home::File { path, known }
            } else {
                Home::Nowhere(Some(path.with_extension("ron")))
            };
            commands.trigger(Toast::new(
                "The file has changed, and was loaded again. Undo brings your version back.",
            ));
        }
        Err(error) => {
            editor.draft.set_saved(false);
            commands.trigger(Toast::warning(format!(
                "The file has changed, and can't be read, so your draft stays. {}",
                error.one_line()
            )));
        }
    }
}

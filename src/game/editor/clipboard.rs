//! Copying a selection as plain rows or the level as RON, and pasting either, or any form that a file could be.

use bevy::prelude::*;

use super::{EditAction, Editor, Tool, is_editing};
use crate::{
    game::{
        clipboard::{Clipboard, Pasted},
        screens::Dialog,
        ui::{Question, Toast},
    },
    level::{Form, Legend, Source},
    maze::Grid,
    words::sentence,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Copied>()
        .add_observer(copy.run_if(is_editing))
        .add_observer(paste.run_if(is_editing).run_if(in_state(Dialog::None)));
}

/// The last selection, which needs no guessing when it comes back.
#[derive(Resource, Default)]
struct Copied(Option<Grid>);

fn copy(
    action: On<EditAction>,
    mut editor: ResMut<Editor>,
    mut clipboard: ResMut<Clipboard>,
    mut copied: ResMut<Copied>,
    mut commands: Commands,
) {
    match *action {
        EditAction::Copy | EditAction::Cut => {
            let piece = editor.draft.copy(editor.target());
            commands.trigger(clipboard.copy(
                &format!("{} × {} tiles", piece.width(), piece.height()),
                piece.text_rows().join("\n") + "\n",
            ));
            copied.0 = Some(piece);
            if *action == EditAction::Cut {
                editor.erase();
            }
        }
        EditAction::CopyLevel => {
            commands.trigger(clipboard.copy("the level", editor.draft.sheet().to_ron(&editor.comments)))
        }
        _ => {}
    }
}

fn paste(pasted: On<Pasted>, mut editor: ResMut<Editor>, copied: Res<Copied>, mut commands: Commands) {
    editor.settle();
    let own = copied.0.clone().filter(|own| pasted.0.lines().eq(own.text_rows()));
    let Some(piece) = own.or_else(|| read(&pasted.0, &mut editor, &mut commands)) else { return };
    let at = editor.target().first;
    match editor.draft.paste(piece, at) {
        Ok(area) => {
            editor.selection = Some(area);
            editor.cursor = area.first;
            editor.tool = Tool::Select;
        }
        Err(error) => commands.trigger(Toast::warning(sentence(&error.to_string()))),
    }
}

/// A whole level replaces the draft. Anything else is a piece to paste.
fn read(text: &str, editor: &mut Editor, commands: &mut Commands) -> Option<Grid> {
    let reading =
        Source::new("clipboard", text.as_bytes()).and_then(|source| source.sheet(&Legend::default()));
    let reading = reading.inspect_err(|error| commands.trigger(Question::about(error))).ok()?;
    if matches!(reading.form, Form::Ron | Form::RonInText) {
        editor.draft.replace(reading.content);
        commands.trigger(Toast::new("Pasted a whole level. Undo brings the old one back."));
        return None;
    }
    reading.guesses().into_iter().for_each(|guesses| commands.trigger(Toast::new(sentence(&guesses))));
    Some(reading.content.tiles)
}

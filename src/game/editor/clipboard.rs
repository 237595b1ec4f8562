//! Copying a selection as plain rows or the level as RON, and pasting either, or any form that a file could be.

use bevy::prelude::*;

use super::{EditAction, Editor, Tool, is_editing};
use crate::{
    game::{
        clipboard::Clipboard,
        ui::{Question, Toast},
    },
    level::{Form, Legend, Source},
    maze::{Grid, Tile},
    words::sentence,
};

pub fn plugin(app: &mut App) {
    app.add_observer(act.run_if(is_editing));
}

/// `copied` is the last selection, which needs no guessing when it comes back.
fn act(
    action: On<EditAction>,
    mut editor: ResMut<Editor>,
    mut clipboard: Clipboard,
    mut copied: Local<Option<Grid>>,
    mut commands: Commands,
) {
    match *action {
        EditAction::Copy | EditAction::Cut => {
            editor.settle();
            let piece = editor.draft.copy(editor.target());
            commands.trigger(clipboard.copy(
                &format!("{} × {} tiles", piece.width(), piece.height()),
                piece.text_rows().join("\n") + "\n",
            ));
            *copied = Some(piece);
            if *action == EditAction::Cut {
                editor.fill_target(Tile::Floor);
            }
        }
        EditAction::CopyLevel => {
            commands.trigger(clipboard.copy("the level", editor.draft.sheet().to_ron(&editor.comments)))
        }
        EditAction::Paste => {
            editor.settle();
            let piece = match (clipboard.text(), copied.clone()) {
                (Some(text), Some(own)) if text.lines().eq(own.text_rows()) => Some(own),
                (Some(text), _) => read(&text, &mut editor, &mut commands),
                (None, Some(own)) => Some(own),
                (None, None) => return commands.trigger(Toast::new("The clipboard holds no text.")),
            };
            let at = editor.target().first;
            match piece.map(|piece| editor.draft.paste(&piece, at)) {
                Some(Ok(area)) => {
                    (editor.selection, editor.cursor, editor.tool) = (Some(area), area.first, Tool::Select)
                }
                Some(Err(error)) => commands.trigger(Toast::warning(sentence(&error.to_string()))),
                None => {}
            }
        }
        _ => {}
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

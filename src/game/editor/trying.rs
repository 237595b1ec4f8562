//! Taking the draft to play or to the lab. The editor waits, with its view, for the way back.

use bevy::prelude::*;

use super::{EditAction, Editor, is_editing};
use crate::{
    game::{
        board::View,
        lab::StartLab,
        library::Librarian,
        play::{Origin, StartPlay},
        screens::Screen,
        ui::Toast,
    },
    words::listed,
};

pub fn plugin(app: &mut App) {
    app.add_observer(try_draft.run_if(is_editing));
}

fn try_draft(
    action: On<EditAction>,
    mut editor: ResMut<Editor>,
    view: Res<View>,
    mut librarian: Librarian,
    mut commands: Commands,
) {
    if !matches!(*action, EditAction::Try | EditAction::Lab) {
        return;
    }
    let Ok(level) = editor.draft.sheet().level() else {
        let errors = editor.draft.sheet().errors().into_iter().map(|error| error.message);
        return commands.trigger(Toast::warning(format!("This is not a level yet: {}.", listed(errors))));
    };
    editor.view = Some(view.clone());
    if *action == EditAction::Try {
        commands.trigger(StartPlay { entry: librarian.entry(level, None), origin: Origin::Draft });
    } else {
        commands.trigger(StartLab { level, back: Screen::Editor });
    }
}

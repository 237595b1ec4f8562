//! Taking the draft to play or to the lab. The editor waits, with its view, for the way back.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Editor, EditorOverlays, Original};
use crate::{
    game::{
        messages::{LevelOrigin, StartLab, StartPlay, Toast},
        services::library::LibraryMut,
        stage::board::BoardView,
    },
    level::Level,
    words::listed,
};

#[derive(SystemParam)]
pub(super) struct Leaving<'w, 's> {
    desk: Editor<'w>,
    original: Res<'w, Original>,
    showing: ResMut<'w, EditorOverlays>,
    view: Res<'w, BoardView>,
    commands: Commands<'w, 's>,
}

impl Leaving<'_, '_> {
    /// Says why, if the draft is not one.
    fn level(&mut self) -> Option<Level> {
        self.desk.settle();
        let sheet = self.desk.draft.sheet();
        let Ok(level) = sheet.level() else {
            let errors = listed(sheet.errors().into_iter().map(|error| error.message));
            self.commands.trigger(Toast::warning(format!("This is not a level yet: {errors}.")));
            return None;
        };
        self.showing.view = Some(self.view.clone());
        Some(level)
    }
}

pub(super) fn play(mut leaving: Leaving, mut librarian: LibraryMut) {
    if let Some(level) = leaving.level() {
        let origin = LevelOrigin::Draft(leaving.original.0.clone());
        leaving.commands.trigger(StartPlay { entry: librarian.entry(level, None), origin });
    }
}

pub(super) fn watch_search(mut leaving: Leaving) {
    if let Some(level) = leaving.level() {
        let secret = leaving.original.0.clone();
        leaving.commands.trigger(StartLab { level, secret, counts_cells: false });
    }
}

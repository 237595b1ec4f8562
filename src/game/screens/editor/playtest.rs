//! Trying the draft in play or in the lab. The draft stays open meanwhile.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Editor, EditorOverlays, OriginalSpoilerGuard};
use crate::{
    game::{
        messages::{LevelOrigin, StartLab, StartPlay, Toast},
        services::library::LibraryMut,
        stage::board::BoardView,
    },
    level::{Level, RawLevel},
    words::listed,
};

#[derive(SystemParam)]
pub(super) struct Playtest<'w, 's> {
    editor: Editor<'w>,
    original: Res<'w, OriginalSpoilerGuard>,
    overlays: ResMut<'w, EditorOverlays>,
    view: Res<'w, BoardView>,
    commands: Commands<'w, 's>,
}

impl Playtest<'_, '_> {
    /// Returns the draft as a level, and saves the camera's position. If the draft is not valid, a toast says why.
    fn begin(&mut self) -> Option<Level> {
        self.editor.finish_edit();
        let raw = self.editor.draft.raw_level();
        let Ok(level) = raw.level() else {
            self.commands.trigger(not_a_level(raw));
            return None;
        };
        self.overlays.saved_view = Some(self.view.clone());
        Some(level)
    }
}

pub(super) fn not_a_level(raw: &RawLevel) -> Toast {
    let errors = listed(raw.errors().into_iter().map(|error| error.message));
    Toast::warning(format!("This is not a level yet: {errors}."))
}

pub(super) fn play(mut playtest: Playtest, mut library: LibraryMut) {
    if let Some(level) = playtest.begin() {
        let origin = LevelOrigin::Draft(playtest.original.0.clone());
        playtest.commands.trigger(StartPlay { level: library.add_level(level, None), origin });
    }
}

pub(super) fn open_in_lab(mut playtest: Playtest) {
    if let Some(level) = playtest.begin() {
        let spoiler_guard = playtest.original.0.clone();
        playtest.commands.trigger(StartLab { level, spoiler_guard, counts_cells: false });
    }
}

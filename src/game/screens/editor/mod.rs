//! The level editor. A draft stays open while it is tried in play or in the lab.

mod analysis;
mod bindings;
mod clipboard;
mod details;
mod discard;
mod draft_files;
mod drawing;
mod external_changes;
mod furnish;
mod marks;
mod menu;
mod opening;
mod palette;
mod panels;
mod playtest;
mod recovery_copy;
mod recovery_dialog;
mod report;
mod resize;
mod save_as;
mod saving;
mod suggest;
mod what_if;

use bevy::{ecs::system::SystemParam, prelude::*};
use draft_files::DraftFiles;

use crate::{
    draft::{Draft, DraftChanges, Tools},
    game::{
        messages::{LeaveScreen, Phase, Screen, SpoilerGuard, Toast, go},
        services::file_watch::FileWatch,
        stage::board::{Board, BoardView},
    },
    maze::{Cell, Tile},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((bindings::plugin, clipboard::plugin, drawing::plugin))
        .add_plugins((menu::plugin, details::plugin, resize::plugin, furnish::plugin))
        .add_plugins((
            analysis::plugin,
            marks::plugin,
            opening::plugin,
            external_changes::plugin,
            panels::plugin,
        ))
        .add_plugins((recovery_dialog::plugin, recovery_copy::plugin, saving::plugin, save_as::plugin))
        .add_plugins((suggest::plugin, what_if::plugin))
        .add_observer(leave.run_if(is_editing))
        .add_systems(OnEnter(Screen::Editor), show_draft)
        .add_systems(OnExit(Screen::Editor), finish_edit.run_if(resource_exists::<OpenDraft>))
        .add_systems(Update, (update_board, watch_file).run_if(is_editing).in_set(Phase::Rules));
}

/// The draft being edited. The resource exists only while a draft is open.
#[derive(Resource, Deref, DerefMut)]
pub struct OpenDraft(Draft);

/// The chosen tool and tile, the cursor, the selection and the pinned cells.
#[derive(Resource, Default, Deref, DerefMut)]
struct Toolbox(Tools);

/// Which results of the analysis are shown.
#[derive(Resource)]
struct EditorOverlays {
    route: bool,
    critique: bool,
    /// The report is unfolded.
    shows_more: bool,
    /// Which of the critique's rivals (other key orders that also win) is drawn in place of the optimal route.
    rival: Option<usize>,
    /// The camera position to restore after a test play or the lab.
    saved_view: Option<BoardView>,
}

/// Names the level that the draft was copied from. Showing the draft's route counts as seeing that level's solution.
#[derive(Resource, Deref)]
struct OriginalSpoilerGuard(SpoilerGuard);

/// The draft with the tools that work on it.
#[derive(SystemParam)]
struct Editor<'w> {
    draft: ResMut<'w, OpenDraft>,
    tools: ResMut<'w, Toolbox>,
}

impl Editor<'_> {
    /// Makes a change as part of any drag or floating paste (pasted tiles that can still be moved) that is under way.
    fn continue_edit<T>(&mut self, change: impl FnOnce(&mut Tools, &mut Draft) -> T) -> T {
        let result = change(&mut self.tools, &mut self.draft);
        self.tools.clamp_to(self.draft.tiles());
        result
    }

    /// Makes a separate change, after [`Self::finish_edit`].
    fn edit<T>(&mut self, change: impl FnOnce(&mut Tools, &mut Draft) -> T) -> T {
        self.finish_edit();
        self.continue_edit(change)
    }

    /// Ends any drag, and puts down any floating paste.
    fn finish_edit(&mut self) {
        self.continue_edit(Tools::commit);
    }

    /// Paints the tiles as one step of undo.
    fn paint_tiles(&mut self, tiles: impl IntoIterator<Item = (Cell, Tile)>) {
        self.edit(|tools, draft| {
            draft.paint_all(tiles);
            draft.end_stroke();
            tools.refresh_letter(draft);
        });
    }
}

fn is_editing(screen: Res<State<Screen>>, draft: Option<Res<OpenDraft>>) -> bool {
    *screen == Screen::Editor && draft.is_some()
}

fn show_draft(
    mut draft: If<ResMut<OpenDraft>>,
    mut overlays: If<ResMut<EditorOverlays>>,
    mut board: ResMut<Board>,
    mut view: ResMut<BoardView>,
) {
    draft.take_changes();
    board.show(draft.tiles().clone(), true);
    if let Some(saved) = overlays.saved_view.take() {
        *view = saved;
    }
}

fn leave(_: On<LeaveScreen>, draft: Res<OpenDraft>, files: Res<DraftFiles>, mut commands: Commands) {
    commands.queue(go(if files.is_in_pack(&draft) { Screen::Pack } else { Screen::Title }).guarded());
}

fn finish_edit(mut editor: Editor) {
    editor.finish_edit();
}

fn watch_file(draft: Res<OpenDraft>, files: Res<DraftFiles>, mut watch: ResMut<FileWatch>) {
    watch.follow(files.of(&draft).destination.file());
}

/// Copies the draft's changed cells to the board, after undoing an edit that left more pieces than a board can show.
fn update_board(mut editor: Editor, mut board: ResMut<Board>, mut commands: Commands) {
    if let Some(objection) = Board::piece_count_error(editor.draft.piece_count()) {
        editor.edit(|_, draft| draft.undo());
        commands.trigger(Toast::warning(format!("That was undone. {objection}")));
    }
    let draft = editor.draft.bypass_change_detection();
    match draft.take_changes() {
        DraftChanges::Cells(cells) => {
            for cell in cells {
                board.set(cell, draft.tiles().tile(cell));
            }
        }
        DraftChanges::Everything => {
            board.show(draft.tiles().clone(), true);
            // The grid has been turned or replaced, so the pins would mark other cells.
            editor.tools.pins.clear();
        }
    }
}

//! The level editor. Its resources exist from opening a draft to closing it, through test plays and the lab.

mod bindings;
mod clipboard;
mod commands;
mod dialogs;
mod filing;
mod furnish;
mod live;
mod marks;
mod opening;
mod outside_changes;
mod palette;
mod panels;
mod recovering;
mod recovery;
mod report;
mod save_as;
mod saving;
mod suggest;
mod trying;
mod what_if;

use bevy::{ecs::system::SystemParam, prelude::*};
use filing::DraftFiles;

use crate::{
    draft::{Draft, DraftChanges, Tools},
    game::{
        messages::{GoUp, Phase, Screen, SpoilerGuard, Toast, go},
        services::watch::Watch,
        stage::board::{Board, BoardView},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        bindings::plugin,
        clipboard::plugin,
        commands::plugin,
        dialogs::plugin,
        furnish::plugin,
        live::plugin,
        marks::plugin,
        opening::plugin,
        outside_changes::plugin,
        panels::plugin,
        recovering::plugin,
        recovery::plugin,
        saving::plugin,
        suggest::plugin,
        what_if::plugin,
    ))
    .add_observer(leave.run_if(is_editing))
    .add_systems(OnEnter(Screen::Editor), show_draft)
    .add_systems(OnExit(Screen::Editor), put_tools_down.run_if(resource_exists::<OpenDraft>))
    .add_systems(Update, (follow_draft, follow_file).run_if(is_editing).in_set(Phase::Rules));
}

#[derive(Resource, Deref, DerefMut)]
pub struct OpenDraft(Draft);

#[derive(Resource, Default, Deref, DerefMut)]
struct Toolbox(Tools);

/// What is shown of the draft.
#[derive(Resource)]
struct EditorOverlays {
    route: bool,
    critique: bool,
    /// By its place among the critique's rivals.
    rival: Option<usize>,
    /// The view to come back to.
    view: Option<BoardView>,
}

/// The level that the draft is a copy of, whose answer its route would give away.
#[derive(Resource, Deref)]
struct Original(SpoilerGuard);

/// The draft with the tools that work on it.
#[derive(SystemParam)]
struct Editor<'w> {
    draft: ResMut<'w, OpenDraft>,
    tools: ResMut<'w, Toolbox>,
}

impl Editor<'_> {
    /// Goes on with any drag, or with what floats.
    fn work<T>(&mut self, work: impl FnOnce(&mut Tools, &mut Draft) -> T) -> T {
        let result = work(&mut self.tools, &mut self.draft);
        self.tools.confine(self.draft.tiles());
        result
    }

    /// Ends any drag first, and puts down what floats.
    fn command<T>(&mut self, command: impl FnOnce(&mut Tools, &mut Draft) -> T) -> T {
        self.settle();
        self.work(command)
    }

    fn settle(&mut self) {
        self.work(Tools::settle);
    }
}

fn is_editing(screen: Res<State<Screen>>, draft: Option<Res<OpenDraft>>) -> bool {
    *screen == Screen::Editor && draft.is_some()
}

fn show_draft(
    mut draft: If<ResMut<OpenDraft>>,
    mut showing: If<ResMut<EditorOverlays>>,
    mut board: ResMut<Board>,
    mut view: ResMut<BoardView>,
) {
    draft.take_touched();
    board.show(draft.tiles().clone(), true);
    if let Some(saved) = showing.view.take() {
        *view = saved;
    }
}

fn leave(_: On<GoUp>, draft: Res<OpenDraft>, filing: Res<DraftFiles>, mut commands: Commands) {
    commands.queue(go(if filing.is_in_pack(&draft) { Screen::Pack } else { Screen::Title }).guarded());
}

fn put_tools_down(mut desk: Editor) {
    desk.settle();
}

fn follow_file(draft: Res<OpenDraft>, filing: Res<DraftFiles>, mut watch: ResMut<Watch>) {
    watch.follow(filing.of(&draft).destination.file());
}

/// Passes on only the cells that changed.
fn follow_draft(mut desk: Editor, mut board: ResMut<Board>, mut commands: Commands) {
    if let Some(objection) = Board::too_many(desk.draft.pieces()) {
        desk.command(|_, draft| draft.undo());
        commands.trigger(Toast::warning(format!("That was undone. {objection}")));
    }
    let draft = desk.draft.bypass_change_detection();
    match draft.take_touched() {
        DraftChanges::Cells(cells) => {
            for cell in cells {
                board.set(cell, draft.tiles().tile(cell));
            }
        }
        DraftChanges::Everything => {
            board.show(draft.tiles().clone(), true);
            // The grid has been turned, resized or replaced under them.
            desk.tools.pins.clear();
        }
    }
}

//! Opening the lab, and leaving it for the editor or for the screen that opened it.

use bevy::prelude::*;

use super::Lab;
use crate::game::{
    messages::{
        EditLevel, Navigator, Question, ReviseDraft, Screen, SpoilerGuard, StartLab, act, on_leaving, send,
    },
    services::{records::Records, spoilers::Disclosure},
    stage::board::Board,
};

pub fn plugin(app: &mut App) {
    on_leaving(app, Screen::Lab, act(leave));
    app.add_observer(start);
}

fn start(
    start: On<StartLab>,
    old: Option<Res<Lab>>,
    mut records: ResMut<Records>,
    mut navigator: Navigator,
    mut commands: Commands,
) {
    if let Some(objection) = Board::size_error(&start.level.maze.tiles()) {
        return commands.trigger(Question::new("That level is too large to show", objection));
    }
    start.spoiler_guard.disclose(Disclosure::Solution, &mut records);
    let return_screen = match (navigator.screen(), old) {
        // A maze opened from within the lab keeps the screen to return to.
        (Screen::Lab, Some(old)) => old.return_screen,
        (from @ (Screen::Play | Screen::Editor), _) => from,
        _ => Screen::Title,
    };
    let is_from_draft = navigator.screen() == Screen::Editor;
    commands.insert_resource(Lab::new(start.level.clone(), return_screen, start.counts_cells, is_from_draft));
    navigator.go(Screen::Lab);
}

pub(super) fn edit(lab: Res<Lab>, mut commands: Commands) {
    if lab.is_from_draft {
        commands.trigger(ReviseDraft(lab.level.to_raw()));
    } else {
        let copy = EditLevel { level: lab.level.clone(), file: None, spoiler_guard: SpoilerGuard(None) };
        commands.queue(send(copy).guarded());
    }
}

pub(super) fn leave(lab: Res<Lab>, mut navigator: Navigator) {
    navigator.go(lab.return_screen);
}

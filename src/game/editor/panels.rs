//! The editor's screen: a bar of commands, the palette, the board, the report and a status line.

use bevy::prelude::*;

use super::{
    EditAction, Editor, FileAction, Home, Tool, is_editing,
    live::Analysis,
    palette::palette,
    report::{Findings, report},
};
use crate::{
    draft::Turn,
    game::{
        Step,
        board::HoveredCell,
        caption::{self, caption},
        input::Action,
        screens::Dialog,
        solver::Solver,
        ui::{self, Room, Tone, Widget, theme::*},
    },
    profile::PackPlace,
    words::brief,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, title.pipe(caption::show).run_if(is_editing).in_set(Step::Describe));
    app.add_systems(Update, describe.pipe(ui::show_screen).run_if(is_editing).in_set(Step::Describe));
}

fn describe(
    (editor, hovered, room): (Res<Editor>, Res<HoveredCell>, Res<Room>),
    findings: Findings,
) -> Widget {
    let (draft, narrow) = (&editor.draft, room.is_narrow());
    let edit = |label: &str, action: EditAction| chip(label, Action::Edit(action)).terse(narrow);
    let file = match &editor.home {
        Home::File { path, .. } | Home::Pack(PackPlace { path, .. }) => {
            brief(&path.file_name().unwrap_or_default().to_string_lossy(), 32)
        }
        Home::Nowhere(_) if editor.kept_as.is_some() => "Kept as a draft".into(),
        Home::Nowhere(_) => "No file yet".into(),
    };
    let state = if editor.needs_saving() { small("Unsaved").tone(Tone::Accent) } else { small(file) };
    let name = row().grow().clip().with(
        text(draft.sheet().details.title(if narrow { 20 } else { 36 }))
            .bold()
            .one_line()
            .node(|node| node.flex_shrink = 0.0),
    );
    let top = bar()
        .gap(0.75)
        .with(chip("Menu", Action::Open(Dialog::EditorMenu)))
        .with(name.pad(0.5, 0.0).with(state.one_line()))
        .with(chip("Details", Action::Open(Dialog::Details)).terse(narrow))
        .with(chip("Size", Action::Open(Dialog::Size)).terse(narrow))
        .with(edit("Undo", EditAction::Undo).enabled(draft.can_undo()))
        .with(edit("Redo", EditAction::Redo).enabled(draft.can_redo()))
        .with(chip("Save", Action::File(FileAction::Save)).terse(narrow))
        .with(chip("Play", Action::Edit(EditAction::Try)).primary());

    let advice = match editor.tool {
        Tool::Line | Tool::Rectangle if editor.drag.is_some() => {
            "Let go, or press Enter, to finish. Esc cancels."
        }
        Tool::Rectangle => "Drag a rectangle. Press 3 again for a filled one.",
        Tool::Picker => "Click a tile to draw with it.",
        Tool::Select => "Drag to select. Drag the selection to move it.",
        _ => "Left draws, right erases. Or move with the arrows and type a tile.",
    };
    let commands = if draft.has_floating_paste() {
        vec![
            chip("Put it down", Action::Edit(EditAction::Apply)).selected(true),
            edit("Cancel", EditAction::Escape),
        ]
    } else {
        vec![
            edit("Cut", EditAction::Cut),
            edit("Copy", EditAction::Copy),
            chip("Paste", Action::Paste).terse(narrow),
        ]
    };
    let turns = [("Flip ↔", Turn::FlipAcross), ("Flip ↕", Turn::FlipOver), ("Rotate", Turn::Clockwise)]
        .map(|(label, turn)| edit(label, EditAction::Turn(turn)));
    let help = match editor.selection.is_some() || editor.tool == Tool::Select {
        true => row().gap(0.5).with_all(commands).with_all(turns),
        false => small(advice).one_line(),
    };
    let place = format!(
        "{} · {} × {}",
        hovered.unwrap_or(editor.cursor),
        draft.tiles().width(),
        draft.tiles().height()
    );
    let bottom = bar().pad(2.0, 0.0).height(40.0).with(help).with(spacer()).with(small(place).one_line());

    let side = side_panel(if narrow { 196.0 } else { 260.0 }).with(scrolling(report(&editor, &findings)));
    screen("editor").with(top).with(middle().with(palette(&editor)).with(board()).with(side)).with(bottom)
}

fn title(editor: Res<Editor>, analysis: Res<Solver<Analysis>>) -> String {
    let par = analysis.answer().and_then(|analysis| match analysis.solved {
        None => Some("not a level yet".into()),
        Some(_) => analysis.par().map(|par| format!("par {par}")),
    });
    caption(
        &editor.draft.sheet().details,
        [Some("editor".into()), par, editor.needs_saving().then(|| "unsaved".into())],
    )
}

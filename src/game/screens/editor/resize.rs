//! The dialog that adds or removes rows and columns, and crops the draft.

use bevy::prelude::*;

use super::{Editor, OpenDraft, drawing::warn_if_too_large, is_editing};
use crate::{
    draft::Area,
    game::{
        messages::{Dialog, Phase, act, act_with, back},
        stage::{
            board::Board,
            widgets::{Viewport, Widget, show_dialog, theme::*},
        },
    },
    maze::Direction,
};

pub fn plugin(app: &mut App) {
    let dialog = describe.pipe(show_dialog).run_if(in_state(Dialog::Size));
    app.add_systems(Update, dialog.run_if(is_editing).in_set(Phase::Describe));
}

fn resize(
    In((side, by)): In<(Direction, i32)>,
    mut editor: Editor,
    mut board: ResMut<Board>,
    mut commands: Commands,
) {
    let area = editor.edit(|_, draft| draft.resize(side, by));
    warn_if_too_large(area.map(|area| show_resized(area, &mut editor, &mut board)), &mut commands);
}

fn crop(mut editor: Editor, mut board: ResMut<Board>) {
    let area = editor.edit(|_, draft| draft.crop());
    show_resized(area, &mut editor, &mut board);
}

/// Hands the new grid to the board here, since `update_board` would take it for another grid, and drop the pins.
fn show_resized(area: Area, editor: &mut Editor, board: &mut Board) {
    editor.tools.keep_pins_in(area);
    editor.draft.take_changes();
    board.show(editor.draft.tiles().clone(), true);
}

/// The dialog covers the palette and dims nothing, so that the board and its warnings can be seen to change.
fn describe(draft: Res<OpenDraft>, viewport: Res<Viewport>) -> Widget {
    let side = |(label, side): (&str, Direction)| {
        let steps = [("−5", -5), ("−", -1), ("+", 1), ("+5", 5)]
            .map(|(sign, by)| chip(sign, act_with(resize, (side, by))).centred().grow());
        if viewport.is_compact() {
            row().gap(0.5).with(column().grow().with(small(label))).with_all(steps)
        } else {
            column().gap(0.25).with(small(label)).with(row().gap(0.25).with_all(steps))
        }
    };
    let tiles = draft.tiles();
    let content = column()
        .with(heading(format!("{} × {}", tiles.width(), tiles.height())))
        .with_all(["Top", "Bottom", "Left", "Right"].into_iter().zip(Direction::ALL).map(side))
        .with(button("Crop to content", act(crop)))
        .with(footer().with(button("Done", back()).primary()));
    side_dialog("size", size::PALETTE, content).node(|node| {
        if viewport.is_compact() {
            node.align_items = AlignItems::End;
        }
    })
}

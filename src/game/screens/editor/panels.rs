//! The editor's screen: a bar of commands, the palette, the board, the report and a status line.

use bevy::prelude::*;

use super::{
    Filing, OpenDraft, Toolbox, clipboard, commands, is_editing,
    palette::palette,
    report::{Findings, report},
    saving, trying,
    what_if::WhatIf,
};
use crate::{
    draft::{Draft, Mirror, Tool, Tools, Turn},
    game::{
        messages::{Action, Dialog, Phase, act, act_with, open},
        services::{clipboard::paste, jobs::Asked},
        stage::{
            board::HoveredCell,
            caption::{self, caption},
            widgets::{Scaffold, Tone, Viewport, Widget, show_screen, theme::*},
        },
    },
    jobs::Analyse,
    store::{Destination, PackPlace},
    words::brief,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (title.pipe(caption::show), describe.pipe(show_screen)).run_if(is_editing).in_set(Phase::Describe),
    );
}

fn describe(
    (draft, tools, filing): (Res<OpenDraft>, Res<Toolbox>, Res<Filing>),
    (hovered, viewport): (Res<HoveredCell>, Res<Viewport>),
    (findings, what_if): (Findings, Res<WhatIf>),
) -> Widget {
    let tiles = draft.tiles();
    let cell = hovered.unwrap_or(tools.cursor);
    let mirror = if tools.mirror == Mirror::Off {
        String::new()
    } else {
        format!("Mirror: {} · ", tools.mirror.words())
    };
    let place = format!("{mirror}{cell} · {} × {}", tiles.width(), tiles.height());
    let help = match what_if.words(cell) {
        Some(words) => text(words).tone(Tone::Accent).one_line(),
        None => help(&tools, &draft, &viewport),
    };
    let bottom = bar()
        .pad(2.0, 0.0)
        .height(size::STATUS_HEIGHT)
        .with(row().grow().clip().height(size::STATUS_HEIGHT).with(help))
        .with(small(place).one_line());
    Scaffold {
        left: Some(palette(&tools, &draft)),
        right: Some(
            side_panel(viewport.pick(size::REPORT_PANEL))
                .with(scrolling(report(&findings, &what_if, &viewport))),
        ),
        ..Scaffold::new("editor", top_bar(&draft, &filing, &viewport), bottom)
    }
    .build()
}

fn top_bar(draft: &Draft, filing: &Filing, viewport: &Viewport) -> Widget {
    let command = |label: &str, action: Action| chip(label, action).terse(viewport.is_narrow());
    let file = match &filing.destination {
        Destination::File { id, .. } | Destination::Pack(PackPlace { pack: id, .. }) => brief(&id.name(), 32),
        Destination::Unknown(_) if filing.kept_as.is_some() => "Kept as a draft".into(),
        Destination::Unknown(_) => "No file yet".into(),
    };
    let state = if draft.is_saved() { small(file) } else { small("Unsaved").tone(Tone::Accent) };
    let name =
        text(draft.sheet().details.title(viewport.pick(size::NAME_BESIDE_CHIPS))).bold().one_line().firm();
    bar()
        .gap(0.75)
        .with(chip("Menu", open(Dialog::EditorMenu)))
        .with(row().grow().clip().pad(0.5, 0.0).with(name).with(state.one_line()))
        .with(command("Details", open(Dialog::Details)))
        .with(command("Size", open(Dialog::Size)))
        .with(command("Undo", act(commands::undo)).enabled(draft.can_undo()))
        .with(command("Redo", act(commands::redo)).enabled(draft.can_redo()))
        .with(command("Save", act(saving::save)))
        .with(chip("Play", act(trying::play)).primary())
}

/// What can be done with the selection, or else how the tool works.
fn help(tools: &Tools, draft: &Draft, viewport: &Viewport) -> Widget {
    let advice = match tools.tool {
        Tool::Select => None,
        _ if tools.selection.is_some() => None,
        Tool::Line | Tool::Rectangle if tools.is_dragging() => {
            Some("Let go, or press Enter, to finish. Esc cancels.")
        }
        Tool::Rectangle => Some("Drag a rectangle. Press 3 again for a filled one."),
        Tool::Pin => Some("Suggest and Furnish leave pinned cells as they are."),
        Tool::Picker => Some("Click a tile to draw with it."),
        Tool::Brush | Tool::Line | Tool::Fill => {
            Some("Left draws, right erases, and a piece can be dragged.")
        }
    };
    if let Some(advice) = advice {
        return small(advice).one_line();
    }
    let command = |label: &str, action: Action| chip(label, action).terse(viewport.is_narrow());
    let commands = if draft.has_floating_paste() {
        vec![
            chip("Put it down", act(commands::apply)).selected(true),
            command("Cancel", act(commands::escape)),
        ]
    } else {
        vec![
            command("Cut", act(clipboard::cut)),
            command("Copy", act(clipboard::copy)),
            command("Paste", paste()),
        ]
    };
    let turns = [("Flip ↔", Turn::FlipAcross), ("Flip ↕", Turn::FlipOver), ("Rotate", Turn::Clockwise)];
    row()
        .gap(0.5)
        .with_all(commands)
        .with_all(turns.map(|(label, turn)| command(label, act_with(commands::turn, turn))))
}

fn title(draft: Res<OpenDraft>, analysis: Res<Asked<Analyse>>) -> String {
    let par = analysis.answer().and_then(|analysis| match analysis.solved {
        None => Some("not a level yet".into()),
        Some(_) => analysis.par().map(|par| format!("par {par}")),
    });
    caption(
        &draft.sheet().details,
        [Some("editor".into()), par, (!draft.is_saved()).then(|| "unsaved".into())],
    )
}

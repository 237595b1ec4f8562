//! The editor's screen: a bar of commands, the palette, the board, the report and a status line.

use bevy::prelude::*;

use super::{
    DraftFiles, OpenDraft, Toolbox, clipboard, commands, is_editing,
    palette::palette,
    report::{Findings, report},
    saving, trying,
    what_if::WhatIf,
};
use crate::{
    draft::{Draft, Mirror, Tool, Tools, Turn},
    game::{
        messages::{Action, Dialog, Phase, act, act_with, open},
        services::{clipboard::paste, jobs::JobSlot},
        stage::{
            board::HoveredCell,
            caption::{self, caption},
            widgets::{Scaffold, ScaffoldSpace, Tone, Viewport, Widget, show_screen, theme::*},
        },
    },
    jobs::Analyse,
    store::{PackPlace, SaveDestination},
    words::brief,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (title.pipe(caption::show), describe.pipe(show_screen)).run_if(is_editing).in_set(Phase::Describe),
    );
}

fn describe(
    (draft, tools, filing): (Res<OpenDraft>, Res<Toolbox>, Res<DraftFiles>),
    (hovered, viewport): (Res<HoveredCell>, ScaffoldSpace),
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
    let figures = what_if.words(cell).map(|words| text(words).tone(Tone::Accent));
    let report =
        side_panel(viewport.pick(size::REPORT_PANEL)).with(scrolling(report(&findings, &what_if, &viewport)));
    let top = top_bar(&draft, &filing, &viewport);
    let scaffold = if viewport.is_compact() {
        let status = figures.unwrap_or_else(|| findings.summary(&mirror));
        let bottom = selection_commands(&tools, &draft, &viewport).unwrap_or_else(|| row().with(status));
        Scaffold::new("editor", top, bar().with(bottom.grow().wrap()))
    } else {
        let help = figures.map(Widget::one_line).or_else(|| selection_commands(&tools, &draft, &viewport));
        let help = help.unwrap_or_else(|| small(advice(&tools)).one_line());
        let bottom = bar()
            .pad(2.0, 0.0)
            .height(size::STATUS_HEIGHT)
            .with(row().grow().clip().height(size::STATUS_HEIGHT).with(help))
            .with(small(place).one_line());
        Scaffold::new("editor", top, bottom)
    };
    let left = Some(("Draw", palette(&tools, &draft, &viewport)));
    Scaffold { left, right: Some(("Report", report)), ..scaffold }.build(&viewport)
}

fn top_bar(draft: &Draft, filing: &DraftFiles, viewport: &Viewport) -> Widget {
    let command = |label: &str, action: Action| chip(label, action).terse(viewport.is_narrow());
    let filed = filing.of(draft);
    let file = match &filed.destination {
        SaveDestination::File { id, .. } | SaveDestination::Pack(PackPlace { pack: id, .. }) => {
            brief(&id.name(), 32)
        }
        SaveDestination::Unknown(_) if filed.kept_as.is_some() => "Kept as a draft".into(),
        SaveDestination::Unknown(_) => "No file yet".into(),
    };
    let state = if draft.is_saved() { small(file) } else { small("Unsaved").tone(Tone::Accent) };
    let name =
        text(draft.sheet().details.title(viewport.pick(size::NAME_BESIDE_CHIPS))).bold().one_line().firm();
    bar()
        .gap(0.75)
        .with(chip("Menu", open(Dialog::EditorMenu)))
        .with(row().grow().clip().pad(0.5, 0.0).with(name.spare()).with(state.one_line().spare()))
        .with(command("Details", open(Dialog::Details)).spare())
        .with(command("Size", open(Dialog::Size)).spare())
        .with(command("Undo", act(commands::undo)).enabled(draft.can_undo()))
        .with(command("Redo", act(commands::redo)).enabled(draft.can_redo()))
        .with(command("Save", act(saving::save)).selected(viewport.is_compact() && !draft.is_saved()))
        .with(chip("Play", act(trying::play)).primary())
}

/// How the tool works.
fn advice(tools: &Tools) -> &'static str {
    match tools.tool {
        Tool::Line | Tool::Rectangle if tools.is_dragging() => {
            "Let go, or press Enter, to finish. Esc cancels."
        }
        Tool::Rectangle => "Drag a rectangle. Press 3 again for a filled one.",
        Tool::Pin => "Suggest and Furnish leave pinned cells as they are.",
        Tool::Picker => "Click a tile to draw with it.",
        Tool::Brush | Tool::Line | Tool::Fill | Tool::Select => {
            "Left draws, right erases, and a piece can be dragged."
        }
    }
}

/// `None` while nothing is selected, or about to be.
fn selection_commands(tools: &Tools, draft: &Draft, viewport: &Viewport) -> Option<Widget> {
    if tools.tool != Tool::Select && tools.selection.is_none() {
        return None;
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
    let turns = turns.map(|(label, turn)| command(label, act_with(commands::turn, turn)));
    Some(row().gap(0.5).with_all(commands).with_all(turns))
}

fn title(draft: Res<OpenDraft>, analysis: Res<JobSlot<Analyse>>) -> String {
    let par = analysis.answer().and_then(|analysis| match analysis.solved {
        None => Some("not a level yet".into()),
        Some(_) => analysis.par().map(|par| format!("par {par}")),
    });
    caption(
        &draft.sheet().details,
        [Some("editor".into()), par, (!draft.is_saved()).then(|| "unsaved".into())],
    )
}

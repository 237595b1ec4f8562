//! The editor's screen: a bar of commands, the palette, the board, the report and a status line.

use bevy::prelude::*;

use super::{
    DraftFiles, OpenDraft, Toolbox, analysis::AnalysisResults, clipboard, drawing, is_editing,
    palette::palette, playtest, report::report, saving, what_if::WhatIf,
};
use crate::{
    draft::{Draft, GridTransform, Mirror, Tool, Tools},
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
    draft: Res<OpenDraft>,
    tools: Res<Toolbox>,
    files: Res<DraftFiles>,
    hovered: Res<HoveredCell>,
    viewport: ScaffoldSpace,
    results: AnalysisResults,
    what_if: Res<WhatIf>,
) -> Widget {
    let tiles = draft.tiles();
    let cell = hovered.unwrap_or(tools.cursor);
    let mirror = if tools.mirror == Mirror::Off {
        String::new()
    } else {
        format!("Mirror: {} · ", tools.mirror.words())
    };
    let position = format!("{mirror}{cell} · {} × {}", tiles.width(), tiles.height());
    let what_if_text = what_if.words(cell).map(|words| text(words).tone(Tone::Accent));
    let report =
        side_panel(viewport.pick(size::REPORT_PANEL)).with(scrolling(report(&results, &what_if, &viewport)));
    let top = top_bar(&draft, &files, &viewport);
    let scaffold = if viewport.is_compact() {
        let status = what_if_text.unwrap_or_else(|| results.summary(&mirror));
        let bottom = selection_commands(&tools, &draft, &viewport).unwrap_or_else(|| row().with(status));
        Scaffold::new("editor", top, bar().with(bottom.grow().wrap()))
    } else {
        let help =
            what_if_text.map(Widget::one_line).or_else(|| selection_commands(&tools, &draft, &viewport));
        let help = help.unwrap_or_else(|| small(tool_help(&tools)).one_line());
        let bottom = bar()
            .pad(2.0, 0.0)
            .height(size::STATUS_HEIGHT)
            .with(row().grow().clip().height(size::STATUS_HEIGHT).with(help))
            .with(small(position).one_line());
        Scaffold::new("editor", top, bottom)
    };
    let left = Some(("Draw", palette(&tools, &draft, &viewport)));
    Scaffold { left, right: Some(("Report", report)), ..scaffold }.build(&viewport)
}

fn top_bar(draft: &Draft, files: &DraftFiles, viewport: &Viewport) -> Widget {
    let command = |label: &str, action: Action| chip(label, action).hide_shortcut(viewport.is_narrow());
    let file = files.of(draft);
    let file_label = match &file.destination {
        SaveDestination::File { id, .. } | SaveDestination::Pack(PackPlace { pack: id, .. }) => {
            brief(&id.name(), 32)
        }
        SaveDestination::Unknown(_) if file.kept_as.is_some() => "Kept as a draft".into(),
        SaveDestination::Unknown(_) => "No file yet".into(),
    };
    let state = if draft.is_saved() { small(file_label) } else { small("Unsaved").tone(Tone::Accent) };
    let title = draft.raw_level().details.title(viewport.pick(size::NAME_BESIDE_CHIPS));
    let name = text(title).bold().one_line().no_shrink();
    bar()
        .gap(0.75)
        .with(chip("Menu", open(Dialog::EditorMenu)))
        .with(
            row()
                .grow()
                .clip()
                .pad(0.5, 0.0)
                .with_all([name, state.one_line()].map(Widget::hide_when_compact)),
        )
        .with(command("Details", open(Dialog::Details)).hide_when_compact())
        .with(command("Size", open(Dialog::Size)).hide_when_compact())
        .with(command("Undo", act(drawing::undo)).enabled(draft.can_undo()))
        .with(command("Redo", act(drawing::redo)).enabled(draft.can_redo()))
        .with(command("Save", act(saving::save)).selected(viewport.is_compact() && !draft.is_saved()))
        .with(chip("Play", act(playtest::play)).primary())
}

fn tool_help(tools: &Tools) -> &'static str {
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

/// The buttons that act on a selection. `None` unless there is a selection or the Select tool is chosen.
fn selection_commands(tools: &Tools, draft: &Draft, viewport: &Viewport) -> Option<Widget> {
    if tools.tool != Tool::Select && tools.selection.is_none() {
        return None;
    }
    let command = |label: &str, action: Action| chip(label, action).hide_shortcut(viewport.is_narrow());
    let commands = if draft.has_floating_paste() {
        vec![chip("Put it down", act(drawing::apply)).selected(true), command("Cancel", act(drawing::escape))]
    } else {
        vec![
            command("Cut", act(clipboard::cut)),
            command("Copy", act(clipboard::copy)),
            command("Paste", paste()),
        ]
    };
    let turns = [
        ("Flip ↔", GridTransform::FlipHorizontal),
        ("Flip ↕", GridTransform::FlipVertical),
        ("Rotate", GridTransform::RotateClockwise),
    ];
    let turns = turns.map(|(label, turn)| command(label, act_with(drawing::turn, turn)));
    Some(row().gap(0.5).with_all(commands).with_all(turns))
}

fn title(draft: Res<OpenDraft>, analysis: Res<JobSlot<Analyse>>) -> String {
    let par = analysis.answer().and_then(|analysis| match analysis.solved {
        None => Some("not a level yet".into()),
        Some(_) => analysis.par().map(|par| format!("par {par}")),
    });
    let unsaved = (!draft.is_saved()).then(|| "unsaved".into());
    caption(&draft.raw_level().details, [Some("editor".into()), par, unsaved])
}

//! The editor's screen: a bar of commands, the palette, the board, the report and a status line.

use bevy::{ecs::system::SystemParam, picking::hover::DirectlyHovered, prelude::*};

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

/// What the pointer rests on.
#[derive(SystemParam)]
struct Pointed<'w, 's> {
    cell: Res<'w, HoveredCell>,
    picture_buttons: Query<'w, 's, (&'static Name, &'static DirectlyHovered)>,
}

impl Pointed<'_, '_> {
    /// The name of the button, if it shows only a picture.
    fn button_name(&self) -> Option<&str> {
        self.picture_buttons.iter().find(|(_, hovered)| hovered.get()).map(|(name, _)| name.as_str())
    }
}

fn describe(
    draft: Res<OpenDraft>,
    tools: Res<Toolbox>,
    files: Res<DraftFiles>,
    pointed: Pointed,
    viewport: ScaffoldSpace,
    results: AnalysisResults,
    what_if: Res<WhatIf>,
) -> Widget {
    let mirror =
        (tools.mirror != Mirror::Off).then(|| small(format!("Mirror: {}", tools.mirror.words())).one_line());
    let what_if_text =
        what_if.words(pointed.cell.unwrap_or(tools.cursor)).map(|words| text(words).tone(Tone::Accent));
    let commands = selection_commands(&tools, &draft, &viewport);
    let bottom = if viewport.is_compact() {
        let status =
            column().gap(0.0).grow().with(what_if_text.unwrap_or_else(|| results.summary())).maybe(mirror);
        let status = row().with(status).with(chip("Share", act(clipboard::share)));
        bar().with(commands.map_or(status, Widget::wrap).grow())
    } else {
        let is_shaping = tools.is_dragging() && matches!(tools.tool, Tool::Line | Tool::Rectangle);
        let help =
            pointed.button_name().or(is_shaping.then_some("Let go, or press Enter, to finish. Esc cancels."));
        let help =
            help.map(|help| small(help).one_line()).or(what_if_text.map(Widget::one_line)).or(commands);
        let tiles = draft.tiles();
        let size = chip(format!("Size {} × {}", tiles.width(), tiles.height()), open(Dialog::Size));
        bar()
            .pad(2.0, 0.0)
            .height(size::STATUS_HEIGHT)
            .with(row().grow().clip().height(size::STATUS_HEIGHT).maybe(help))
            .maybe(mirror)
            .with(size.hide_shortcut(true))
    };
    let report = side_panel(viewport.pick(size::REPORT_PANEL))
        .with(scrolling(report(&results, &what_if, tools.tile, &viewport)));
    let scaffold = Scaffold::new("editor", top_bar(&draft, &files, &viewport), bottom);
    let left = Some(("Draw", palette(&tools, &draft, &viewport)));
    Scaffold { left, right: Some(("Report", report)), ..scaffold }.build(&viewport)
}

fn top_bar(draft: &Draft, files: &DraftFiles, viewport: &Viewport) -> Widget {
    let command = |label: &str, action: Action| chip(label, action).hide_shortcut(true);
    let file = files.of(draft);
    let state = match &file.destination {
        _ if !draft.is_saved() => small("Unsaved").tone(Tone::Accent),
        SaveDestination::File { id, .. } | SaveDestination::Pack(PackPlace { pack: id, .. }) => {
            small(brief(&id.name(), 32))
        }
        SaveDestination::Unknown(_) if file.kept_as.is_some() => small("Kept as a draft"),
        SaveDestination::Unknown(_) => small(""),
    };
    let title = draft.raw_level().details.title(viewport.pick(size::NAME_BESIDE_CHIPS));
    let name = pressable(open(Dialog::Details)).fill(Tone::Panel).pad(1.0, 0.0).height(size::CHIP);
    let name = name.with(text(title).bold().one_line()).with(small("Edit").one_line());
    bar()
        .gap(0.75)
        .with(chip("Menu", open(Dialog::EditorMenu)))
        .with(row().grow().clip().with_all([name, state.one_line()].map(Widget::hide_when_compact)))
        .with(command("Undo", act(drawing::undo)).enabled(draft.can_undo()))
        .with(command("Redo", act(drawing::redo)).enabled(draft.can_redo()))
        .with(command("Save", act(saving::save)).highlighted(viewport.is_compact() && !draft.is_saved()))
        .with(command("Share", act(clipboard::share)).hide_when_compact())
        .with(chip("Play", act(playtest::play)).primary())
}

/// The buttons that act on a selection. `None` unless there is a selection or the Select tool is chosen.
fn selection_commands(tools: &Tools, draft: &Draft, viewport: &Viewport) -> Option<Widget> {
    if tools.tool != Tool::Select && tools.selection.is_none() {
        return None;
    }
    let command = |label: &str, action: Action| chip(label, action).hide_shortcut(viewport.is_narrow());
    let commands = if draft.has_floating_paste() {
        vec![
            chip("Put it down", act(drawing::apply)).highlighted(true),
            command("Cancel", act(drawing::escape)),
        ]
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

//! The lab's screen: the bars around the board, and the panel that tells what the search is doing.

use bevy::prelude::*;

use super::{
    Lab, SPEEDS,
    layers::{KeySetBoards, small_boards},
    narration::{answer, distances_at, narrate, queue},
    pseudocode::pseudocode,
    travel,
};
use crate::{
    art::Palette,
    game::{
        messages::{Dialog, Phase, Screen, act, act_with, open},
        services::jobs::JobSlot,
        stage::{
            board::HoveredCell,
            caption::{self, caption},
            widgets::{Scaffold, ScaffoldSpace, Tone, Widget, show_screen, theme::*, titled},
        },
    },
    jobs::RecordSearch,
    maze::Cell,
    solver::recording::Recording,
    words::{brief, count},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, title.pipe(caption::show).run_if(in_state(Screen::Lab)).in_set(Phase::Describe));
    app.add_systems(Update, describe.pipe(show_screen).run_if(in_state(Screen::Lab)).in_set(Phase::Describe));
}

fn describe(
    (lab, recorder, boards): (Res<Lab>, Res<JobSlot<RecordSearch>>, Res<KeySetBoards>),
    (hovered, viewport): (Res<HoveredCell>, ScaffoldSpace),
) -> Widget {
    let details = &lab.level.details;
    let name = text(format!("Search lab: {}", details.title(40))).bold().one_line();
    let note = (!details.note.is_empty()).then(|| small(brief(&details.note, 200)));
    let recording = recorder.answer();
    let findings = recording.map_or(text("Searching…").tone(Tone::Muted), |recording| {
        findings(&lab, recording, **hovered, &boards)
    });
    let top = bar().with(chip("Back", act(super::leave)));
    let examples = chip("Examples", open(Dialog::Examples)).terse(viewport.is_narrow());
    let edit = chip("Open in editor", act(super::edit)).terse(viewport.is_narrow());
    let scaffold = if viewport.is_compact() {
        let top = top
            .with(titled("Search lab", &details.title(viewport.pick(size::NAME)), &viewport))
            .with(examples);
        let about = side_panel(size::TRAY).maybe(note).with(switches(&lab)).with(edit);
        Scaffold {
            left: Some(("Search", side_panel(size::TRAY).with(findings))),
            right: Some(("This maze", about)),
            ..Scaffold::new("lab", top, bar().with_all(transport(&lab, recording)))
        }
    } else {
        let top = top
            .with(column().gap(0.0).grow().clip().pad(0.5, 0.0).with(name).maybe(note))
            .with(examples)
            .with(edit);
        let transport = row().gap(0.75).with_all(transport(&lab, recording));
        Scaffold {
            right: Some(("Search", side_panel(viewport.pick(size::LAB_PANEL)).with(scrolling(findings)))),
            ..Scaffold::new(
                "lab",
                top,
                bar().with(column().grow().gap(0.75).with(transport).with(switches(&lab))),
            )
        }
    };
    Scaffold { under_board: Some(legend(&lab, recording)), ..scaffold }.build(&viewport)
}

fn findings(lab: &Lab, recording: &Recording, hovered: Option<Cell>, boards: &KeySetBoards) -> Widget {
    let upper = if recording.is_end(lab.at) {
        answer(lab, recording)
    } else {
        card().with(small(narrate(lab, recording)).tone(Tone::Text))
    };
    let lower = match hovered {
        Some(cell) if lab.has_layers() && !lab.level.maze.is_wall(cell) => distances_at(lab, recording, cell),
        _ => queue(lab, recording),
    };
    column()
        .with(upper.least_height(size::NARRATION_HEIGHT))
        .with(pseudocode(lab, recording))
        .with(lower.least_height(size::QUEUE_HEIGHT))
        .maybe((lab.has_layers() && !lab.mistakes.forget_keys).then(|| small_boards(lab, recording, boards)))
}

fn legend(lab: &Lab, recording: Option<&Recording>) -> Widget {
    let layer = recording.filter(|_| lab.has_layers()).map(|recording| {
        small(format!("Holding: {}", lab.label(lab.layer(recording)))).tone(Tone::Text).one_line()
    });
    row()
        .gap(1.5)
        .wrap()
        .node(|node| node.row_gap = Val::ZERO)
        .node(|node| node.align_content = AlignContent::Center)
        .least_height(size::LEGEND_HEIGHT)
        .maybe(layer)
        .with(swatch(Palette::TAKEN, "Being expanded"))
        .with(swatch(Palette::QUEUED, "In the queue"))
        .with(swatch(Palette::FINISHED, "Finished"))
}

/// The buttons, and then the slider with the speed.
fn transport(lab: &Lab, recording: Option<&Recording>) -> [Widget; 6] {
    let length = recording.map_or(0, |recording| recording.steps.len());
    let along = lab.at.min(length) as f32 / length.max(1) as f32;
    let play = chip(if lab.playing.is_some() { "Pause" } else { "Play" }, act(travel::play_or_pause));
    let pace = row()
        .gap(0.75)
        .grow()
        .own_line()
        .with(slider(along, |along| act_with(travel::scrub, along)))
        .with(chip("−", act_with(travel::step_speed, -1)).terse(true))
        .with(
            row()
                .centred()
                .width(size::SPEED_WIDTH)
                .with(small(format!("{}/s", SPEEDS[lab.speed])).one_line()),
        )
        .with(chip("+", act_with(travel::step_speed, 1)).terse(true));
    [
        play.primary().width(size::PLAY_BUTTON.wide),
        chip("←", act_with(travel::step, -1)).terse(true),
        chip("→", act_with(travel::step, 1)).terse(true),
        chip("Layer", act_with(travel::step_distance, 1)),
        chip("End", act_with(travel::scrub, 1.0)).terse(true),
        pace,
    ]
}

fn switches(lab: &Lab) -> Widget {
    row()
        .gap(0.75)
        .wrap()
        .maybe(
            lab.can_count_cells()
                .then(|| toggle("Count cells", lab.count_cells, act(super::toggle_counting))),
        )
        .with(spacer().spare())
        .with(row().own_line().with(small("Classic mistakes:").one_line()))
        .with(toggle("Forget the keys", lab.mistakes.forget_keys, act(super::toggle_forgetting)))
        .with(toggle("Depth first", lab.mistakes.depth_first, act(super::toggle_depth_first)))
}

fn title(lab: Res<Lab>, recorder: Res<JobSlot<RecordSearch>>) -> String {
    let state =
        recorder.answer().map(|recording| match recording.tree.winner.filter(|_| recording.is_end(lab.at)) {
            Some(winner) => count(recording.tree.nodes[winner].distance as usize, "move"),
            None => format!("{} taken", lab.at.min(recording.steps.len())),
        });
    caption(&lab.level.details, [Some("lab".into()), state])
}

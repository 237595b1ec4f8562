//! The lab's screen: the bars around the board, and the panel that tells what the search is doing.

use bevy::prelude::*;

use super::{
    Lab, SPEEDS,
    narration::{answer, distances_at, narrate, queue},
    opening, playback,
    pseudocode::pseudocode,
    search,
    small_boards::{SmallBoardImages, small_boards},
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
    let systems = (title.pipe(caption::show), describe.pipe(show_screen));
    app.add_systems(Update, systems.run_if(in_state(Screen::Lab)).in_set(Phase::Describe));
}

fn describe(
    lab: Res<Lab>,
    job: Res<JobSlot<RecordSearch>>,
    boards: Res<SmallBoardImages>,
    hovered: Res<HoveredCell>,
    viewport: ScaffoldSpace,
) -> Widget {
    let details = &lab.level.details;
    let name = text(format!("Search lab: {}", details.title(40))).bold().one_line();
    let note = (!details.note.is_empty()).then(|| small(brief(&details.note, 200)));
    let recording = job.answer();
    let search_details = recording.map_or(text("Searching…").tone(Tone::Muted), |recording| {
        search_details(&lab, recording, **hovered, &boards)
    });
    let top = bar().with(chip("Back", act(opening::leave)));
    let examples = chip("Examples", open(Dialog::Examples)).hide_shortcut(viewport.is_narrow());
    let edit = chip("Open in editor", act(opening::edit)).hide_shortcut(viewport.is_narrow());
    let scaffold = if viewport.is_compact() {
        let top = top
            .with(titled("Search lab", &details.title(viewport.pick(size::NAME)), &viewport))
            .with(examples);
        let about = side_panel(size::TRAY).maybe(note).with(option_toggles(&lab)).with(edit);
        Scaffold {
            left: Some(("Search", side_panel(size::TRAY).with(search_details))),
            right: Some(("This maze", about)),
            ..Scaffold::new("lab", top, bar().with_all(playback_controls(&lab, recording)))
        }
    } else {
        let top = top
            .with(column().gap(0.0).grow().clip().pad(0.5, 0.0).with(name).maybe(note))
            .with(examples)
            .with(edit);
        let playback_controls = row().gap(0.75).with_all(playback_controls(&lab, recording));
        let bottom = bar().with(column().grow().gap(0.75).with(playback_controls).with(option_toggles(&lab)));
        let side = side_panel(viewport.pick(size::LAB_PANEL)).with(scrolling(search_details));
        Scaffold { right: Some(("Search", side)), ..Scaffold::new("lab", top, bottom) }
    };
    Scaffold { under_board: Some(legend(&lab, recording)), ..scaffold }.build(&viewport)
}

fn search_details(
    lab: &Lab,
    recording: &Recording,
    hovered: Option<Cell>,
    boards: &SmallBoardImages,
) -> Widget {
    let upper = if recording.is_end(lab.position) {
        answer(lab, recording)
    } else {
        card().with(small(narrate(lab, recording)).tone(Tone::Text))
    };
    let lower = match hovered {
        Some(cell) if lab.has_several_boards() && !lab.level.maze.is_wall(cell) => {
            distances_at(lab, recording, cell)
        }
        _ => queue(lab, recording),
    };
    let has_small_boards = lab.has_several_boards() && !lab.mistakes.forget_keys;
    column()
        .with(upper.min_height(size::NARRATION_HEIGHT))
        .with(pseudocode(lab, recording))
        .with(lower.min_height(size::QUEUE_HEIGHT))
        .maybe(has_small_boards.then(|| small_boards(lab, recording, boards)))
}

fn legend(lab: &Lab, recording: Option<&Recording>) -> Widget {
    let holding = recording.filter(|_| lab.has_several_boards()).map(|recording| {
        small(format!("Holding: {}", lab.label(lab.enlarged_board(recording)))).tone(Tone::Text).one_line()
    });
    row()
        .gap(1.5)
        .wrap()
        .node(|node| node.row_gap = Val::ZERO)
        .node(|node| node.align_content = AlignContent::Center)
        .min_height(size::LEGEND_HEIGHT)
        .maybe(holding)
        .with(swatch(Palette::TAKEN, "Being expanded"))
        .with(swatch(Palette::QUEUED, "In the queue"))
        .with(swatch(Palette::FINISHED, "Finished"))
}

/// The buttons that play and step, and last a row with the slider and the speed.
fn playback_controls(lab: &Lab, recording: Option<&Recording>) -> [Widget; 6] {
    let length = recording.map_or(0, |recording| recording.steps.len());
    let fraction = lab.position.min(length) as f32 / length.max(1) as f32;
    let play = chip(if lab.autoplay.is_some() { "Pause" } else { "Play" }, act(playback::play_or_pause));
    let speed = small(format!("{}/s", SPEEDS[lab.speed_index])).one_line();
    let slider_and_speed = row()
        .gap(0.75)
        .grow()
        .own_line()
        .with(slider(fraction, |fraction| act_with(playback::scrub, fraction)))
        .with(chip("−", act_with(playback::step_speed, -1)).hide_shortcut(true))
        .with(row().centred().width(size::SPEED_WIDTH).with(speed))
        .with(chip("+", act_with(playback::step_speed, 1)).hide_shortcut(true));
    [
        play.primary().width(size::PLAY_BUTTON.wide),
        chip("←", act_with(playback::step, -1)).hide_shortcut(true),
        chip("→", act_with(playback::step, 1)).hide_shortcut(true),
        chip("Layer", act_with(playback::step_distance, 1)),
        chip("End", act_with(playback::scrub, 1.0)).hide_shortcut(true),
        slider_and_speed,
    ]
}

fn option_toggles(lab: &Lab) -> Widget {
    let count_cells = toggle("Count cells", lab.count_cells, act(search::toggle_count_cells));
    row()
        .gap(0.75)
        .wrap()
        .maybe(lab.can_count_cells().then_some(count_cells))
        .with(spacer().hide_when_compact())
        .with(row().own_line().with(small("Classic mistakes:").one_line()))
        .with(toggle("Forget the keys", lab.mistakes.forget_keys, act(search::toggle_forget_keys)))
        .with(toggle("Depth first", lab.mistakes.depth_first, act(search::toggle_depth_first)))
}

fn title(lab: Res<Lab>, job: Res<JobSlot<RecordSearch>>) -> String {
    let state = job.answer().map(|recording| {
        match recording.tree.winner.filter(|_| recording.is_end(lab.position)) {
            Some(winner) => count(recording.tree.nodes[winner].distance as usize, "move"),
            None => format!("{} taken", lab.position.min(recording.steps.len())),
        }
    });
    caption(&lab.level.details, [Some("lab".into()), state])
}

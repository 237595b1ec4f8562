//! The lab's screen: the bars around the board, and the panel that tells what the search is doing.

use bevy::prelude::*;

use super::{
    Lab, SPEEDS,
    examples::next_example,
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
        services::{clipboard::paste, jobs::JobSlot},
        stage::{
            board::HoveredCell,
            caption::{self, caption},
            widgets::{Scaffold, ScaffoldSpace, Tone, Viewport, Widget, show_screen, theme::*, titled},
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
        search_details(&lab, recording, **hovered)
    });
    let has_boards = lab.has_several_boards() && !lab.mistakes.forget_keys;
    let boards =
        recording.filter(|_| has_boards).map(|recording| small_boards(&lab, recording, &boards, &viewport));
    let top = bar().with(chip("Back", act(opening::leave)));
    let examples = chip("Examples", open(Dialog::Examples)).hide_shortcut(true);
    let others = [chip("Paste a maze", paste()), chip("Open in editor", act(opening::edit))];
    let others = others.map(|chip| chip.hide_shortcut(true));
    let scaffold = if viewport.is_compact() {
        let top = top
            .with(titled("Search lab", &details.title(viewport.pick(size::NAME)), &viewport))
            .with(examples);
        let about =
            side_panel(size::TRAY).maybe(note).with(option_toggles(&lab)).with(row().with_all(others));
        // The sheet shows only a few lines. While the search runs, the boards come first.
        let is_running = recording.is_some_and(|recording| !recording.is_end(lab.position));
        let (above, below) = if is_running { (boards, None) } else { (None, boards) };
        Scaffold {
            left: Some(("Search", side_panel(size::TRAY).maybe(above).with(search_details).maybe(below))),
            right: Some(("This maze", about)),
            ..Scaffold::new("lab", top, bar().with_all(playback_controls(&lab, recording, &viewport)))
        }
    } else {
        let top = top
            .with(column().gap(0.0).grow().clip().pad(0.5, 0.0).with(name).maybe(note))
            .with(examples)
            .with_all(others);
        let playback_controls = row().gap(0.75).with_all(playback_controls(&lab, recording, &viewport));
        let bottom = bar().with(column().grow().gap(0.75).with(playback_controls).with(option_toggles(&lab)));
        // Only the words scroll, so that the boards stay in view.
        let side =
            side_panel(viewport.pick(size::LAB_PANEL)).with(scrolling(search_details).grow()).maybe(boards);
        Scaffold { right: Some(("Search", side)), ..Scaffold::new("lab", top, bottom) }
    };
    Scaffold { under_board: Some(legend(&lab, recording)), ..scaffold }.build(&viewport)
}

fn search_details(lab: &Lab, recording: &Recording, hovered: Option<Cell>) -> Widget {
    let is_end = recording.is_end(lab.position);
    let upper = if is_end {
        answer(lab, recording)
    } else {
        card().with(small(narrate(lab, recording)).tone(Tone::Text))
    };
    let lower = match hovered {
        Some(cell) if lab.has_several_boards() && !lab.level.maze.is_wall(cell) => {
            Some(distances_at(lab, recording, cell))
        }
        _ => (!is_end).then(|| queue(lab, recording)),
    };
    column()
        .with(upper.min_height(size::NARRATION_HEIGHT))
        .maybe(next_example(&lab.level).filter(|_| is_end))
        .with(pseudocode(lab, recording))
        .maybe(lower)
}

fn legend(lab: &Lab, recording: Option<&Recording>) -> Widget {
    let holding = recording.filter(|_| lab.has_several_boards()).map(|recording| {
        small(format!("Board: {}", lab.label(lab.enlarged_board(recording)))).tone(Tone::Text).one_line()
    });
    row()
        .gap(1.5)
        .wrap()
        .node(|node| node.row_gap = Val::ZERO)
        .node(|node| node.align_content = AlignContent::Center)
        .min_height(size::LEGEND_HEIGHT)
        .maybe(holding)
        .with(swatch(Palette::TAKEN, "Current"))
        .with(swatch(Palette::QUEUED, "Waiting"))
        .with(swatch(Palette::FINISHED, "Done"))
        .with(legend_entry(LegendMark::Dots(Palette::OWN), "The way to the pointer").hide_when_compact())
}

/// The buttons that play and step, and last a row with the slider and the speed.
fn playback_controls(lab: &Lab, recording: Option<&Recording>, viewport: &Viewport) -> [Widget; 6] {
    let length = recording.map_or(0, |recording| recording.steps.len());
    let fraction = lab.position.min(length) as f32 / length.max(1) as f32;
    let play = chip(if lab.autoplay.is_some() { "Pause" } else { "Play" }, act(playback::play_or_pause));
    let speed = small(format!("{}/s", SPEEDS[lab.speed_index])).one_line();
    let slider_and_speed = row()
        .gap(0.75)
        .grow()
        .own_line()
        .with(slider("Step of the search", fraction, |fraction| act_with(playback::scrub, fraction)))
        .with(chip("−", act_with(playback::step_speed, -1)).hide_shortcut(true).labelled("Slower"))
        .with(row().centred().width(size::SPEED_WIDTH).with(speed))
        .with(chip("+", act_with(playback::step_speed, 1)).hide_shortcut(true).labelled("Faster"));
    [
        play.primary().hide_shortcut(viewport.is_narrow()).width(viewport.pick(size::PLAY_BUTTON)),
        chip("←", act_with(playback::step, -1)).hide_shortcut(true).labelled("Previous step"),
        chip("→", act_with(playback::step, 1)).hide_shortcut(true).labelled("Next step"),
        chip("Distance +1", act_with(playback::step_distance, 1)),
        chip("End", act_with(playback::scrub, 1.0)).hide_shortcut(true),
        slider_and_speed,
    ]
}

fn option_toggles(lab: &Lab) -> Widget {
    // An option is left out where it would change nothing, unless it is switched on.
    let counts = lab.can_count_cells() && (lab.count_cells || !lab.has_several_boards());
    let forgets = lab.mistakes.forget_keys || lab.has_several_boards();
    row()
        .gap(0.75)
        .wrap()
        .maybe(
            counts
                .then(|| toggle("Count cells, not moves", lab.count_cells, act(search::toggle_count_cells))),
        )
        .with(spacer().hide_when_compact())
        .with(row().own_line().with(small("Try a wrong search:").one_line()))
        .maybe(
            forgets.then(|| {
                toggle("Forget the keys", lab.mistakes.forget_keys, act(search::toggle_forget_keys))
            }),
        )
        .with(toggle("Depth first", lab.mistakes.depth_first, act(search::toggle_depth_first)))
}

fn title(lab: Res<Lab>, job: Res<JobSlot<RecordSearch>>) -> String {
    let state = job.answer().map(|recording| {
        match recording.tree.winner.filter(|_| recording.is_end(lab.position)) {
            Some(winner) => count(recording.tree.nodes[winner].distance as usize, "move"),
            None => format!("step {}", lab.position.min(recording.steps.len())),
        }
    });
    caption(&lab.level.details, [Some("lab".into()), state])
}

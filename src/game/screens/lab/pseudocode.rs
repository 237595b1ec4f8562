//! The search as a few lines of pseudocode, with the current line marked.

use super::Lab;
use crate::{
    game::stage::widgets::{Tone, Widget, theme::*},
    solver::{recording::Recording, reference::Neighbour},
};

#[derive(Clone, Copy, PartialEq)]
enum PseudocodeLine {
    Start,
    Loop,
    Take,
    Add,
    Win,
    GiveUp,
}

/// The last line of the pseudocode that had an effect, once the search has taken `at` states.
fn current_line(recording: &Recording, at: usize) -> PseudocodeLine {
    let has_ended = recording.is_end(at) && !recording.cut_short;
    match recording.step(at) {
        None => PseudocodeLine::Start,
        Some(_) if has_ended && recording.tree.winner.is_some() => PseudocodeLine::Win,
        Some(_) if has_ended => PseudocodeLine::GiveUp,
        Some(step) if step.neighbours.contains(&Neighbour::Added) => PseudocodeLine::Add,
        Some(_) => PseudocodeLine::Take,
    }
}

pub(super) fn pseudocode(lab: &Lab, recording: &Recording) -> Widget {
    let (container, next) = if lab.mistakes.depth_first { ("stack", "top") } else { ("queue", "front") };
    let lines = [
        (PseudocodeLine::Start, format!("add the start to the {container}")),
        (PseudocodeLine::Loop, format!("while the {container} is not empty:")),
        (PseudocodeLine::Take, format!("make the {next} cell current")),
        (PseudocodeLine::Add, "add its new neighbours".into()),
        (PseudocodeLine::Win, "if it wins, trace the path back".into()),
        (PseudocodeLine::GiveUp, "if none has won, there is no path".into()),
    ];
    let current = current_line(recording, lab.position);
    column().gap(0.0).with_all(lines.map(|(line, words)| {
        let is_in_loop = matches!(line, PseudocodeLine::Take | PseudocodeLine::Add | PseudocodeLine::Win);
        let tone = if line == current { Tone::Accent } else { Tone::Muted };
        let margin = row().width(if is_in_loop { 4.0 * UNIT } else { 2.0 * UNIT });
        row()
            .gap(0.0)
            .with(margin.maybe((line == current).then(|| small("→").tone(tone).one_line())))
            .with(small(words).tone(tone).one_line())
    }))
}

//! The review on the board: your route as a line, the better one as dots, and a cross on each costly move.

use std::ops::Range;

use bevy::prelude::*;

use super::{Closeup, Reveal, ReviewSelection, Reviewing, answer, closeup::Stretch};
use crate::{
    art::Palette,
    coach::Comparison,
    game::{
        messages::{Phase, Screen},
        services::jobs::JobSlot,
        stage::board::{BoardView, MarkLayer, Marks, Pen, Stroke},
    },
    jobs::Compare,
};

/// Of more moves than this, only those within `NEARBY` of the moment shown are drawn as a line.
pub(super) const MOST_DRAWN: usize = 2000;
const NEARBY: usize = 40;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_state(Screen::Review)).in_set(Phase::Describe));
}

fn draw(
    (reviewing, closeup): (Res<Reviewing>, Res<Closeup>),
    view: Res<BoardView>,
    comparison: Res<JobSlot<Compare>>,
    mut marks: ResMut<Marks>,
) {
    if !(reviewing.is_changed() || closeup.is_changed() || comparison.is_changed() || view.is_changed()) {
        return;
    }
    let Reviewing { trail, at, .. } = &*reviewing;
    let mut moves = closeup.shown().map_or(0..trail.len(), |stretch| stretch.moves.clone());
    if moves.len() > MOST_DRAWN {
        let at = *at.clamp(&moves.start, &moves.end);
        moves = at.saturating_sub(NEARBY).max(moves.start)..moves.end.min(at + NEARBY);
    }
    let mut pen = marks.pen(MarkLayer::Routes, &view);
    pen.route(&trail.part(moves.clone()), Stroke::Solid, Palette::OWN, 0.2);
    pen.faint_pickups(
        &reviewing.subject.level.maze,
        &trail.steps[moves.start..*at.clamp(&moves.start, &moves.end)],
    );
    let Some(comparison) = answer(&comparison) else { return };
    if let Some(fatal) = comparison.fatal.as_ref().filter(|fatal| moves.contains(&(fatal.number - 1))) {
        pen.fatal_move(fatal);
    }
    match closeup.shown() {
        Some(stretch) => draw_better(&mut pen, stretch, &reviewing, comparison),
        None => draw_mistakes(&mut pen, moves, &reviewing, comparison),
    }
    if reviewing.reveal == Reveal::Route && closeup.shown().is_none() {
        pen.route(&comparison.optimal, Stroke::Dotted, Palette::OPTIMAL, 0.0);
        pen.number_keys(&comparison.optimal, Palette::OPTIMAL);
        pen.ghost(&comparison.optimal, *at, trail.state(*at).cell, Palette::OPTIMAL);
    }
}

fn draw_better(pen: &mut Pen, stretch: &Stretch, reviewing: &Reviewing, comparison: &Comparison) {
    if let Some(weighing) = &stretch.weighing {
        pen.reason(weighing);
    }
    match (&stretch.better, stretch.choice) {
        (Some(better), _) => {
            pen.route(better, Stroke::Dotted, Palette::OPTIMAL, 0.0);
            if let Some(first) = better.steps.first() {
                pen.arrow(first.from, first.direction, Palette::BETTER);
            }
        }
        (None, ReviewSelection::Mistake(index)) => {
            if let Some(mistake) = comparison.mistakes.get(index) {
                pen.arrow(reviewing.trail.state(mistake.moves[0]).cell, mistake.better, Palette::BETTER);
            }
        }
        (None, ReviewSelection::Leg(_) | ReviewSelection::Fatal) => {}
    }
}

fn draw_mistakes(pen: &mut Pen, moves: Range<usize>, reviewing: &Reviewing, comparison: &Comparison) {
    let steps = &reviewing.trail.steps;
    for mistake in reviewing.mistakes(comparison).iter().filter(|mistake| moves.contains(&mistake.moves[0])) {
        let first = steps[mistake.moves[0]];
        pen.badge_on_move(first.from, first.direction, &format!("+{}", mistake.lost), Palette::FAULT);
        for &index in mistake.moves[1..].iter().filter(|&index| moves.contains(index)) {
            pen.cross(steps[index].from, steps[index].direction);
        }
    }
}

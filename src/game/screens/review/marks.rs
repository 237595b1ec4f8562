//! The review on the board: the player's route as a line, and the better route as dots. A mistake has a badge on its
//! first move, and a cross on each later move that lost something.

use std::ops::Range;

use bevy::prelude::*;

use super::{
    ComparisonJob, Reveal, ReviewState, finished_comparison,
    selection::{ReviewItem, ReviewSelection, Stretch},
};
use crate::{
    art::Palette,
    coach::{Cause, Comparison},
    game::{
        messages::{Phase, Screen},
        stage::board::{BoardView, MarkLayer, Marks, Pen, Stroke},
    },
};

/// Of more moves than a line can have, only those within this many of the move shown are drawn.
const NEARBY: usize = 40;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_state(Screen::Review)).in_set(Phase::Describe));
}

fn draw(
    review: Res<ReviewState>,
    selection: Res<ReviewSelection>,
    view: Res<BoardView>,
    job: Res<ComparisonJob>,
    mut marks: ResMut<Marks>,
) {
    if !(review.is_changed() || selection.is_changed() || job.is_changed() || view.is_changed()) {
        return;
    }
    let ReviewState { trail, moves_shown, .. } = &*review;
    let mut moves = selection.shown().map_or(0..trail.len(), |stretch| stretch.moves.clone());
    let now = *moves_shown.clamp(&moves.start, &moves.end);
    if moves.len() > Pen::MOST_MOVES {
        moves = now.saturating_sub(NEARBY).max(moves.start)..moves.end.min(now + NEARBY);
    }
    let mut pen = marks.pen(MarkLayer::Routes, &view);
    pen.route(&trail.part(moves.clone()), Stroke::Solid, Palette::OWN, 0.2);
    pen.faint_pickups(&review.request.level.maze, &trail.steps[moves.start..now]);
    let Some(comparison) = finished_comparison(&job) else { return };
    if let Some(fatal) = comparison.fatal.as_ref().filter(|fatal| moves.contains(&(fatal.number - 1))) {
        pen.fatal_move(fatal);
    }
    match selection.shown() {
        Some(stretch) => draw_better(&mut pen, stretch, &review, comparison),
        None => draw_mistakes(&mut pen, moves, &review, comparison),
    }
    if review.reveal == Reveal::Route && selection.shown().is_none() {
        pen.route(&comparison.optimal, Stroke::Dotted, Palette::OPTIMAL, 0.0);
        pen.number_keys(&comparison.optimal, Palette::OPTIMAL);
        pen.ghost(&comparison.optimal, *moves_shown, trail.state(*moves_shown).cell, Palette::OPTIMAL);
    }
}

fn draw_better(pen: &mut Pen, stretch: &Stretch, review: &ReviewState, comparison: &Comparison) {
    match (&stretch.explanation, stretch.cause) {
        (Some(explanation), _) => pen.choice_explanation(explanation),
        (None, Some(Cause::Order { took, better })) => {
            pen.worse_choice(took.cell);
            if review.reveal >= Reveal::Order {
                pen.ring(better.cell, Palette::OPTIMAL);
            }
        }
        (None, Some(Cause::Gates(stop))) => pen.ring(stop.cell, Palette::FAULT),
        (None, Some(Cause::Detour) | None) => {}
    }
    match (&stretch.better, stretch.item) {
        (Some(better), _) => {
            pen.route(better, Stroke::Dotted, Palette::OPTIMAL, 0.0);
            if let Some(first) = better.steps.first() {
                pen.arrow(first.from, first.direction, Palette::BETTER);
            }
        }
        (None, ReviewItem::Mistake(index)) => {
            if let Some(mistake) = comparison.mistakes.get(index) {
                pen.arrow(review.trail.state(mistake.moves[0]).cell, mistake.better, Palette::BETTER);
            }
        }
        (None, ReviewItem::Leg(_) | ReviewItem::Fatal) => {}
    }
}

fn draw_mistakes(pen: &mut Pen, moves: Range<usize>, review: &ReviewState, comparison: &Comparison) {
    let steps = &review.trail.steps;
    for mistake in review.mistakes(comparison).iter().filter(|mistake| moves.contains(&mistake.moves[0])) {
        let first = steps[mistake.moves[0]];
        pen.badge_on_move(first.from, first.direction, &format!("+{}", mistake.lost), Palette::FAULT);
        for &index in mistake.moves[1..].iter().filter(|&index| moves.contains(index)) {
            pen.cross(steps[index].from, steps[index].direction);
        }
    }
}

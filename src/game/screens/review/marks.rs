//! The review on the board: your route as a line, the optimal one as dots, and a cross on each costly move.

use bevy::prelude::*;

use super::{Reveal, Reviewing, answer};
use crate::{
    art::{Palette, Piece},
    coach::Cause,
    game::{
        messages::{Phase, Screen},
        services::jobs::Asked,
        stage::board::{Layer, Marks, Stroke, View},
    },
    jobs::Compare,
    maze::Effect,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_state(Screen::Review)).in_set(Phase::Describe));
}

fn draw(
    reviewing: Res<Reviewing>,
    view: Res<View>,
    comparison: Res<Asked<Compare>>,
    mut marks: ResMut<Marks>,
) {
    if !(reviewing.is_changed() || comparison.is_changed() || view.is_changed()) {
        return;
    }
    let trail = &reviewing.trail;
    let mut pen = marks.pen(Layer::Routes, &view);
    pen.route(trail, Stroke::Solid, Palette::OWN, 0.2);
    // Keys and coins that are gone at this moment stay faintly, since the story is about them.
    for (index, step) in trail.steps.iter().enumerate() {
        if let Some(Effect::Key { .. } | Effect::Coin) = step.effect {
            let piece = Piece::of(reviewing.subject.level.maze.terrain().tile(step.to.cell));
            pen.piece(step.to.cell, piece, 1.0, if index < reviewing.at { 0.75 } else { 0.0 });
        }
    }
    let Some(comparison) = answer(&comparison) else { return };
    if let Some(fatal) = &comparison.fatal {
        pen.fatal_move(fatal);
    }
    for mistake in reviewing.mistakes(comparison) {
        let first = trail.steps[mistake.moves.start];
        pen.badge_on_move(first.from, first.direction, &format!("+{}", mistake.lost), Palette::FAULT);
        let is_costly = |&index: &usize| mistake.cause == Cause::Walking || comparison.costs[index] > 0;
        for index in mistake.moves.clone().skip(1).filter(is_costly) {
            pen.cross(trail.steps[index].from, trail.steps[index].direction);
        }
    }
    let optimal = (reviewing.reveal == Reveal::Route).then_some(&comparison.optimal);
    if let Some(optimal) = optimal {
        pen.route(optimal, Stroke::Dotted, Palette::OPTIMAL, 0.0);
        pen.number_keys(optimal, Palette::OPTIMAL);
    }

    let mut pen = marks.pen(Layer::Pointer, &view);
    let ghost = optimal.and_then(|optimal| optimal.steps[..reviewing.at.min(optimal.len())].last());
    if let Some(ghost) = ghost.filter(|ghost| ghost.to.cell != trail.state(reviewing.at).cell) {
        pen.piece(ghost.to.cell, Piece::Player(ghost.direction), 0.9, 0.55);
        pen.ring(ghost.to.cell, Palette::OPTIMAL);
    }
    if let Some(mistake) = reviewing.current(comparison) {
        pen.arrow(trail.steps[mistake.moves.start].from, mistake.better, Palette::BETTER);
    }
}

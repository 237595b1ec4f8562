//! The review on the board: your route as a line, the optimal one as dots, and a cross on each costly move.

use bevy::prelude::*;

use super::{Reveal, Reviewed, Reviewing, answer};
use crate::{
    art::{Palette, Piece},
    game::{
        Step,
        board::{Layer, Marks, Stroke, View},
        play::Play,
        screens::Screen,
        solver::Solver,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_state(Screen::Review)).in_set(Step::Describe));
}

fn draw(
    (play, reviewing, view): (Res<Play>, Res<Reviewing>, Res<View>),
    solver: Res<Solver<Reviewed>>,
    mut marks: ResMut<Marks>,
) {
    if !(reviewing.is_changed() || solver.is_changed() || view.is_changed()) {
        return;
    }
    let (maze, moves, mut pen) = (&play.level.maze, reviewing.route.moves(), marks.pen(Layer::Routes, &view));
    pen.route(maze.start().cell, &reviewing.route, Stroke::Solid, Palette::OWN, 0.2);
    // Keys that are gone at this moment stay faintly, since the story is about them.
    for (number, key, cell) in maze.pickups(maze.start(), &reviewing.route) {
        pen.piece(cell, Piece::Key(key), 1.0, if number <= reviewing.at { 0.75 } else { 0.0 });
    }
    let review = answer(&solver);
    for (mistake, review) in review
        .iter()
        .flat_map(|review| reviewing.mistakes(review).iter().map(move |mistake| (mistake, review)))
    {
        let mut costly = mistake
            .moves
            .clone()
            .filter(|&index| mistake.cause == crate::coach::Cause::Walking || review.costs[index] > 0);
        let first = costly.next().unwrap_or(mistake.moves.start);
        pen.badge_on_move(
            reviewing.trail[first].cell,
            moves[first],
            &format!("+{}", mistake.lost),
            Palette::FAULT,
        );
        costly.for_each(|index| pen.cross(reviewing.trail[index].cell, moves[index]));
    }
    let optimal = review.map(|review| &review.optimal).filter(|_| reviewing.reveal == Reveal::Route);
    if let Some(optimal) = optimal {
        pen.route(maze.start().cell, optimal, Stroke::Dotted, Palette::OPTIMAL, 0.0);
        pen.number_keys(maze, maze.start(), optimal, Palette::OPTIMAL);
    }

    let mut pen = marks.pen(Layer::Pointer, &view);
    if let Some(optimal) = optimal.filter(|optimal| !optimal.is_empty()) {
        let at = reviewing.at.min(optimal.len());
        let cell = optimal.cells(maze.start().cell)[at];
        if cell != reviewing.trail[reviewing.at].cell {
            pen.piece(cell, Piece::Player(optimal.moves()[at.saturating_sub(1)]), 0.9, 0.55);
            pen.ring(cell, Palette::OPTIMAL);
        }
    }
    if let Some(mistake) = review.and_then(|review| reviewing.current(review)) {
        pen.arrow(reviewing.trail[mistake.moves.start].cell, mistake.better, Palette::BETTER);
    }
}

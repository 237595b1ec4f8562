//! What play points out on the board: a hint, a lock's key, or the tiles that make a level unsolvable.

use bevy::prelude::*;

use super::{
    Par, Play,
    hints::{Advice, Hints},
};
use crate::{
    art::Palette,
    game::{
        Step,
        board::{Layer, Marks, Stroke, View},
        screens::Screen,
        solver::Solver,
    },
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_state(Screen::Play)).in_set(Step::Describe));
}

fn draw(
    (play, hints, view): (Res<Play>, Res<Hints>, Res<View>),
    par: Res<Solver<Par>>,
    advice: Res<Solver<Advice>>,
    mut marks: ResMut<Marks>,
) {
    if !(play.is_changed()
        || hints.is_changed()
        || par.is_changed()
        || advice.is_changed()
        || view.is_changed())
    {
        return;
    }
    let mut pen = marks.pen(Layer::Routes, &view);
    if let Some(Par { outcome: Outcome::Unsolvable(why), .. }) = par.answer() {
        why.culprits.iter().for_each(|&cell| pen.ring(cell, Palette::FAULT));
    }
    play.remark.iter().flat_map(|remark| &remark.cells).for_each(|&cell| pen.ring(cell, Palette::TEMPTING));

    if view.tile_size() < 15.0 {
        // From far away the character is hard to find.
        pen.ring(play.attempt.state().cell, Palette::FAULT);
    }

    let Some(Ok(hint)) = advice.answer() else { return };
    if hints.step >= 2 {
        pen.ring(hint.target, Palette::OPTIMAL);
    }
    match (hints.step, hint.route.moves().first()) {
        (4, Some(&step)) => pen.arrow(hint.from.cell, step, Palette::BETTER),
        (5, _) => {
            pen.route(hint.from.cell, &hint.route, Stroke::Solid, Palette::OPTIMAL, 0.14);
            pen.number_keys(&play.level.maze, hint.from, &hint.route, Palette::OPTIMAL);
        }
        _ => {}
    }
}

//! What play points out on the board: a hint, the cells that a remark names, the move that made the player stuck, the
//! ghost of a past attempt in a race, what makes a level unsolvable, and the route of a win.

use bevy::prelude::*;

use super::{
    Play,
    hints::{self, ShownHint},
    stuck::Stuck,
};
use crate::{
    art::Palette,
    coach::Hint,
    game::{
        messages::{Phase, Screen},
        services::solver::CurrentPar,
        stage::board::{BoardView, MarkLayer, Marks, Pen, Stroke},
    },
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_state(Screen::Play)).in_set(Phase::Describe));
}

fn draw(
    play: Res<Play>,
    view: Res<BoardView>,
    par: CurrentPar,
    stuck: Res<Stuck>,
    shown_hint: ShownHint,
    mut marks: ResMut<Marks>,
) {
    let ShownHint { hints, advice, reason } = &shown_hint;
    if !(play.is_changed()
        || hints.is_changed()
        || par.is_changed()
        || stuck.is_changed()
        || advice.is_changed()
        || reason.is_changed()
        || view.is_changed())
    {
        return;
    }
    let mut pen = marks.pen(MarkLayer::Routes, &view);
    if let Some(Outcome::Unsolvable(why)) = par.outcome() {
        for &cell in &why.culprits {
            pen.ring(cell, Palette::FAULT);
        }
    }
    if let Stuck::Since(fatal) = &*stuck {
        pen.fatal_move(fatal);
    } else if let Some(remark) = &play.remark {
        for &cell in &remark.cells {
            pen.ring(cell, Palette::TEMPTING);
        }
    }

    let trail = play.attempt.trail();
    if play.attempt.is_won() && trail.len() <= Pen::MOST_MOVES {
        let colour = if par.moves() == Some(trail.len()) { Palette::OPTIMAL } else { Palette::OWN };
        pen.route(trail, Stroke::Solid, colour, 0.16);
        pen.faint_pickups(&play.level.maze, &trail.steps[..trail.len().saturating_sub(1)]);
    }

    if view.tile_size() < 15.0 {
        // From far away the character is hard to find.
        pen.ring(play.attempt.state().cell, Palette::FAULT);
    }

    if let Some(ghost) = &play.ghost {
        pen.ghost(ghost, play.attempt.moves(), play.attempt.state().cell, Palette::OWN);
    }

    let Some(hint) = hints::given(advice) else { return };
    if let Some(stop) = hint.next_stop().filter(|_| hints.step >= Hint::NEXT_STOP) {
        pen.ring(stop.cell, Palette::OPTIMAL);
    }
    if let Some(stop_pair) = hint.stop_pair().filter(|_| hints.step == Hint::WHY) {
        match reason.answer() {
            Some(Some(explanation)) => pen.choice_explanation(explanation),
            _ => pen.worse_choice(stop_pair.worse.cell),
        }
    }
    match (hints.step, hint.way.steps.first()) {
        (Hint::NEXT_MOVE, Some(step)) => pen.arrow(step.from, step.direction, Palette::BETTER),
        (Hint::STEPS, _) => {
            pen.route(&hint.way, Stroke::Solid, Palette::OPTIMAL, 0.14);
            pen.number_keys(&hint.way, Palette::OPTIMAL);
        }
        _ => {}
    }
}

//! What play points out on the board: a hint, a lock's key, a fatal move, or what makes a level unsolvable.

use bevy::prelude::*;

use super::{
    Play,
    hints::{self, Hints},
    stuck::Stuck,
};
use crate::{
    art::Palette,
    coach::Hint,
    game::{
        messages::{Phase, Screen},
        services::jobs::JobSlot,
        stage::board::{BoardView, MarkLayer, Marks, Stroke},
    },
    jobs::{ExplainChoice, FindPar, GiveHint, Par},
    solver::Outcome,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_state(Screen::Play)).in_set(Phase::Describe));
}

fn draw(
    (play, hints, view): (Res<Play>, Res<Hints>, Res<BoardView>),
    (par, stuck): (Res<JobSlot<FindPar>>, Res<Stuck>),
    (advice, reason): (Res<JobSlot<GiveHint>>, Res<JobSlot<ExplainChoice>>),
    mut marks: ResMut<Marks>,
) {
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
    if let Some(Par { outcome: Outcome::Unsolvable(why), .. }) = par.answer() {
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

    if view.tile_size() < 15.0 {
        // From far away the character is hard to find.
        pen.ring(play.attempt.state().cell, Palette::FAULT);
    }

    if let Some(rival) = &play.rival {
        pen.ghost(rival, play.attempt.moves(), play.attempt.state().cell, Palette::OWN);
    }

    let Some(hint) = hints::given(&advice) else { return };
    if let Some(stop) = hint.next_stop.filter(|_| hints.step >= 2) {
        pen.ring(stop.cell, Palette::OPTIMAL);
    }
    if let Some(dilemma) = hint.dilemma().filter(|_| hints.step == Hint::WHY) {
        match reason.answer() {
            Some(Some(weighing)) => pen.reason(weighing),
            _ => pen.ring(dilemma.worse.cell, Palette::FAULT),
        }
    }
    match (hints.step, hint.way.steps.first()) {
        (4, Some(step)) => pen.arrow(step.from, step.direction, Palette::BETTER),
        (5, _) => {
            pen.route(&hint.way, Stroke::Solid, Palette::OPTIMAL, 0.14);
            pen.number_keys(&hint.way, Palette::OPTIMAL);
        }
        _ => {}
    }
}

//! Framing the chosen stretch and dimming the rest. An attempt too long to draw as a line shows here, as a
//! colour on each cell that it walked.

use bevy::prelude::*;

use super::{Closeup, Reviewing, marks::MOST_DRAWN};
use crate::{
    art::Palette,
    coach::ChoiceReason,
    draft::Area,
    game::{
        messages::{Phase, Screen},
        stage::board::{BoardView, CellTint},
    },
    maze::{Cell, Tile, Trail},
};

const DIM: [u8; 4] = CellTint::tint(Palette::CALM.ground, 150);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        aim.run_if(in_state(Screen::Review)).run_if(resource_changed::<Closeup>).in_set(Phase::Describe),
    );
}

fn aim(
    reviewing: Res<Reviewing>,
    closeup: Res<Closeup>,
    mut wash: ResMut<CellTint>,
    mut view: ResMut<BoardView>,
) {
    let terrain = reviewing.subject.level.maze.terrain();
    let shown = closeup.shown();
    let own = reviewing.trail.part(shown.map_or(0..reviewing.trail.len(), |stretch| stretch.moves.clone()));
    let mut tints =
        terrain.map(|tile| if shown.is_none() || tile == Tile::Wall { CellTint::CLEAR } else { DIM });
    view.reset();
    if let Some(stretch) = shown {
        let marked = stretch.weighing.iter().flat_map(|weighing| cells_of(&weighing.reason));
        let mut frame = Area::between(own.start.cell, own.start.cell);
        for cell in own.cells().chain(stretch.better.iter().flat_map(Trail::cells)).chain(marked) {
            tints.set(cell, CellTint::CLEAR);
            frame = frame.including(cell);
        }
        view.frame(frame);
    }
    if own.len() > MOST_DRAWN {
        let mut visits = terrain.map(|_| 0_u32);
        for cell in own.cells() {
            visits.set(cell, visits.get(cell).unwrap_or(0) + 1);
        }
        for (cell, times) in visits.iter().filter(|&(_, times)| times > 0) {
            tints.set(cell, CellTint::tint(Palette::OWN, (30 + 9 * times.ilog2()).min(130) as u8));
        }
    }
    wash.0 = (shown.is_some() || own.len() > MOST_DRAWN).then_some(tints);
}

fn cells_of(reason: &ChoiceReason) -> Vec<Cell> {
    match reason {
        ChoiceReason::Lock { key_cell, lock_cell, .. } => vec![*key_cell, *lock_cell],
        ChoiceReason::Corridor { cells, .. } | ChoiceReason::Fatal { culprits: cells, .. } => cells.clone(),
        ChoiceReason::Distances { .. } | ChoiceReason::Totals { .. } => Vec::new(),
    }
}

//! Zooming to the moves that are selected in the review, and dimming the rest of the board. An attempt that is too long
//! to draw as a line is shown here too, as a tint on each cell that it walked.

use bevy::prelude::*;

use super::{ReviewState, selection::ReviewSelection};
use crate::{
    art::Palette,
    coach::ChoiceReason,
    draft::Area,
    game::{
        messages::{Phase, Screen},
        stage::board::{BoardView, CellTint, Pen},
    },
    maze::{Cell, Tile, Trail},
};

const DIM: [u8; 4] = CellTint::tint(Palette::CALM.ground, 150);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        frame_and_tint
            .run_if(in_state(Screen::Review))
            .run_if(resource_changed::<ReviewSelection>)
            .in_set(Phase::Describe),
    );
}

fn frame_and_tint(
    review: Res<ReviewState>,
    selection: Res<ReviewSelection>,
    mut cell_tint: ResMut<CellTint>,
    mut view: ResMut<BoardView>,
) {
    let terrain = review.request.level.maze.terrain();
    let shown = selection.shown();
    let walked = review.trail.part(shown.map_or(0..review.trail.len(), |stretch| stretch.moves.clone()));
    let mut tints =
        terrain.map(|tile| if shown.is_none() || tile == Tile::Wall { CellTint::CLEAR } else { DIM });
    view.reset();
    if let Some(stretch) = shown {
        let marked = stretch.explanation.iter().flat_map(|explanation| cells_of(&explanation.reason));
        let mut frame = Area::between(walked.start.cell, walked.start.cell);
        for cell in walked.cells().chain(stretch.better.iter().flat_map(Trail::cells)).chain(marked) {
            tints.set(cell, CellTint::CLEAR);
            frame = frame.including(cell);
        }
        view.frame(frame);
    }
    if walked.len() > Pen::MOST_MOVES {
        let mut visits = terrain.map(|_| 0_u32);
        for cell in walked.cells() {
            visits.set(cell, visits.get(cell).unwrap_or(0) + 1);
        }
        for (cell, times) in visits.iter().filter(|&(_, times)| times > 0) {
            tints.set(cell, CellTint::tint(Palette::OWN, (30 + 9 * times.ilog2()).min(130) as u8));
        }
    }
    cell_tint.0 = (shown.is_some() || walked.len() > Pen::MOST_MOVES).then_some(tints);
}

fn cells_of(reason: &ChoiceReason) -> Vec<Cell> {
    match reason {
        ChoiceReason::Lock { key_cell, lock_cell, .. } => vec![*key_cell, *lock_cell],
        ChoiceReason::Corridor { cells, .. } | ChoiceReason::Fatal { culprits: cells, .. } => cells.clone(),
        ChoiceReason::Distances { .. } | ChoiceReason::Totals { .. } => Vec::new(),
    }
}

//! Arranges pieces in given walls until a [`Promise`] is kept. A piece is any tile but wall and floor, and is idle if
//! it does nothing for the level. There are three steps:
//!
//! 1. Search: place the first pieces at random, and let the search move one at a time.
//! 2. Prune: take away the idle pieces.
//! 3. Add: place the pruned locks again, and then the later pieces, each where it is not idle and scores no worse. That
//!    can make an earlier piece idle, so the level is pruned once more.
//!
//! A solve takes far longer with many keys. So step 1, which tries the most candidates, has only a few keys.

use super::{
    floor_plan::FloorPlan,
    pieces::{PieceList, varied},
    promise::Promise,
    rng::SeededRng,
    search::{Candidate, Schedule, anneal},
};
use crate::{
    level::{LevelDetails, RawLevel},
    maze::{Cell, Grid, Tile},
    solver::BudgetExceeded,
};

/// How many cells are tried at most for a piece that step 3 adds.
const CELLS_TRIED: usize = 30;
/// In this many first tries, the piece has to change par. After that, it is enough that the piece is not idle.
const PICKY_TRIES: usize = 10;

/// A level that keeps its promise.
pub struct Arrangement {
    pub level: Candidate,
    /// The cells of the idle pieces that pruning had to leave, because the promise needs them.
    pub idle: Vec<Cell>,
}

pub struct Arranger<'a> {
    pub plan: &'a FloorPlan,
    pub promise: &'a Promise<'a>,
    /// Step 1 gives up when this many moves for each piece, all in a row, have not improved the score.
    pub patience: usize,
}

impl Arranger<'_> {
    /// `None` if this run found no level that keeps the promise.
    pub fn run(
        &self,
        pieces: &PieceList,
        rng: &mut SeededRng,
    ) -> Result<Option<Arrangement>, BudgetExceeded> {
        let mut level = self.search(&pieces.first, rng)?;
        if !level.evaluation.is_acceptable {
            return Ok(None);
        }
        let first_warnings = warnings(&level.tiles);
        let before = level.tiles.clone();
        let mut idle = self.prune(&mut level)?;
        let pruned = level.tiles.clone();
        let pruned_locks = pruned
            .find(Tile::Floor)
            .map(|cell| before.tile(cell))
            .filter(|tile| matches!(tile, Tile::Lock(_)));
        for piece in pruned_locks.chain(pieces.later.iter().copied()) {
            match self.add(&level, piece, rng)? {
                Some(fuller) => level = fuller,
                // The number of keys was asked for, but a level can do with fewer locks.
                None if matches!(piece, Tile::Key(_)) => return Ok(None),
                None => {}
            }
        }
        if level.tiles != pruned {
            idle = self.prune(&mut level)?;
        }
        // Pruning can leave a gate with no switch, or a toll with no coin. Either adds a warning, and fails the run.
        Ok((warnings(&level.tiles) <= first_warnings).then_some(Arrangement { level, idle }))
    }

    fn search(&self, pieces: &[Tile], rng: &mut SeededRng) -> Result<Candidate, BudgetExceeded> {
        let mut first = self.plan.bare.clone();
        for &piece in pieces {
            self.place(&mut first, piece, rng);
        }
        let move_a_piece = |tiles: &mut Grid, rng: &mut SeededRng| {
            let cell = rng.pick(&self.plan.placed_cells(tiles));
            let piece = tiles.tile(cell);
            tiles.set(cell, Tile::Floor);
            self.place(tiles, piece, rng);
        };
        let schedule = Schedule { patience: self.patience * pieces.len(), ..Schedule::default() };
        anneal(first, move_a_piece, self.promise, schedule, rng)
    }

    /// The level with one more piece, or `None` if no cell was found for the piece.
    fn add(
        &self,
        level: &Candidate,
        piece: Tile,
        rng: &mut SeededRng,
    ) -> Result<Option<Candidate>, BudgetExceeded> {
        for tried in 0..CELLS_TRIED {
            let mut tiles = level.tiles.clone();
            let cell = self.place(&mut tiles, piece, rng);
            let fuller = Candidate::new(tiles, self.promise, level.evaluation.shortfall)?;
            if fuller.evaluation.shortfall > level.evaluation.shortfall {
                continue;
            }
            if fuller.evaluation.par != level.evaluation.par
                || (tried >= PICKY_TRIES && self.promise.idle_pieces(&fuller.tiles, &[cell])?.is_empty())
            {
                return Ok(Some(fuller));
            }
        }
        Ok(None)
    }

    /// Takes away the idle pieces that the promise can do without, and returns the cells of the others.
    fn prune(&self, level: &mut Candidate) -> Result<Vec<Cell>, BudgetExceeded> {
        loop {
            let placed = self.plan.placed_cells(&level.tiles);
            let idle = self.promise.idle_pieces(&level.tiles, &placed)?;
            for piece in &idle {
                let mut tiles = level.tiles.clone();
                piece.iter().for_each(|&cell| tiles.set(cell, Tile::Floor));
                let fewer = Candidate::new(tiles, self.promise, level.evaluation.shortfall)?;
                // Par changes if the piece has stopped being idle, since another piece was taken away.
                if fewer.evaluation.par == level.evaluation.par
                    && fewer.evaluation.shortfall <= level.evaluation.shortfall
                {
                    *level = fewer;
                }
            }
            if self.plan.placed_cells(&level.tiles) == placed {
                return Ok(idle.concat());
            }
        }
    }

    /// Puts a piece of this sort on a random cell, and returns the cell.
    fn place(&self, tiles: &mut Grid, piece: Tile, rng: &mut SeededRng) -> Cell {
        let piece = varied(piece, tiles, rng);
        let cell = self.plan.cell_for(piece, tiles, rng);
        tiles.set(cell, piece);
        cell
    }
}

fn warnings(tiles: &Grid) -> usize {
    RawLevel { details: LevelDetails::default(), tiles: tiles.clone() }.warnings().len()
}

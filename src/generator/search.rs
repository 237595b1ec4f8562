//! The generator's search, which arranges pieces in given walls until a [`Score`] is met. A piece is any tile but wall
//! and floor, and is idle if it does nothing for the level. The search has three steps:
//!
//! 1. Arrange: place the first pieces at random, and move one at a time, keeping each move that scores no worse.
//! 2. Prune: take away the idle pieces.
//! 3. Add: place the pruned locks again, and then the later pieces, each where it is not idle and scores no worse. That
//!    can make an earlier piece idle, so the level is pruned once more.
//!
//! A solve takes far longer with many keys. So step 1, which tries the most candidates, has only a few keys.

use super::{
    floor_plan::FloorPlan,
    pieces::{PieceList, varied},
    rng::SeededRng,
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

/// What the search is looking for.
pub trait Score {
    /// Scores `tiles`. May stop counting once the shortfall is past `to_beat`, which saves many solves.
    fn evaluate(&self, tiles: &Grid, to_beat: Shortfall) -> Result<Evaluation, BudgetExceeded>;

    /// The cells, among `cells`, whose pieces do nothing for the level. `tiles` must be a level that can be won.
    fn idle_cells(&self, tiles: &Grid, cells: &[Cell]) -> Result<Vec<Cell>, BudgetExceeded>;
}

/// How far a level is from meeting a score. Less is better, and `required` is compared first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shortfall {
    /// What is missing from the requirements. The search only returns a level when this is 0.
    pub required: usize,
    /// Flaws that a returned level may have.
    pub polish: usize,
}

impl Shortfall {
    pub const NONE: Self = Self { required: 0, polish: 0 };
    const WORST: Self = Evaluation::UNSOLVABLE.shortfall;
}

/// What a score makes of a level.
#[derive(Clone, Copy)]
pub struct Evaluation {
    pub shortfall: Shortfall,
    pub par: Option<usize>,
}

impl Evaluation {
    pub const UNSOLVABLE: Self = Self { shortfall: Shortfall { required: usize::MAX, polish: 0 }, par: None };
}

/// A candidate level: the walls with pieces placed in them, and its score.
#[derive(Clone)]
pub struct Arrangement {
    pub tiles: Grid,
    pub evaluation: Evaluation,
    /// The cells of the pieces that the search has placed.
    cells: Vec<Cell>,
    /// The cells of the idle pieces that pruning had to leave, because the score requires them.
    pub idle: Vec<Cell>,
}

impl Arrangement {
    /// Returns the piece that was in `cell`.
    fn remove(&mut self, cell: Cell) -> Tile {
        let piece = self.tiles.tile(cell);
        self.tiles.set(cell, Tile::Floor);
        self.cells.retain(|&other| other != cell);
        piece
    }

    fn warnings(&self) -> usize {
        RawLevel { details: LevelDetails::default(), tiles: self.tiles.clone() }.warnings().len()
    }
}

/// A search in one floor plan, against one score.
pub struct LocalSearch<'a> {
    pub plan: &'a FloorPlan,
    pub score: &'a dyn Score,
    /// Step 1 gives up when this many moves for each piece, all in a row, have not improved the score.
    pub patience: usize,
}

impl LocalSearch<'_> {
    /// A level with no required shortfall, or `None` if this run did not find such a level.
    pub fn run(
        &self,
        pieces: &PieceList,
        rng: &mut SeededRng,
    ) -> Result<Option<Arrangement>, BudgetExceeded> {
        let mut level = self.arrange(&pieces.first, rng)?;
        if level.evaluation.shortfall.required > 0 {
            return Ok(None);
        }
        let warnings = level.warnings();
        let pruned_locks = self.prune(&mut level)?.into_iter().filter(|piece| matches!(piece, Tile::Lock(_)));
        let count = level.cells.len();
        for piece in pruned_locks.chain(pieces.later.iter().copied()) {
            match self.add(&level, piece, rng)? {
                Some(fuller) => level = fuller,
                // The number of keys was asked for, but a level can do with fewer locks.
                None if matches!(piece, Tile::Key(_)) => return Ok(None),
                None => {}
            }
        }
        if level.cells.len() > count {
            self.prune(&mut level)?;
        }
        // Pruning can leave a gate with no switch, or a toll with no coin. Either adds a warning, and fails the run.
        Ok((level.warnings() <= warnings).then_some(level))
    }

    fn arrange(&self, pieces: &[Tile], rng: &mut SeededRng) -> Result<Arrangement, BudgetExceeded> {
        let tiles = self.plan.bare.clone();
        let mut level =
            Arrangement { tiles, evaluation: Evaluation::UNSOLVABLE, cells: Vec::new(), idle: Vec::new() };
        for &piece in pieces {
            self.place(&mut level, piece, rng);
        }
        level.evaluation = self.score.evaluate(&level.tiles, Shortfall::WORST)?;
        let mut fruitless = 0;
        while level.evaluation.shortfall != Shortfall::NONE && fruitless < self.patience * pieces.len() {
            let mut moved = level.clone();
            let piece = moved.remove(rng.pick(&level.cells));
            self.place(&mut moved, piece, rng);
            moved.evaluation = self.score.evaluate(&moved.tiles, level.evaluation.shortfall)?;
            fruitless =
                if moved.evaluation.shortfall < level.evaluation.shortfall { 0 } else { fruitless + 1 };
            if moved.evaluation.shortfall <= level.evaluation.shortfall {
                level = moved;
            }
        }
        Ok(level)
    }

    /// The level with one more piece, or `None` if no cell was found for the piece.
    fn add(
        &self,
        level: &Arrangement,
        piece: Tile,
        rng: &mut SeededRng,
    ) -> Result<Option<Arrangement>, BudgetExceeded> {
        for tried in 0..CELLS_TRIED {
            let mut fuller = level.clone();
            let cell = self.place(&mut fuller, piece, rng);
            fuller.evaluation = self.score.evaluate(&fuller.tiles, level.evaluation.shortfall)?;
            if fuller.evaluation.shortfall > level.evaluation.shortfall {
                continue;
            }
            if fuller.evaluation.par != level.evaluation.par
                || (tried >= PICKY_TRIES && self.score.idle_cells(&fuller.tiles, &[cell])?.is_empty())
            {
                return Ok(Some(fuller));
            }
        }
        Ok(None)
    }

    /// Takes away the idle pieces that the score can do without, and returns them.
    fn prune(&self, level: &mut Arrangement) -> Result<Vec<Tile>, BudgetExceeded> {
        let mut pruned = Vec::new();
        loop {
            let count = level.cells.len();
            level.idle = self.score.idle_cells(&level.tiles, &level.cells)?;
            for cell in level.idle.clone() {
                let mut fewer = level.clone();
                let piece = fewer.remove(cell);
                fewer.evaluation = self.score.evaluate(&fewer.tiles, Shortfall::WORST)?;
                // Par changes if the piece has stopped being idle, since another piece was taken away.
                if fewer.evaluation.par == level.evaluation.par && fewer.evaluation.shortfall.required == 0 {
                    *level = fewer;
                    pruned.push(piece);
                }
            }
            if level.cells.len() == count {
                return Ok(pruned);
            }
        }
    }

    /// Puts a piece of this sort on a random cell, and returns the cell.
    fn place(&self, level: &mut Arrangement, piece: Tile, rng: &mut SeededRng) -> Cell {
        let piece = varied(piece, &level.tiles, rng);
        let cell = self.plan.cell_for(piece, &level.tiles, rng);
        level.tiles.set(cell, piece);
        level.cells.push(cell);
        cell
    }
}

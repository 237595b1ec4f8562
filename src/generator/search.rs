//! The generator's one search, simulated annealing: change a level a little, and keep the change unless the level's
//! [`Score`] gets worse. At first a slightly worse level is kept too, which lets the search leave a dead end.

use super::rng::SeededRng;
use crate::{maze::Grid, solver::BudgetExceeded};

/// What the search is looking for.
pub trait Score {
    /// May stop counting once the shortfall is over `to_beat`, which saves many solves.
    fn evaluate(&self, tiles: &Grid, to_beat: usize) -> Result<Evaluation, BudgetExceeded>;
}

/// What a score makes of a level.
#[derive(Clone, Copy)]
pub struct Evaluation {
    /// The sum of the level's flaws, each with its weight.
    pub shortfall: usize,
    /// Whether the level has all that is required. Only such a level is given to a user.
    pub is_acceptable: bool,
    pub par: Option<usize>,
}

impl Evaluation {
    pub const FLAWLESS: Self = Self { shortfall: 0, is_acceptable: true, par: None };

    /// Counts a flaw that a finished level may have.
    pub fn add_flaw(&mut self, weight: usize) {
        self.shortfall += weight;
    }

    /// Counts a flaw that no finished level may have. A weight of 0 is no flaw.
    pub fn add_fault(&mut self, weight: usize) {
        self.shortfall += weight;
        self.is_acceptable &= weight == 0;
    }

    /// Sorts the best level first.
    pub fn rank(self) -> (bool, usize) {
        (!self.is_acceptable, self.shortfall)
    }
}

#[derive(Clone)]
pub struct Candidate {
    pub tiles: Grid,
    pub evaluation: Evaluation,
}

impl Candidate {
    pub fn new(tiles: Grid, score: &dyn Score, to_beat: usize) -> Result<Self, BudgetExceeded> {
        Ok(Self { evaluation: score.evaluate(&tiles, to_beat)?, tiles })
    }
}

/// How long a search goes on, and how much worse a level it keeps.
#[derive(Clone, Copy, Default)]
pub struct Schedule {
    /// The most by which the first change may raise the shortfall.
    pub tolerance: usize,
    /// Over this many changes, the tolerance falls to 0.
    pub cooling: usize,
    /// After that, the search ends when this many changes in a row have not lowered the shortfall.
    pub patience: usize,
}

/// The best level that is met while `change` is applied to `first` again and again.
pub fn anneal(
    first: Grid,
    change: impl Fn(&mut Grid, &mut SeededRng),
    score: &dyn Score,
    schedule: Schedule,
    rng: &mut SeededRng,
) -> Result<Candidate, BudgetExceeded> {
    let mut current = Candidate::new(first, score, usize::MAX)?;
    let mut best = current.clone();
    let (mut cooling_left, mut fruitless) = (schedule.cooling, 0);
    while best.evaluation.shortfall > 0 && fruitless < schedule.patience {
        let mut to_beat = current.evaluation.shortfall;
        if cooling_left > 0 {
            to_beat += rng.below(1 + schedule.tolerance * cooling_left / schedule.cooling);
            cooling_left -= 1;
        } else {
            fruitless += 1;
        }
        let mut tiles = current.tiles.clone();
        change(&mut tiles, rng);
        let changed = Candidate::new(tiles, score, to_beat)?;
        if changed.evaluation.shortfall < current.evaluation.shortfall {
            fruitless = 0;
        }
        if changed.evaluation.shortfall <= to_beat {
            current = changed;
            if current.evaluation.rank() <= best.evaluation.rank() {
                best.clone_from(&current);
            }
        }
    }
    Ok(best)
}

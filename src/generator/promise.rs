//! How far a furnished level is from what its difficulty promises.

use super::Difficulty;
use crate::{
    coach::{LockRole, TileRoles, Trap, trap},
    maze::{Goal, Grid, Kinds, Maze},
    solver::{self, Budget, BudgetExceeded},
};

/// Less is nearer. Whether it can be won counts first, and then the promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shortfall {
    unsolvable: bool,
    promise: usize,
    /// Idle locks, and a route too short for the board. A level may be delivered with some.
    polish: usize,
}

impl Shortfall {
    pub const NONE: Self = Self { unsolvable: false, promise: 0, polish: 0 };
    pub const WORST: Self = Self { unsolvable: true, promise: 0, polish: 0 };

    pub fn keeps_promise(self) -> bool {
        !self.unsolvable && self.promise == 0
    }
}

pub struct Promise {
    pub difficulty: Difficulty,
    /// Each has to matter.
    pub kinds: Kinds,
    pub goal: Option<Goal>,
}

impl Promise {
    /// Stops counting once it is past `to_beat`, which saves most of the solves.
    pub fn shortfall(
        &self,
        tiles: &Grid,
        to_beat: Shortfall,
        budget: &Budget,
    ) -> Result<Shortfall, BudgetExceeded> {
        budget.check(0)?;
        let Ok(maze) = Maze::from_tiles(tiles, self.goal) else { return Ok(Shortfall::WORST) };
        let Some(par) = solver::par(&maze, budget)? else { return Ok(Shortfall::WORST) };
        let trap = trap(&maze, par, budget)?;
        let promise = match (self.difficulty, trap) {
            (Difficulty::Easy, Trap::Moves(trap)) => trap,
            (Difficulty::Easy, Trap::Stuck) => par,
            (Difficulty::Medium | Difficulty::Hard, Trap::Stuck) => 0,
            (Difficulty::Medium, Trap::Moves(trap)) => 2_usize.saturating_sub(trap),
            (Difficulty::Hard, Trap::Moves(trap)) if self.kinds.is_empty() => {
                par.div_ceil(10).max(4).saturating_sub(trap)
            }
            (Difficulty::Hard, Trap::Moves(trap)) => par.div_ceil(4).max(6).saturating_sub(trap),
        };
        let polish = (tiles.width() + tiles.height()).saturating_sub(par).div_ceil(2);
        let mut shortfall = Shortfall { unsolvable: false, promise, polish };
        if shortfall > to_beat {
            return Ok(shortfall);
        }

        let roles = TileRoles::new(&maze, par, budget)?;
        let kinds = roles.of_kinds(budget)?;
        shortfall.promise += 4 * self.kinds.iter().filter(|&kind| !kinds.contains(&(kind, true))).count();
        if shortfall > to_beat {
            return Ok(shortfall);
        }
        let locks = roles.of_locks(budget)?;
        shortfall.polish += 3 * locks.iter().filter(|&&(_, role)| role == LockRole::Idle).count();
        let has_to_bind = self.difficulty == Difficulty::Hard && self.kinds.is_empty();
        shortfall.promise +=
            3 * usize::from(has_to_bind && locks.iter().all(|&(_, role)| role != LockRole::Binds));
        Ok(shortfall)
    }
}

//! The score that the search works against: how far a level is from what its difficulty promises. A level's trap is the
//! moves that are lost by always going to the nearest key, coin, toll or win.

use super::{
    Difficulty,
    search::{Evaluation, Score, Shortfall},
};
use crate::{
    coach::{LockRole, TileRoles, Trap, trap},
    maze::{Cell, Goal, Grid, Key, Kinds, Maze, Tile},
    solver::{self, Budget, BudgetExceeded},
};

/// What a kind of tile adds to the shortfall, in moves of trap, if it could all be floor with no change in par.
const IDLE_KIND: usize = 4;
/// What is added to the shortfall of a hard level of only keys and locks, if no lock binds (makes par higher).
const NO_BINDING_LOCK: usize = 3;

/// What a level has to be like. `docs/designing.md` lists the promises.
pub struct Promise<'a> {
    pub difficulty: Difficulty,
    /// The kinds of tile that each have to affect par.
    pub kinds: Kinds,
    pub goal: Option<Goal>,
    pub budget: &'a Budget,
}

impl Score for Promise<'_> {
    fn evaluate(&self, tiles: &Grid, to_beat: Shortfall) -> Result<Evaluation, BudgetExceeded> {
        let Some((maze, par)) = self.solve(tiles)? else { return Ok(Evaluation::UNSOLVABLE) };
        // A route should cross the board, and not stay in a corner.
        let across = tiles.width() + tiles.height();
        let least_par = if self.kinds.is_empty() { across * 3 / 4 } else { across };
        let mut shortfall = Shortfall {
            required: self.trap_shortfall(trap(&maze, par, self.budget)?, par),
            polish: least_par.saturating_sub(par).div_ceil(2),
        };
        if shortfall <= to_beat {
            shortfall.required += self.pieces_shortfall(&maze, par)?;
        }
        Ok(Evaluation { shortfall, par: Some(par) })
    }

    /// A lock is idle if neither floor nor a wall in its place changes par, and a tile with a kind if floor doesn't.
    fn idle_cells(&self, tiles: &Grid, cells: &[Cell]) -> Result<Vec<Cell>, BudgetExceeded> {
        let (maze, par) = self.solve(tiles)?.expect("the level can be won");
        let roles = TileRoles::new(&maze, par, self.budget)?;
        let has_tiles = cells.iter().any(|&cell| tiles.tile(cell).kind().is_some());
        let idle_tiles = if has_tiles { roles.idle_tiles(self.budget)? } else { Vec::new() };
        let mut idle = Vec::new();
        for &cell in cells {
            let is_idle = match tiles.tile(cell) {
                Tile::Lock(key) => {
                    !is_only_way(&maze, key) && roles.of_lock(key, self.budget)? == LockRole::Idle
                }
                _ => idle_tiles.contains(&cell),
            };
            idle.extend(is_idle.then_some(cell));
        }
        Ok(idle)
    }
}

impl Promise<'_> {
    /// The maze and its par, or `None` unless `tiles` are a level that can be won.
    fn solve(&self, tiles: &Grid) -> Result<Option<(Maze, usize)>, BudgetExceeded> {
        self.budget.check(0)?;
        let Ok(maze) = Maze::from_tiles(tiles, self.goal) else { return Ok(None) };
        Ok(solver::par(&maze, self.budget)?.map(|par| (maze, par)))
    }

    /// By how many moves the trap is too small, or for an easy level too large.
    fn trap_shortfall(&self, trap: Trap, par: usize) -> usize {
        let least = match self.difficulty {
            Difficulty::Easy => return trap.moves().unwrap_or(par),
            Difficulty::Medium => 2,
            Difficulty::Hard if self.kinds.is_empty() => par.div_ceil(10).max(4),
            Difficulty::Hard => par.div_ceil(4).max(6),
        };
        trap.moves().map_or(0, |moves| least.saturating_sub(moves))
    }

    /// What the level lacks beside its trap: kinds that matter, or a lock that binds.
    fn pieces_shortfall(&self, maze: &Maze, par: usize) -> Result<usize, BudgetExceeded> {
        if !self.kinds.is_empty() {
            let kinds = TileRoles::new(maze, par, self.budget)?.of_kinds(self.budget)?;
            return Ok(IDLE_KIND * self.kinds.iter().filter(|&kind| !kinds.contains(&(kind, true))).count());
        }
        if self.difficulty != Difficulty::Hard {
            return Ok(0);
        }
        for key in maze.locks().iter() {
            let opened = maze.replacing(Tile::Lock(key), Tile::Floor);
            if solver::par(&opened, self.budget)?.is_some_and(|moves| moves < par) {
                return Ok(0);
            }
        }
        Ok(NO_BINDING_LOCK)
    }
}

/// Whether a classic level can't be won without passing this lock, which is then not idle. This takes one flood fill,
/// where finding the lock's role takes two solves.
fn is_only_way(maze: &Maze, key: Key) -> bool {
    maze.is_classic() && solver::why_unsolvable(&maze.replacing(Tile::Lock(key), Tile::Wall)).is_some()
}

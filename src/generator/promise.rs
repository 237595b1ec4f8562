//! The score that the search works against: how far a level is from what its difficulty promises. A level's trap is the
//! moves that are lost by always going to the nearest key, coin, toll or win.

use super::{
    Difficulty,
    search::{Evaluation, Score},
};
use crate::{
    coach::{LockRole, TileRoles, Twist, trap, twists_in},
    maze::{Cell, Goal, Grid, Key, Kinds, Maze, Tile},
    solver::{self, Budget, BudgetExceeded},
};

/// The weight of one move that the trap lacks. It is more than all the flaws that a finished level may have.
const TRAP_MOVE: usize = 100;
/// The weight of a kind of tile that could all be floor with no change in par.
const IDLE_KIND: usize = 4 * TRAP_MOVE;
/// The weight, for a hard level of only keys and locks, of having no lock that binds (makes par higher).
const NO_BINDING_LOCK: usize = 3 * TRAP_MOVE;
const LOST_TWIST: usize = 10 * TRAP_MOVE;
const NO_TWIST: usize = 10;
const NO_WIN: usize = usize::MAX / 2;

/// What a level has to be like. `docs/designing.md` lists the promises.
pub struct Promise<'a> {
    pub difficulty: Difficulty,
    /// The kinds of tile that each have to affect par.
    pub kinds: Kinds,
    pub goal: Option<Goal>,
    /// The twists that the level has to keep. If the list is empty, any twist makes the level better. `None` ignores
    /// twists, which is quicker.
    pub twists: Option<&'a [Twist]>,
    pub budget: &'a Budget,
}

impl Score for Promise<'_> {
    fn evaluate(&self, tiles: &Grid, to_beat: usize) -> Result<Evaluation, BudgetExceeded> {
        let mut evaluation = Evaluation::FLAWLESS;
        let Some((maze, par)) = self.solve(tiles)? else {
            evaluation.add_fault(NO_WIN);
            return Ok(evaluation);
        };
        evaluation.par = Some(par);
        // A route should cross the board, and not stay in a corner.
        let across = tiles.width() + tiles.height();
        let least_par = if self.kinds.is_empty() { across * 3 / 4 } else { across };
        evaluation.add_flaw(least_par.saturating_sub(par).div_ceil(2).min(TRAP_MOVE - NO_TWIST - 1));
        let trap = trap(&maze, par, self.budget)?;
        evaluation.add_fault(TRAP_MOVE * self.difficulty.trap_shortfall(trap, par, self.kinds));
        if evaluation.shortfall <= to_beat {
            evaluation.add_fault(self.pieces_shortfall(&maze, par)?);
        }
        if let Some(kept) = self.twists.filter(|_| evaluation.shortfall <= to_beat) {
            let found = twists_in(tiles, self.goal, self.budget)?;
            evaluation.add_fault(LOST_TWIST * kept.iter().filter(|twist| !twist.is_among(&found)).count());
            evaluation.add_flaw(if found.is_empty() { NO_TWIST } else { 0 });
        }
        Ok(evaluation)
    }
}

impl Promise<'_> {
    /// The idle pieces that lie wholly on `cells`. A lock is idle if neither floor nor a wall in its place changes par,
    /// and a piece with a kind if floor doesn't. `tiles` must be a level that can be won.
    pub fn idle_pieces(&self, tiles: &Grid, cells: &[Cell]) -> Result<Vec<Vec<Cell>>, BudgetExceeded> {
        let (maze, par) = self.solve(tiles)?.expect("the level can be won");
        let roles = TileRoles::new(&maze, par, self.budget)?;
        let mut idle = Vec::new();
        for piece in tiles.pieces().filter(|piece| piece.iter().all(|cell| cells.contains(cell))) {
            let is_idle = match tiles.tile(piece[0]) {
                Tile::Lock(key) => {
                    !is_only_way(&maze, key) && roles.of_lock(key, self.budget)? == LockRole::Idle
                }
                tile => tile.kind().is_some() && roles.par_without(&piece, self.budget)? == Some(par),
            };
            idle.extend(is_idle.then_some(piece));
        }
        Ok(idle)
    }

    /// The maze and its par, or `None` unless `tiles` are a level that can be won.
    fn solve(&self, tiles: &Grid) -> Result<Option<(Maze, usize)>, BudgetExceeded> {
        self.budget.check(0)?;
        let Ok(maze) = Maze::from_tiles(tiles, self.goal) else { return Ok(None) };
        Ok(solver::par(&maze, self.budget)?.map(|par| (maze, par)))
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

//! What the parts of a level do for its par, found by solving it without them.

use serde::{Deserialize, Serialize};

use crate::{
    maze::{Cell, Key, Kind, Maze, Tile},
    solver::{self, Budget, BudgetExceeded, RepeatedSolver},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockRole {
    /// As floor, it would lower par.
    Binds,
    /// As floor it would leave par as it is, and as wall it would not.
    Used,
    /// As floor, it would raise par or leave no route. While it is shut, it stops a slide.
    NeededShut,
    /// Par would stay as it is, both with floor and with walls in its place.
    Idle,
}

pub struct LockRoles<'m> {
    maze: &'m Maze,
    par: usize,
    /// `None` for a classic maze, whose own engines are faster.
    trials: Option<RepeatedSolver<'m>>,
}

impl<'m> LockRoles<'m> {
    pub fn new(maze: &'m Maze, par: usize, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let trials = (!maze.is_classic()).then(|| RepeatedSolver::new(maze, maze.start(), budget));
        Ok(Self { maze, par, trials: trials.transpose()? })
    }

    pub fn of_lock(&self, key: Key, budget: &Budget) -> Result<LockRole, BudgetExceeded> {
        let lock = Tile::Lock(key);
        let par_as = |new: Tile| match &self.trials {
            Some(trials) => trials.moves(|_, tile| if tile == lock { new } else { tile }, self.par, budget),
            None => solver::par(&self.maze.replacing(lock, new), budget),
        };
        Ok(match par_as(Tile::Floor)? {
            Some(moves) if moves < self.par => LockRole::Binds,
            as_floor if as_floor != Some(self.par) => LockRole::NeededShut,
            _ if par_as(Tile::Wall)? != Some(self.par) => LockRole::Used,
            _ => LockRole::Idle,
        })
    }

    /// Whether par would be the same without this key, its locks and its shutters.
    pub fn is_taken_in_passing(&self, key: Key, budget: &Budget) -> Result<bool, BudgetExceeded> {
        let parts = [Tile::Key(key), Tile::Lock(key), Tile::Shutter(key)];
        let without =
            parts.into_iter().fold(self.maze.clone(), |maze, part| maze.replacing(part, Tile::Floor));
        Ok(solver::par(&without, budget)? == Some(self.par))
    }

    pub fn of_locks(&self, budget: &Budget) -> Result<Vec<(Key, LockRole)>, BudgetExceeded> {
        self.maze.locks().iter().map(|key| Ok((key, self.of_lock(key, budget)?))).collect()
    }

    /// Each kind in the maze, and whether par changes when all its tiles become floor.
    pub fn of_kinds(&self, budget: &Budget) -> Result<Vec<(Kind, bool)>, BudgetExceeded> {
        let matters = |kind: Kind| self.changes_par(|_, tile| tile.kind() == Some(kind), budget);
        self.maze.kinds().iter().map(|&kind| Ok((kind, matters(kind)?))).collect()
    }

    /// The tiles of the five kinds that could each, on its own, become floor with par staying as it is.
    pub fn idle_tiles(&self, budget: &Budget) -> Result<Vec<Cell>, BudgetExceeded> {
        let mut idle = Vec::new();
        for (own, _) in self.maze.terrain().iter().filter(|(_, tile)| tile.kind().is_some()) {
            if !self.changes_par(|cell, _| cell == own, budget)? {
                idle.push(own);
            }
        }
        Ok(idle)
    }

    /// `is_floor` picks among the tiles of the five kinds.
    fn changes_par(
        &self,
        is_floor: impl Fn(Cell, Tile) -> bool,
        budget: &Budget,
    ) -> Result<bool, BudgetExceeded> {
        let Some(trials) = &self.trials else { return Ok(false) };
        budget.check(0)?;
        let change = |cell: Cell, tile: Tile| if is_floor(cell, tile) { Tile::Floor } else { tile };
        Ok(trials.moves(change, self.par, budget)? != Some(self.par))
    }
}

//! Finds what a level's tiles do for its par, by solving the level without them.

use serde::{Deserialize, Serialize};

use crate::{
    maze::{Cell, Key, Kind, Maze, Tile},
    solver::{self, Budget, BudgetExceeded, RepeatedSolver},
};

/// What the locks of one letter do for par.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockRole {
    /// Floor in their place would lower par.
    Binds,
    /// Floor in their place would leave par as it is, but walls would change it.
    Used,
    /// Floor in their place would raise par or leave no route, because a shut lock stops a slide.
    NeededShut,
    /// Neither floor nor walls in their place would change par.
    Idle,
}

/// Solves variants of one maze, and compares each with the maze's par.
pub struct TileRoles<'m> {
    maze: &'m Maze,
    par: usize,
    /// `None` for a classic maze (only walls, floor, keys and locks), which the solver has faster searches for.
    variants: Option<RepeatedSolver<'m>>,
}

impl<'m> TileRoles<'m> {
    pub fn new(maze: &'m Maze, par: usize, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let variants = (!maze.is_classic()).then(|| RepeatedSolver::new(maze, maze.start(), budget));
        Ok(Self { maze, par, variants: variants.transpose()? })
    }

    pub fn of_lock(&self, key: Key, budget: &Budget) -> Result<LockRole, BudgetExceeded> {
        let lock = Tile::Lock(key);
        let par_as = |new: Tile| match &self.variants {
            Some(variants) => {
                variants.moves(|_, tile| if tile == lock { new } else { tile }, self.par, budget)
            }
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

    /// Each [`Kind`] of tile in the maze, such as ice or arrows, and whether par changes when its tiles become floor.
    pub fn of_kinds(&self, budget: &Budget) -> Result<Vec<(Kind, bool)>, BudgetExceeded> {
        let par_without = |kind: Kind| self.par_with_floor(|_, tile| tile.kind() == Some(kind), budget);
        self.maze.kinds().iter().map(|&kind| Ok((kind, par_without(kind)? != Some(self.par)))).collect()
    }

    /// The cells of each piece that has a [`Kind`] and could, on its own, become floor with no change in par.
    pub fn idle_pieces(&self, budget: &Budget) -> Result<Vec<Vec<Cell>>, BudgetExceeded> {
        let terrain = self.maze.terrain();
        let mut idle = Vec::new();
        for piece in terrain.pieces().filter(|piece| terrain.tile(piece[0]).kind().is_some()) {
            if self.par_without(&piece, budget)? == Some(self.par) {
                idle.push(piece);
            }
        }
        Ok(idle)
    }

    /// The par with floor for the sorted cells of `piece`, unless it is higher than the maze's. The maze must not be
    /// classic, and the piece not a key.
    pub fn par_without(&self, piece: &[Cell], budget: &Budget) -> Result<Option<usize>, BudgetExceeded> {
        self.par_with_floor(|cell, _| piece.binary_search(&cell).is_ok(), budget)
    }

    fn par_with_floor(
        &self,
        is_floor: impl Fn(Cell, Tile) -> bool,
        budget: &Budget,
    ) -> Result<Option<usize>, BudgetExceeded> {
        let variants = self.variants.as_ref().expect("the maze is not classic");
        budget.check(0)?;
        variants.moves(|cell, tile| if is_floor(cell, tile) { Tile::Floor } else { tile }, self.par, budget)
    }
}

//! What the parts of a level do for its par, found by solving it without them.

use serde::{Deserialize, Serialize};

use crate::{
    maze::{Cell, Key, Kind, Maze, Tile},
    solver::{self, Budget, Outcome, Spent, moves_with_floor},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockRole {
    /// As floor, it would lower par.
    Binds,
    /// It does not bind, but as wall it would raise par or leave no route.
    Used,
    Idle,
}

pub fn lock_role(maze: &Maze, par: usize, key: Key, budget: &Budget) -> Result<LockRole, Spent> {
    let par_as = |tile: Tile| {
        let changed = maze.replacing(Tile::Lock(key), tile);
        if !changed.is_classic() {
            return moves_with_floor(&changed, maze.start(), |_, _| false, par, budget);
        }
        match solver::solve(&changed, budget) {
            Outcome::Undecided { .. } => Err(Spent),
            outcome => Ok(outcome.par()),
        }
    };
    Ok(if par_as(Tile::Floor)?.is_some_and(|moves| moves < par) {
        LockRole::Binds
    } else if par_as(Tile::Wall)?.is_none_or(|moves| moves > par) {
        LockRole::Used
    } else {
        LockRole::Idle
    })
}

/// Each kind in the maze, and whether par changes when all its tiles become floor.
pub fn kinds_that_matter(maze: &Maze, par: usize, budget: &Budget) -> Result<Vec<(Kind, bool)>, Spent> {
    let matters = |kind: Kind| changes_par(maze, par, |_, tile| tile.kind() == Some(kind), budget);
    maze.kinds().iter().map(|&kind| Ok((kind, matters(kind)?))).collect()
}

/// The tiles of the five kinds that could each, on its own, become floor with par staying as it is.
pub fn idle_tiles(maze: &Maze, par: usize, budget: &Budget) -> Result<Vec<Cell>, Spent> {
    let mut idle = Vec::new();
    for (own, _) in maze.terrain().iter().filter(|(_, tile)| tile.kind().is_some()) {
        if !changes_par(maze, par, |cell, _| cell == own, budget)? {
            idle.push(own);
        }
    }
    Ok(idle)
}

fn changes_par(
    maze: &Maze,
    par: usize,
    is_floor: impl Fn(Cell, Tile) -> bool,
    budget: &Budget,
) -> Result<bool, Spent> {
    Ok(moves_with_floor(maze, maze.start(), is_floor, par, budget)? != Some(par))
}

//! Which locks of a classic level are idle, with as few solves as possible.
//!
//! It agrees with [`TileRoles`](crate::coach::TileRoles), which solves twice for every lock. With many keys that is
//! nearly all of the generator's time, and one optimal route settles most of the questions.

use super::allowance::Allowance;
use crate::{
    maze::{Key, KeySet, Maze, Route, Tile, Trail},
    solver::{self, BudgetExceeded},
};

pub struct Locks<'m> {
    maze: &'m Maze,
    allowance: &'m Allowance,
    optimal: Trail,
    /// The letters whose locks the optimal route goes through.
    passed: KeySet,
}

impl<'m> Locks<'m> {
    pub fn new(maze: &'m Maze, optimal: &Route, allowance: &'m Allowance) -> Self {
        let optimal = maze.follow(maze.start(), optimal);
        let passed = optimal.steps.iter().filter_map(|step| match maze.terrain().tile(step.to.cell) {
            Tile::Lock(key) => Some(key),
            _ => None,
        });
        Self { maze, allowance, passed: passed.collect(), optimal }
    }

    /// Every letter, with those first that are most likely idle.
    pub fn suspects(&self) -> impl Iterator<Item = Key> {
        self.maze.locks().minus(self.passed).iter().chain(self.passed.iter())
    }

    pub fn is_idle(&self, key: Key) -> Result<bool, BudgetExceeded> {
        Ok(!self.shortens_a_leg(key) && !self.is_used(key)? && !self.changes_par(key, Tile::Floor)?)
    }

    pub fn any_binds(&self) -> Result<bool, BudgetExceeded> {
        if self.suspects().any(|key| self.shortens_a_leg(key)) {
            return Ok(true);
        }
        for key in self.suspects() {
            if self.changes_par(key, Tile::Floor)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Walling up a lock that the route avoids changes nothing.
    fn is_used(&self, key: Key) -> Result<bool, BudgetExceeded> {
        Ok(self.passed.has(key) && self.changes_par(key, Tile::Wall)?)
    }

    /// Whether the same order of keys is shorter without the lock, which proves that it binds.
    fn shortens_a_leg(&self, key: Key) -> bool {
        let opened = self.maze.replacing(Tile::Lock(key), Tile::Floor);
        let mut walks = solver::leg_search(&opened);
        let mut legs =
            self.optimal.legs().take_while(|leg| !self.optimal.state(leg.start).held.keys.has(key));
        legs.any(|leg| {
            let (from, to) = (self.optimal.state(leg.start), self.optimal.state(leg.end));
            walks.legs(from).iter().any(|other| other.to == to && other.moves < leg.len())
        })
    }

    fn changes_par(&self, key: Key, new: Tile) -> Result<bool, BudgetExceeded> {
        Ok(self.allowance.solve(&self.maze.replacing(Tile::Lock(key), new))?.par()
            != Some(self.optimal.len()))
    }
}

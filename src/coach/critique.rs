//! What the solver can say about a design. It is advice, never a warning.

use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    aim::DistancesToStop,
    difficulty::difficulty,
    orders::{KeyOrders, NearestFirst, count_orders, nearest_first},
    rivals::{RivalOrder, rivals},
    roles::{LockRole, LockRoles},
};
use crate::{
    maze::{Cell, Key, KeySet, Kind, Maze, Route, State, Tile, Trail},
    solver::{Budget, BudgetExceeded, DistanceCache, Distances, distances},
};

/// Each figure gets this long before it is left out. The four that share their distances share twice as long.
const PATIENCE: Duration = Duration::from_secs(1);

/// A figure is `None` when the level is too large for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Critique {
    pub par: usize,
    pub nearest_first: Option<NearestFirst>,
    pub nearest_order: Vec<Key>,
    pub orders: Option<KeyOrders>,
    /// Other orders than the optimal route's, cheapest first.
    pub rivals: Vec<RivalOrder>,
    pub locks: Option<Vec<(Key, LockRole)>>,
    /// Each of the five kinds that the level has, and whether it matters.
    pub kinds: Option<Vec<(Kind, bool)>>,
    /// Tiles of those kinds that change nothing.
    pub idle_tiles: Option<Vec<Cell>>,
    /// Keys on the optimal route that cost no detour: par would be the same without any one of them.
    pub in_passing: Option<KeySet>,
    /// Floor that no route within par + 2 uses, and that is no bait: neither nearest-first nor the best
    /// rival walks it.
    pub unused: Option<Vec<Cell>>,
    /// An estimate from 1 to 10.
    pub difficulty: Option<usize>,
}

impl Critique {
    pub fn new(maze: &Maze, optimal: &Route, charts: &DistanceCache, budget: &Budget) -> Self {
        let (par, patience) = (optimal.len(), || budget.at_most(PATIENCE));
        let nearest_first = nearest_first(maze, &patience()).ok();
        let roles = LockRoles::new(maze, par, &patience()).ok();
        let roles = roles.as_ref();
        let trail = maze.follow(maze.start(), optimal);
        let mut distances = distances(maze, charts, &budget.at_most(2 * PATIENCE)).ok();
        let difficulty = distances.as_deref_mut().and_then(|distances| difficulty(distances, &trail).ok());
        let orders = distances.as_deref_mut().and_then(|distances| count_orders(distances, par).ok());
        let rivals =
            orders.and_then(|orders| rivals(distances.as_deref_mut()?, &trail.key_order(), par, orders).ok());
        let baits = nearest_first.as_ref().zip(rivals.as_ref());
        let unused_floor = baits.and_then(|(nearest, rivals)| {
            unused(distances.as_deref_mut()?, par + 2, &nearest.route, rivals.first()).ok()
        });
        Self {
            par,
            rivals: rivals.unwrap_or_default(),
            difficulty,
            nearest_order: nearest_first
                .iter()
                .flat_map(|nearest| maze.follow(maze.start(), &nearest.route).key_order())
                .collect(),
            nearest_first,
            locks: roles.and_then(|roles| roles.of_locks(&patience()).ok()),
            kinds: roles.and_then(|roles| roles.of_kinds(&patience()).ok()),
            idle_tiles: roles.and_then(|roles| roles.idle_tiles(&patience()).ok()),
            orders,
            in_passing: roles.and_then(|roles| in_passing(roles, &trail, &patience()).ok()),
            unused: unused_floor,
        }
    }

    /// `None` also when nearest-first gets stuck.
    pub fn trap(&self) -> Option<usize> {
        self.nearest_first.as_ref()?.trap(self.par).moves()
    }

    /// The kinds that matter, or those that don't.
    pub fn kinds_that(&self, matter: bool) -> Option<Vec<Kind>> {
        Some(self.kinds.as_ref()?.iter().filter(|kind| kind.1 == matter).map(|kind| kind.0).collect())
    }

    pub fn locks_that(&self, role: LockRole) -> Option<KeySet> {
        Some(self.locks.as_ref()?.iter().filter(|lock| lock.1 == role).map(|lock| lock.0).collect())
    }
}

fn in_passing(roles: &LockRoles, trail: &Trail, budget: &Budget) -> Result<KeySet, BudgetExceeded> {
    trail.key_order().into_iter().try_fold(KeySet::NONE, |keys, key| {
        Ok(if roles.is_taken_in_passing(key, budget)? { keys.with(key) } else { keys })
    })
}

/// Every state on a way from `from` to the end that takes at most `allowed` moves.
fn within(
    distances: &mut dyn Distances,
    from: State,
    allowed: usize,
) -> Result<FxHashSet<State>, BudgetExceeded> {
    let maze = distances.maze();
    let (mut seen, mut layer) = (FxHashSet::from_iter([from]), vec![from]);
    for made in 1..=allowed {
        for state in std::mem::take(&mut layer) {
            for next in maze.steps(state).map(|step| step.to) {
                let fits = distances.moves_left(next)?.moves().is_some_and(|left| made + left <= allowed);
                if fits && seen.insert(next) {
                    layer.push(next);
                }
            }
        }
        distances.check_budget(seen.len() * 32)?;
    }
    Ok(seen)
}

/// A player who goes for the nearest stop may take any shortest way there, so all of those are bait.
fn unused(
    distances: &mut dyn Distances,
    allowed: usize,
    nearest: &Route,
    rival: Option<&RivalOrder>,
) -> Result<Vec<Cell>, BudgetExceeded> {
    let maze = distances.maze();
    let mut walked = within(distances, maze.start(), allowed)?;
    let nearest = maze.follow(maze.start(), nearest);
    for leg in nearest.legs() {
        let (from, to) = (nearest.state(leg.start), nearest.state(leg.end));
        let is_good = distances.moves_left(to)?.moves().is_some_and(|left| leg.end + left <= allowed);
        if !is_good {
            walked.extend(within(&mut DistancesToStop::new(distances, from, to)?, from, leg.len())?);
        }
    }
    if let Some(rival) = rival {
        walked.extend(maze.follow(maze.start(), &rival.route).states());
    }
    let mut unused = maze.terrain().map(|tile| tile == Tile::Floor);
    for state in walked {
        unused.set(state.cell, false);
    }
    Ok(unused.iter().filter(|&(cell, unused)| unused && !maze.is_exit(cell)).map(|(cell, _)| cell).collect())
}

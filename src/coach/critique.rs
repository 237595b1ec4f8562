//! Figures about a level's design, for its designer. They are advice, and never make a level invalid.

use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    difficulty::difficulty,
    key_orders::{KeyOrders, count_orders},
    nearest_first::{NearestFirst, nearest_first},
    queries::DistancesToStop,
    rivals::{RivalOrder, rivals},
    roles::{LockRole, TileRoles},
    twists::{Twist, twists},
};
use crate::{
    maze::{Cell, Key, KeySet, Kind, Maze, Route, State, Tile, Trail},
    solver::{Budget, BudgetExceeded, DistanceCache, Distances, distances},
};

/// A figure that takes longer is left out. `difficulty`, `orders`, `rivals` and `unused` together get twice as long.
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// The figures of one level. A figure is `None`, or an empty list, if the level is too large to work it out in time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Critique {
    pub par: usize,
    /// The pieces that work against their nature, in reading order.
    pub twists: Option<Vec<Twist>>,
    /// The order of the keys on the optimal route.
    pub order: Vec<Key>,
    /// The route of a player who always walks to the nearest stop (key, coin, toll or win).
    pub nearest_first: Option<NearestFirst>,
    pub orders: Option<KeyOrders>,
    /// Key orders other than the optimal route's, the shortest first.
    pub rivals: Vec<RivalOrder>,
    pub locks: Option<Vec<(Key, LockRole)>>,
    /// Each [`Kind`] of tile in the level, such as ice or arrows, and whether par changes without it.
    pub kinds: Option<Vec<(Kind, bool)>>,
    /// The pieces of those kinds that could each be floor with no change in par. A piece is a tile or a patch of ice.
    pub idle_pieces: Option<Vec<Vec<Cell>>>,
    /// Keys on the optimal route that cost no detour: par would be the same without any one of them.
    pub in_passing: Option<KeySet>,
    /// Floor that no win in at most par + 2 moves uses, and that neither nearest-first nor the first of `rivals` walks.
    pub unused: Option<Vec<Cell>>,
    /// An estimate from 1 to 10.
    pub difficulty: Option<usize>,
}

impl Critique {
    pub fn new(maze: &Maze, optimal: &Route, cache: &DistanceCache, budget: &Budget) -> Self {
        let par = optimal.len();
        let time_limit = || budget.at_most(TIME_LIMIT);
        let nearest_first = nearest_first(maze, &time_limit()).ok();
        let roles = TileRoles::new(maze, par, &time_limit()).ok();
        let roles = roles.as_ref();
        let trail = maze.follow(maze.start(), optimal);
        let twists = twists(maze, &trail, &time_limit()).ok();
        let mut distances = distances(maze, cache, &budget.at_most(2 * TIME_LIMIT)).ok();
        let difficulty = distances.as_deref_mut().and_then(|distances| difficulty(distances, &trail).ok());
        let orders = distances.as_deref_mut().and_then(|distances| count_orders(distances, par).ok());
        let rivals =
            orders.and_then(|orders| rivals(distances.as_deref_mut()?, &trail.key_order(), par, orders).ok());
        let unused = nearest_first.as_ref().zip(rivals.as_ref()).and_then(|(nearest, rivals)| {
            unused_floor(distances.as_deref_mut()?, par + 2, &nearest.route, rivals.first()).ok()
        });
        Self {
            par,
            twists,
            order: trail.key_order(),
            rivals: rivals.unwrap_or_default(),
            difficulty,
            nearest_first,
            locks: roles.and_then(|roles| roles.of_locks(&time_limit()).ok()),
            kinds: roles.and_then(|roles| roles.of_kinds(&time_limit()).ok()),
            idle_pieces: roles.and_then(|roles| roles.idle_pieces(&time_limit()).ok()),
            orders,
            in_passing: roles.and_then(|roles| in_passing(roles, &trail, &time_limit()).ok()),
            unused,
        }
    }

    /// The moves over par that nearest-first takes. `None` if it never wins, or if the figure was left out.
    pub fn trap(&self) -> Option<usize> {
        self.nearest_first.as_ref()?.trap(self.par).moves()
    }

    /// The kinds of tile that change par if `matter` is true, and otherwise the kinds that don't.
    pub fn kinds_that(&self, matter: bool) -> Option<Vec<Kind>> {
        Some(self.kinds.as_ref()?.iter().filter(|kind| kind.1 == matter).map(|kind| kind.0).collect())
    }

    pub fn locks_that(&self, role: LockRole) -> Option<KeySet> {
        Some(self.locks.as_ref()?.iter().filter(|lock| lock.1 == role).map(|lock| lock.0).collect())
    }
}

fn in_passing(roles: &TileRoles, trail: &Trail, budget: &Budget) -> Result<KeySet, BudgetExceeded> {
    trail.key_order().into_iter().try_fold(KeySet::NONE, |keys, key| {
        Ok(if roles.is_taken_in_passing(key, budget)? { keys.with(key) } else { keys })
    })
}

/// Every state on any way from `from` to the win that takes at most `allowed` moves.
fn states_within(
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
        distances.check_budget(seen.len() * 32)?; // about 32 bytes a state
    }
    Ok(seen)
}

/// Works out [`Critique::unused`]. A player who goes for the nearest stop may take any shortest way there, so all of
/// those ways count as used.
fn unused_floor(
    distances: &mut dyn Distances,
    allowed: usize,
    nearest: &Route,
    rival: Option<&RivalOrder>,
) -> Result<Vec<Cell>, BudgetExceeded> {
    let maze = distances.maze();
    let mut walked = states_within(distances, maze.start(), allowed)?;
    let nearest = maze.follow(maze.start(), nearest);
    for leg in nearest.legs() {
        let (from, to) = (nearest.state(leg.start), nearest.state(leg.end));
        let is_good = distances.moves_left(to)?.moves().is_some_and(|left| leg.end + left <= allowed);
        if !is_good {
            walked.extend(states_within(&mut DistancesToStop::new(distances, from, to)?, from, leg.len())?);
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

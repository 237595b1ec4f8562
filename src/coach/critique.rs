//! What the solver can say about a design. It is advice, never a warning.

use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::orders::{Orders, count_orders, nearest_first};
use crate::{
    maze::{Cell, Key, KeySet, Maze, Route, State, Tile},
    solver::{self, Budget, Distances, Outcome, Spent, distances, way_to},
    words::{count, listed, named, sequence},
};

/// Each figure gets this long before it is left out.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LockRole {
    /// As floor, it would lower par.
    Binds,
    /// It does not bind, but as wall it would raise par or leave no route.
    Used,
    Idle,
}

pub fn lock_role(maze: &Maze, par: usize, key: Key, budget: &Budget) -> Result<LockRole, Spent> {
    let changes_par = |tile: Tile| match solver::solve(&maze.replacing(Tile::Lock(key), tile), budget) {
        Outcome::Undecided { .. } => Err(Spent),
        outcome => Ok(outcome.par() != Some(par)),
    };
    Ok(if changes_par(Tile::Floor)? {
        LockRole::Binds
    } else if changes_par(Tile::Wall)? {
        LockRole::Used
    } else {
        LockRole::Idle
    })
}

/// A figure is `None` when the level is too large for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Critique {
    pub par: usize,
    pub nearest_first: Option<Route>,
    pub nearest_order: Vec<Key>,
    pub orders: Option<Orders>,
    pub locks: Option<Vec<(Key, LockRole)>>,
    /// Keys on the optimal route that cost no detour.
    pub in_passing: KeySet,
    /// Floor that no route within par + 2 uses.
    pub unused: Option<Vec<Cell>>,
}

impl Critique {
    pub fn new(maze: &Maze, optimal: &Route, budget: &Budget) -> Self {
        let (par, patience) = (optimal.len(), || budget.at_most(PATIENCE));
        let nearest_first = nearest_first(maze, &patience()).ok();
        let for_locks = patience();
        let locks = maze.locks().iter().map(|key| Ok((key, lock_role(maze, par, key, &for_locks)?)));
        Self {
            par,
            nearest_order: nearest_first
                .iter()
                .flat_map(|route| maze.follow(maze.start(), route).key_order())
                .collect(),
            nearest_first,
            locks: locks.collect::<Result<_, Spent>>().ok(),
            orders: count_orders(&mut *distances(maze, &patience()), par).ok(),
            in_passing: in_passing(maze, optimal),
            unused: unused(&mut *distances(maze, &patience()), par + 2).ok(),
        }
    }

    pub fn trap(&self) -> Option<usize> {
        self.nearest_first.as_ref().map(|route| route.len() - self.par)
    }

    pub fn locks_that(&self, role: LockRole) -> Option<KeySet> {
        Some(self.locks.as_ref()?.iter().filter(|lock| lock.1 == role).map(|lock| lock.0).collect())
    }

    /// From 1 to 10. `docs/designing.md` explains the terms.
    pub fn difficulty(&self) -> Option<usize> {
        let (trap, orders, binding) = (self.trap()?, self.orders?, self.locks_that(LockRole::Binds)?);
        let choices = self.nearest_order.len().saturating_sub(self.in_passing.len());
        let lone_answer = orders.optimal == 1 && orders.runner_up.is_some();
        let halves = trap.min(12) / 2
            + choices.min(5)
            + binding.len().min(3)
            + usize::from(lone_answer)
            + (self.par / 25).min(3);
        Some(1 + halves / 2)
    }

    /// A heading and a finding for each figure.
    pub fn findings(&self) -> Vec<(&'static str, String)> {
        let trap = self.trap().map(|trap| match trap {
            0 => "none: going to the nearest key is optimal".into(),
            _ => format!(
                "{trap}: nearest-first ({}) takes {}",
                sequence(&self.nearest_order),
                count(self.par + trap, "move")
            ),
        });
        let orders = self.orders.map(|orders| match orders.runner_up {
            Some(extra) => format!("{} optimal; the best other costs {extra} more", orders.optimal),
            None => format!("{} optimal, and no other", orders.optimal),
        });
        let locks = self.locks.as_ref().map(|locks| {
            let roles = [
                (LockRole::Binds, "binding, which adds moves"),
                (LockRole::Used, "only used, which adds none"),
                (LockRole::Idle, "idle, which changes nothing"),
            ];
            let parts = roles.into_iter().filter_map(|(role, word)| {
                let letters = self.locks_that(role).filter(|letters| !letters.is_empty())?;
                Some(format!("{} {word}", listed(letters.iter().map(Key::lock_letter))))
            });
            if locks.is_empty() { "none".into() } else { parts.collect::<Vec<_>>().join("; ") }
        });
        let passing =
            if self.in_passing.is_empty() { "none".into() } else { named("key", self.in_passing.iter()) };
        let figures = [
            ("Trap", trap),
            ("Key orders", orders),
            ("Locks", locks),
            ("In passing", Some(passing)),
            ("Unused floor", self.unused.as_ref().map(|cells| count(cells.len(), "tile"))),
            ("Difficulty", self.difficulty().map(|level| format!("{level} of 10, an estimate"))),
        ];
        figures
            .map(|(name, text)| (name, text.unwrap_or_else(|| "left out: the level is too large".into())))
            .into()
    }
}

/// A key is picked up in passing if, from the key before it, the stop after it is no nearer by any other way.
fn in_passing(maze: &Maze, optimal: &Route) -> KeySet {
    let trail = maze.follow(maze.start(), optimal);
    let pickups: Vec<_> = trail.pickups().collect();
    let stops: Vec<usize> =
        [0].into_iter().chain(pickups.iter().map(|pickup| pickup.0)).chain([optimal.len()]).collect();

    let passing = pickups.iter().zip(stops.windows(3)).filter(|(_, stops)| {
        let with_key = State { cell: trail.state(stops[0]).cell, ..trail.state(stops[1]) };
        let direct = way_to(maze, with_key, trail.state(stops[2]).cell);
        stops[1] < stops[2] && direct.is_some_and(|direct| direct.len() == stops[2] - stops[0])
    });
    passing.map(|(pickup, _)| pickup.1).collect()
}

/// Searches forward, keeping only the states from which the win still fits into `allowed` moves.
fn unused(distances: &mut dyn Distances, allowed: usize) -> Result<Vec<Cell>, Spent> {
    let maze = distances.maze();
    let (mut seen, mut layer) = (FxHashSet::from_iter([maze.start()]), vec![maze.start()]);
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
    let mut unused = maze.terrain().map(|tile| tile == Tile::Floor);
    seen.iter().for_each(|state| unused.set(state.cell, false));
    Ok(unused.iter().filter(|&(cell, unused)| unused && !maze.is_exit(cell)).map(|(cell, _)| cell).collect())
}

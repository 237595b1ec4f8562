//! Explains why one next stop (a key, coin, toll or win) is worse than another, with the plainest provable reason.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    FatalMove, Stop, StopPair,
    choice::{ChoiceReason, StopChoice},
    corridor::find_corridor,
    queries::{DistancesToStop, shortest_win, with_distances},
};
use crate::{
    maze::{Cell, Key, Maze, State, Tile, Trail},
    solver::{Budget, BudgetExceeded, DistanceCache, Distances, Outcome, RepeatedSolver, UnsolvableReason},
};

/// How long to look for a lock that saves moves, before falling back on another reason.
const LOCK_TIME_LIMIT: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChoiceExplanation {
    pub worse: Stop,
    pub better: Stop,
    pub way_to_better: Trail,
    pub reason: ChoiceReason,
}

pub fn explain_choice(
    maze: &Maze,
    StopPair { from, worse, better }: StopPair,
    cache: &DistanceCache,
    budget: &Budget,
) -> Result<ChoiceExplanation, Outcome> {
    with_distances(maze, cache, budget, |distances, _| {
        let legs = distances.legs(from);
        let good = StopChoice::new(distances, &legs, better.cell)?;
        let bad = StopChoice::new(distances, &legs, worse.cell)?;
        let good_arrival = good.best().next().expect("the better stop leads to the win");
        let way_to_better = way_to_stop(distances, from, good_arrival.state)?;
        let Some(bad_arrival) = bad.best().next() else {
            let reason = fatal_reason(distances, from, &bad, budget)?;
            return Ok(ChoiceExplanation { worse, better, way_to_better, reason });
        };
        let best = extended_to_win(distances, way_to_better.clone())?;
        let way_to_worse = way_to_stop(distances, from, bad_arrival.state)?;
        let other = extended_to_win(distances, way_to_worse)?;
        let figures = if good.arrivals.len() == 1 && bad.arrivals.len() == 1 {
            let there = bad_arrival.moves as isize - good_arrival.moves as isize;
            ChoiceReason::Distances { there, onward: (other.len() - best.len()) as isize - there }
        } else {
            ChoiceReason::Totals { worse: other.len(), better: best.len() }
        };
        // A lock or a corridor is given as the reason only if it accounts for a third of the loss.
        let min_extra = (other.len() - best.len()).div_ceil(3);
        let corridor =
            || distances.is_table().then(|| find_corridor(distances, &best, &other, &bad, min_extra))?;
        let lock_budget = budget.part(4).at_most(LOCK_TIME_LIMIT);
        let reason = lock_that_saves(maze, &best, &other, min_extra, &lock_budget)
            .or_else(corridor)
            .unwrap_or(figures);
        Ok(ChoiceExplanation { worse, better, way_to_better, reason })
    })
}

/// A shortest way to `stop`, which must be within reach of `from` with no other stop on the way.
fn way_to_stop(distances: &mut dyn Distances, from: State, stop: State) -> Result<Trail, BudgetExceeded> {
    shortest_win(&mut DistancesToStop::new(distances, from, stop)?, from)
}

/// Extends `way` by a shortest way to the win.
fn extended_to_win(distances: &mut dyn Distances, mut way: Trail) -> Result<Trail, BudgetExceeded> {
    way.steps.extend(shortest_win(distances, way.end())?.steps);
    Ok(way)
}

/// Why no win is left after `choice`. The reason is `Unknown` unless it holds however the gates stand on arrival.
fn fatal_reason(
    distances: &mut dyn Distances,
    from: State,
    choice: &StopChoice,
    budget: &Budget,
) -> Result<ChoiceReason, BudgetExceeded> {
    let reasons =
        choice.arrivals.iter().map(|arrival| UnsolvableReason::at(distances.maze(), arrival.state, budget));
    let unsolvable =
        reasons.reduce(|first, second| if first == second { first } else { UnsolvableReason::Unknown });
    let way = way_to_stop(distances, from, choice.nearest().state)?;
    let fatal = FatalMove::find(distances, &way, budget)?.expect("the way ends where there is no win");
    Ok(ChoiceReason::Fatal {
        unsolvable: unsolvable.unwrap_or(UnsolvableReason::Unknown),
        twist: fatal.twist.filter(|_| fatal.number == way.len()),
        culprits: fatal.culprits,
    })
}

/// The reason that names the first key on `best` whose lock saves at least `min_extra` moves. `best` must go through
/// that lock, and `other` through no lock of that letter.
fn lock_that_saves(
    maze: &Maze,
    best: &Trail,
    other: &Trail,
    min_extra: usize,
    budget: &Budget,
) -> Option<ChoiceReason> {
    let lock_on =
        |trail: &Trail, key: Key| trail.cells().find(|&cell| maze.terrain().tile(cell) == Tile::Lock(key));
    let mut variants = None;
    best.pickups().find_map(|(_, key, key_cell)| {
        let lock_cell = lock_on(best, key).filter(|_| lock_on(other, key).is_none())?;
        let variants =
            variants.get_or_insert_with(|| RepeatedSolver::new(maze, best.start, budget)).as_ref().ok()?;
        let wall_up = |_: Cell, tile: Tile| if tile == Tile::Lock(key) { Tile::Wall } else { tile };
        let saves = variants.moves(wall_up, other.len(), budget).ok()??.checked_sub(best.len())?;
        (saves >= min_extra).then_some(ChoiceReason::Lock { key, key_cell, lock_cell, saves })
    })
}

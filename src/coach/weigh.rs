//! One choice of the next stop against the best one, and the plainest reason that the figures prove.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    FatalMove, Stop, advise, aim::DistancesToStop, choice::StopChoice, corridor::corridor, winning_way,
};
use crate::{
    maze::{Cell, Key, Maze, State, Tile, Trail},
    solver::{Budget, BudgetExceeded, DistanceCache, Distances, Outcome, RepeatedSolver, UnsolvableReason},
};

/// How long to look for a lock's saving, before a plainer reason is given.
const PATIENCE: Duration = Duration::from_millis(500);

/// Two pieces that can be the next stop from one state. Only `better` lies on a shortest way to the win.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StopPair {
    pub from: State,
    pub worse: Stop,
    pub better: Stop,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChoiceExplanation {
    pub worse: Stop,
    pub better: Stop,
    pub way_to_better: Trail,
    pub reason: ChoiceReason,
}

/// Why one stop should not come first, as something that can be pointed at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChoiceReason {
    /// The better order goes through this lock, and the worse does not. With walls for the locks of that letter, the
    /// win would take so many more moves.
    Lock { key: Key, key_cell: Cell, lock_cell: Cell, saves: usize },
    /// Every shortest win that takes the worse stop first makes each step between these cells at least so
    /// many `times`. The better order makes it so many `instead`.
    Corridor { cells: Vec<Cell>, times: usize, instead: usize },
    /// How much longer the way to the worse stop is than to the better, and the way on from it. Either may
    /// be negative.
    Distances { there: isize, onward: isize },
    /// The fewest moves that win with each stop next. It stands in for `Distances` where the gates make the way there
    /// and the way on depend on each other.
    Totals { worse: usize, better: usize },
    /// What is lost for good.
    Fatal { lack: UnsolvableReason, culprits: Vec<Cell> },
}

pub fn weigh(
    maze: &Maze,
    StopPair { from, worse, better }: StopPair,
    charts: &DistanceCache,
    budget: &Budget,
) -> Result<ChoiceExplanation, Outcome> {
    advise(maze, charts, budget, |distances, _| {
        let legs = distances.legs(from);
        let good = StopChoice::new(distances, &legs, better.cell)?;
        let bad = StopChoice::new(distances, &legs, worse.cell)?;
        let good_arrival = good.best().next().expect("the better stop leads to the win");
        let way_to_better = way_to(distances, from, good_arrival.state)?;
        let Some(bad_arrival) = bad.best().next() else {
            let reason = loss(distances, from, &bad, budget)?;
            return Ok(ChoiceExplanation { worse, better, way_to_better, reason });
        };
        let best = completed(distances, way_to_better.clone())?;
        let way_to_worse = way_to(distances, from, bad_arrival.state)?;
        let other = completed(distances, way_to_worse)?;
        let figures = if good.arrivals.len() == 1 && bad.arrivals.len() == 1 {
            let there = bad_arrival.moves as isize - good_arrival.moves as isize;
            ChoiceReason::Distances { there, onward: (other.len() - best.len()) as isize - there }
        } else {
            ChoiceReason::Totals { worse: other.len(), better: best.len() }
        };
        // A reason has to account for a good part of the loss.
        let least = (other.len() - best.len()).div_ceil(3);
        let reason = lock_that_saves(maze, &best, &other, least, &budget.part(4).at_most(PATIENCE))
            .or_else(|| distances.is_table().then(|| corridor(distances, &best, &other, &bad, least))?)
            .unwrap_or(figures);
        Ok(ChoiceExplanation { worse, better, way_to_better, reason })
    })
}

/// `stop` ends one of the legs of `from`.
fn way_to(distances: &mut dyn Distances, from: State, stop: State) -> Result<Trail, BudgetExceeded> {
    winning_way(&mut DistancesToStop::new(distances, from, stop)?, from)
}

/// With a shortest way to the win added.
fn completed(distances: &mut dyn Distances, mut way: Trail) -> Result<Trail, BudgetExceeded> {
    way.steps.extend(winning_way(distances, way.end())?.steps);
    Ok(way)
}

/// Why no arrival of `choice` can win. It names only what they all lack.
fn loss(
    distances: &mut dyn Distances,
    from: State,
    choice: &StopChoice,
    budget: &Budget,
) -> Result<ChoiceReason, BudgetExceeded> {
    let lacks =
        choice.arrivals.iter().map(|arrival| UnsolvableReason::at(distances.maze(), arrival.state, budget));
    let lack = lacks.reduce(|first, second| if first == second { first } else { UnsolvableReason::Unknown });
    let way = way_to(distances, from, choice.nearest().state)?;
    let fatal = FatalMove::find(distances, &way, budget)?.expect("the way ends where there is no win");
    Ok(ChoiceReason::Fatal { lack: lack.unwrap_or(UnsolvableReason::Unknown), culprits: fatal.culprits })
}

/// The first letter whose key `best` gains and whose lock it then goes through, where `other` does without.
fn lock_that_saves(
    maze: &Maze,
    best: &Trail,
    other: &Trail,
    least: usize,
    budget: &Budget,
) -> Option<ChoiceReason> {
    let lock_on =
        |trail: &Trail, key: Key| trail.cells().find(|&cell| maze.terrain().tile(cell) == Tile::Lock(key));
    let mut trials = None;
    best.pickups().find_map(|(_, key, key_cell)| {
        let lock_cell = lock_on(best, key).filter(|_| lock_on(other, key).is_none())?;
        let trials =
            trials.get_or_insert_with(|| RepeatedSolver::new(maze, best.start, budget)).as_ref().ok()?;
        let wall_up = |_: Cell, tile: Tile| if tile == Tile::Lock(key) { Tile::Wall } else { tile };
        let saves = trials.moves(wall_up, other.len(), budget).ok()??.checked_sub(best.len())?;
        (saves >= least).then_some(ChoiceReason::Lock { key, key_cell, lock_cell, saves })
    })
}

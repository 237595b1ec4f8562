//! One choice of the next stop against the best one, and the plainest reason that the figures prove.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Fatal, Reason, Stop, advise, aim::Aim};
use crate::{
    maze::{Cell, Maze, State, Tile, Trail},
    solver::{Budget, Charts, Distances, Lack, Left, Outcome, Spent, walks, way_by},
};

/// Past so many states on shortest ways, or steps worth counting, no corridor is looked for.
const MOST_STATES: usize = 50_000;
const MOST_EDGES: usize = 512;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Weighing {
    pub worse: Stop,
    pub better: Stop,
    pub way_to_better: Trail,
    pub reason: Reason,
}

/// Two legs from one state, by their ends. Only `better` lies on a shortest way to the win.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dilemma {
    pub from: State,
    pub worse: State,
    pub better: State,
}
pub fn weigh(
    maze: &Maze,
    Dilemma { from, worse, better }: Dilemma,
    charts: &Charts,
    budget: &Budget,
) -> Result<Weighing, Outcome> {
    advise(maze, charts, budget, |distances, _| {
        let mut way_to =
            |stop: State| Aim::new(distances, from, Some(stop))?.way_to_win(from, &|_| true)?.ok_or(Spent);
        let (way_to_better, way_to_worse) = (way_to(better)?, way_to(worse)?);
        let mut best = way_to_better.clone();
        best.steps.extend(distances.way_to_win(better, &|_| true)?.ok_or(Spent)?.steps);
        let reason = match distances.way_to_win(worse, &|_| true)? {
            None => Reason::Fatal {
                lack: Lack::at(maze, worse, budget).explain(maze).to_string(),
                culprits: Fatal::find(distances, &way_to_worse, budget)?.ok_or(Spent)?.culprits,
            },
            Some(rest) => {
                let there = way_to_worse.len() as isize - way_to_better.len() as isize;
                let onward = rest.len() as isize - (best.len() - way_to_better.len()) as isize;
                let other = Trail { start: from, steps: [way_to_worse.steps, rest.steps].concat() };
                // A reason has to account for a good part of the loss.
                let least = (other.len() - best.len()).div_ceil(3);
                let lock = lock_that_saves(maze, &best, &other, least);
                lock.or_else(|| distances.is_table().then(|| corridor(distances, &best, &other, least))?)
                    .unwrap_or(Reason::Distances { there, onward })
            }
        };
        let (worse, better) = (Stop::at(maze, worse), Stop::at(maze, better));
        Ok(Weighing { worse, better, way_to_better, reason })
    })
}

/// The first lock that `best` gains a key for and then goes through, where `other` goes round it.
fn lock_that_saves(maze: &Maze, best: &Trail, other: &Trail, least: usize) -> Option<Reason> {
    best.legs().map(|moves| best.part(moves)).find_map(|leg| {
        leg.steps.iter().map(|step| step.to.cell).find_map(|lock_cell| {
            let Tile::Lock(key) = maze.terrain().tile(lock_cell) else { return None };
            let (_, _, key_cell) = best.pickups().find(|&(_, taken, _)| taken == key)?;
            if other.states().any(|state| state.cell == lock_cell) {
                return None;
            }
            let shut = maze.replacing(Tile::Lock(key), Tile::Wall);
            let round = walks(&shut).legs(leg.start).into_iter().find(|round| round.to == leg.end())?.moves;
            // A way round that passes other stops would make the figure too large.
            let is_shortest =
                way_by(&shut, leg.start, leg.end().cell, |_| true).is_none_or(|way| way.len() >= round);
            let saves = round.checked_sub(leg.len()).filter(|&saves| is_shortest && saves >= least)?;
            Some(Reason::Lock { key, key_cell, lock_cell, saves })
        })
    })
}

/// Two neighbours, in reading order.
type Edge = (Cell, Cell);

fn edge((from, to): (Cell, Cell)) -> Edge {
    (from.min(to), from.max(to))
}

fn tally(trail: &Trail) -> FxHashMap<Edge, usize> {
    let mut times = FxHashMap::default();
    for hop in trail.steps.iter().flat_map(|step| step.hops()) {
        *times.entry(edge(hop)).or_default() += 1;
    }
    times
}

/// The stretch of `other` whose repeats cost most, among those that no route as short can avoid.
fn corridor(distances: &mut dyn Distances, best: &Trail, other: &Trail, least: usize) -> Option<Reason> {
    let (in_best, in_other) = (tally(best), tally(other));
    let instead = |edge: Edge| in_best.get(&edge).copied().unwrap_or(0);
    let hops: Vec<(Cell, Cell)> = other.steps.iter().flat_map(|step| step.hops()).collect();
    let mut places: FxHashMap<Edge, usize> = FxHashMap::default();
    for edge in hops.iter().copied().map(edge).filter(|&edge| in_other[&edge] > instead(edge).max(1)) {
        let next = places.len();
        if next < MOST_EDGES {
            places.entry(edge).or_insert(next);
        }
    }

    let worse = other.stops().next()?.to;
    let none = vec![0; places.len()];
    let there =
        fewest_times(&mut Aim::new(distances, other.start, Some(worse)).ok()?, other.start, &places, none)?;
    let fewest = fewest_times(distances, worse, &places, there)?;

    let figures =
        |hop: (Cell, Cell)| (places.get(&edge(hop)).map_or(0, |&place| fewest[place]), instead(edge(hop)));
    let runs = hops.chunk_by(|&first, &second| figures(first) == figures(second) && first.0 != second.1);
    let extra = |run: &&[(Cell, Cell)]| match figures(run[0]) {
        (times @ 2.., instead) => run.len() * times.saturating_sub(instead),
        _ => 0,
    };
    let run = runs.filter(|run| extra(run) >= least).max_by_key(extra)?;
    let (times, instead) = figures(run[0]);
    let cells = std::iter::once(run[0].0).chain(run.iter().map(|hop| hop.1)).collect();
    Some(Reason::Corridor { cells, times, instead })
}

/// Adds to `times` the fewest that each edge is walked by any shortest way from `from` to the end.
/// `None` if there are too many such ways to tell.
fn fewest_times(
    distances: &mut dyn Distances,
    from: State,
    places: &FxHashMap<Edge, usize>,
    times: Vec<usize>,
) -> Option<Vec<usize>> {
    let fewer = |first: Vec<usize>, second: Vec<usize>| {
        first.into_iter().zip(second).map(|(a, b)| a.min(b)).collect()
    };
    let mut layer = FxHashMap::from_iter([(from, times)]);
    let mut seen = 0;
    for left in (0..distances.moves_left(from).ok()?.moves()?).rev() {
        seen += layer.len();
        if seen > MOST_STATES {
            return None;
        }
        for (state, times) in std::mem::take(&mut layer) {
            for step in distances.maze().steps(state) {
                if distances.moves_left(step.to).ok()? != Left::Moves(left) {
                    continue;
                }
                let mut times = times.clone();
                for &place in step.hops().filter_map(|hop| places.get(&edge(hop))) {
                    times[place] += 1;
                }
                if let Some(known) = layer.remove(&step.to) {
                    times = fewer(times, known);
                }
                layer.insert(step.to, times);
            }
        }
    }
    layer.into_values().reduce(fewer)
}

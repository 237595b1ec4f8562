//! A stretch that a worse choice walks more often than the best one does.

use rustc_hash::FxHashMap;

use super::{ChoiceReason, aim::DistancesToStop, choice::StopChoice};
use crate::{
    maze::{Cell, State, Trail},
    solver::{Distance, Distances},
};

/// Past so many states on shortest ways, or steps worth counting, no corridor is looked for.
const MOST_STATES: usize = 50_000;
const MOST_EDGES: usize = 512;

/// Two neighbours, in reading order.
type CellPair = (Cell, Cell);

fn edge((from, to): (Cell, Cell)) -> CellPair {
    (from.min(to), from.max(to))
}

fn tally(trail: &Trail) -> FxHashMap<CellPair, usize> {
    let mut times = FxHashMap::default();
    for hop in trail.steps.iter().flat_map(|step| step.hops()) {
        *times.entry(edge(hop)).or_default() += 1;
    }
    times
}

/// The stretch of `other` whose repeats cost most, among those that no route as short can avoid. `other` is a
/// shortest win that begins with the choice `worse`.
pub(super) fn corridor(
    distances: &mut dyn Distances,
    best: &Trail,
    other: &Trail,
    worse: &StopChoice,
    least: usize,
) -> Option<ChoiceReason> {
    let (in_best, in_other) = (tally(best), tally(other));
    let instead = |edge: CellPair| in_best.get(&edge).copied().unwrap_or(0);
    let hops: Vec<(Cell, Cell)> = other.steps.iter().flat_map(|step| step.hops()).collect();
    let mut places: FxHashMap<CellPair, usize> = FxHashMap::default();
    for edge in hops.iter().copied().map(edge).filter(|&edge| in_other[&edge] > instead(edge).max(1)) {
        let next = places.len();
        if next < MOST_EDGES {
            places.entry(edge).or_insert(next);
        }
    }

    let mut fewest = vec![usize::MAX; places.len()];
    for arrival in worse.best() {
        let mut aim = DistancesToStop::new(distances, other.start, arrival.state).ok()?;
        let there = fewest_times(&mut aim, other.start, &places, vec![0; places.len()])?;
        fewest = fewer(fewest, fewest_times(distances, arrival.state, &places, there)?);
    }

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
    Some(ChoiceReason::Corridor { cells, times, instead })
}

fn fewer(first: Vec<usize>, second: Vec<usize>) -> Vec<usize> {
    first.into_iter().zip(second).map(|(a, b)| a.min(b)).collect()
}

/// Adds to `times` the fewest that each edge is walked by any shortest way from `from` to the end.
/// `None` if there are too many such ways to tell.
fn fewest_times(
    distances: &mut dyn Distances,
    from: State,
    places: &FxHashMap<CellPair, usize>,
    times: Vec<usize>,
) -> Option<Vec<usize>> {
    let mut layer = FxHashMap::from_iter([(from, times)]);
    let mut seen = 0;
    for left in (0..distances.moves_left(from).ok()?.moves()?).rev() {
        seen += layer.len();
        if seen > MOST_STATES {
            return None;
        }
        for (state, times) in std::mem::take(&mut layer) {
            for step in distances.maze().steps(state) {
                if distances.moves_left(step.to).ok()? != Distance::Moves(left) {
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

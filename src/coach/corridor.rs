//! Finds a corridor that a worse choice of next stop (a key, coin, toll or win) forces the player to walk more often
//! than the best choice does.

use rustc_hash::FxHashMap;

use super::{ChoiceReason, choice::StopChoice, queries::DistancesToStop};
use crate::{
    maze::{Cell, State, Trail},
    solver::{Distance, Distances},
};

/// The search gives up when more states than this lie on shortest ways.
const MAX_STATES: usize = 50_000;
/// Only this many edges have their crossings counted.
const MAX_EDGES: usize = 512;

/// An edge between two neighbouring cells, in reading order, so that both directions are the same edge.
type CellPair = (Cell, Cell);

fn edge((from, to): (Cell, Cell)) -> CellPair {
    (from.min(to), from.max(to))
}

/// How often `trail` crosses each edge.
fn count_crossings(trail: &Trail) -> FxHashMap<CellPair, usize> {
    let mut times = FxHashMap::default();
    for hop in trail.steps.iter().flat_map(|step| step.hops()) {
        *times.entry(edge(hop)).or_default() += 1;
    }
    times
}

/// The corridor on `other` whose repeats cost most, if they cost at least `min_extra` moves. `best` is a shortest win,
/// and `other` the shortest that begins with the choice `worse`. Only repeats that no such win avoids are counted.
pub(super) fn find_corridor(
    distances: &mut dyn Distances,
    best: &Trail,
    other: &Trail,
    worse: &StopChoice,
    min_extra: usize,
) -> Option<ChoiceReason> {
    let (in_best, in_other) = (count_crossings(best), count_crossings(other));
    let instead = |edge: CellPair| in_best.get(&edge).copied().unwrap_or(0);
    let hops: Vec<(Cell, Cell)> = other.steps.iter().flat_map(|step| step.hops()).collect();
    let mut edge_indices: FxHashMap<CellPair, usize> = FxHashMap::default();
    for edge in hops.iter().copied().map(edge).filter(|&edge| in_other[&edge] > instead(edge).max(1)) {
        let next = edge_indices.len();
        if next < MAX_EDGES {
            edge_indices.entry(edge).or_insert(next);
        }
    }

    let mut fewest = vec![usize::MAX; edge_indices.len()];
    for arrival in worse.best() {
        let mut to_stop = DistancesToStop::new(distances, other.start, arrival.state).ok()?;
        let there = fewest_crossings(&mut to_stop, other.start, &edge_indices, vec![0; edge_indices.len()])?;
        fewest = pairwise_min(fewest, fewest_crossings(distances, arrival.state, &edge_indices, there)?);
    }

    let crossings = |hop: (Cell, Cell)| {
        (edge_indices.get(&edge(hop)).map_or(0, |&index| fewest[index]), instead(edge(hop)))
    };
    let runs = hops.chunk_by(|&first, &second| crossings(first) == crossings(second) && first.0 != second.1);
    let extra = |run: &&[(Cell, Cell)]| match crossings(run[0]) {
        (times @ 2.., instead) => run.len() * times.saturating_sub(instead),
        _ => 0,
    };
    let run = runs.filter(|run| extra(run) >= min_extra).max_by_key(extra)?;
    let (times, instead) = crossings(run[0]);
    let cells = std::iter::once(run[0].0).chain(run.iter().map(|hop| hop.1)).collect();
    Some(ChoiceReason::Corridor { cells, times, instead })
}

fn pairwise_min(first: Vec<usize>, second: Vec<usize>) -> Vec<usize> {
    first.into_iter().zip(second).map(|(a, b)| a.min(b)).collect()
}

/// Adds to `times`, for each edge in `edge_indices`, the fewest crossings by any shortest way from `from` to the win.
/// Returns `None` if those ways pass more than [`MAX_STATES`] states, or if the budget ends.
fn fewest_crossings(
    distances: &mut dyn Distances,
    from: State,
    edge_indices: &FxHashMap<CellPair, usize>,
    times: Vec<usize>,
) -> Option<Vec<usize>> {
    let mut layer = FxHashMap::from_iter([(from, times)]);
    let mut seen = 0;
    for left in (0..distances.moves_left(from).ok()?.moves()?).rev() {
        seen += layer.len();
        if seen > MAX_STATES {
            return None;
        }
        for (state, times) in std::mem::take(&mut layer) {
            for step in distances.maze().steps(state) {
                if distances.moves_left(step.to).ok()? != Distance::Moves(left) {
                    continue;
                }
                let mut times = times.clone();
                for &index in step.hops().filter_map(|hop| edge_indices.get(&edge(hop))) {
                    times[index] += 1;
                }
                if let Some(known) = layer.remove(&step.to) {
                    times = pairwise_min(times, known);
                }
                layer.insert(step.to, times);
            }
        }
    }
    layer.into_values().reduce(pairwise_min)
}

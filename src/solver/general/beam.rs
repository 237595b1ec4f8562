//! Beam search: a breadth-first search that keeps only the most promising states at each distance.
//!
//! Its route wins but is not proved shortest, so it serves only as an upper bound on par. With moves that can't
//! be walked back, the search may find no route at all.

use rustc_hash::FxHashSet;

use super::{
    heuristic::{Heuristic, NEVER},
    indexed_maze::IndexedMaze,
};
use crate::{
    maze::{Direction, Route, State},
    solver::Budget,
};

/// How many states are kept at each distance.
const WIDTH: usize = 1_000;
/// Added to a score for each missing key: the heuristic leaves some keys out, and ignores keys that only open locks.
const MISSING_KEY_PENALTY: u32 = 3;

pub fn search(indexed: &IndexedMaze, heuristic: &Heuristic, from: State, budget: &Budget) -> Option<Route> {
    // For each state that was kept, the number of its parent and the move from there.
    let mut came_by: Vec<Option<(usize, Direction)>> = vec![None];
    let mut layer = vec![(0, indexed.pos(from.cell), from.held)];
    let mut seen = FxHashSet::default();
    while !layer.is_empty() {
        budget.check(indexed.bytes() + heuristic.bytes() + 64 * came_by.len()).ok()?;
        let mut next = Vec::new();
        for (number, pos, held) in layer.drain(..) {
            if indexed.wins(pos, held) {
                let moves = std::iter::successors(came_by[number], |&(before, _)| came_by[before]);
                let backwards: Vec<Direction> = moves.map(|(_, direction)| direction).collect();
                return Some(backwards.into_iter().rev().collect());
            }
            for direction in Direction::ALL {
                let (to, after) = indexed.step(pos, held, direction);
                let bound = heuristic.at(to, heuristic.tours(after.keys));
                if bound < NEVER && !seen.contains(&(to, after)) {
                    let missing = indexed.maze.keys().minus(after.keys).len() as u32;
                    next.push((bound + MISSING_KEY_PENALTY * missing, number, direction, to, after));
                }
            }
        }
        next.sort_by_key(|&(score, ..)| score);
        let fresh = next.into_iter().filter(|&(.., to, after)| seen.insert((to, after)));
        for (_, before, direction, to, after) in fresh.take(WIDTH) {
            layer.push((came_by.len(), to, after));
            came_by.push(Some((before, direction)));
        }
    }
    None
}

//! A route that wins, for when the shortest may never be proved: a breadth-first search that keeps only the most
//! promising states of each layer. With moves that can't be walked back, it may find none.

use rustc_hash::FxHashSet;

use super::{
    board::IndexedMaze,
    estimate::{Heuristic, NEVER},
};
use crate::{
    maze::{Direction, Route, State},
    solver::Budget,
};

const WIDTH: usize = 1_000;
/// The estimate leaves some keys out, and sees no use in those that only open locks.
const MOVES_A_KEY: u32 = 3;

pub fn search(board: &IndexedMaze, estimate: &Heuristic, from: State, budget: &Budget) -> Option<Route> {
    // For each state that was kept, the one before it and the move from there.
    let mut came_by: Vec<Option<(usize, Direction)>> = vec![None];
    let mut layer = vec![(0, board.place(from.cell), from.held)];
    let mut seen = FxHashSet::default();
    while !layer.is_empty() {
        budget.check(board.bytes() + estimate.bytes() + 64 * came_by.len()).ok()?;
        let mut next = Vec::new();
        for (number, place, held) in layer.drain(..) {
            if board.wins(place, held) {
                let moves = std::iter::successors(came_by[number], |&(before, _)| came_by[before]);
                let backwards: Vec<Direction> = moves.map(|(_, direction)| direction).collect();
                return Some(backwards.into_iter().rev().collect());
            }
            for direction in Direction::ALL {
                let (to, after) = board.step(place, held, direction);
                let left = estimate.at(to, estimate.tours(after.keys));
                if left < NEVER && !seen.contains(&(to, after)) {
                    let missing = board.maze.keys().minus(after.keys).len() as u32;
                    next.push((left + MOVES_A_KEY * missing, number, direction, to, after));
                }
            }
        }
        next.sort_by_key(|&(promise, ..)| promise);
        let fresh = next.into_iter().filter(|&(.., to, after)| seen.insert((to, after)));
        for (_, before, direction, to, after) in fresh.take(WIDTH) {
            layer.push((came_by.len(), to, after));
            came_by.push(Some((before, direction)));
        }
    }
    None
}

//! Some route that wins, for when no shortest route is proved: always go to the nearest stop (a key, coin, toll or win),
//! and when that leads nowhere, go back and try the next nearest.

use rustc_hash::FxHashSet;

use super::{indexed_maze::IndexedMaze, leg_search::LegSearch};
use crate::{
    maze::{Direction, Maze, Route, State, Tile},
    solver::{Budget, Leg, Legs},
};

/// The search runs when the budget has ended, so it has a limit of its own: it tries stops until it has visited about
/// this many cells, or `LEAST_STOPS` stops if that is more.
const MOST_CELLS: usize = 1 << 23;
const LEAST_STOPS: usize = 64;

/// `None` if the search reaches its limit or is cancelled.
pub fn winning_route(maze: &Maze, from: State, budget: &Budget) -> Option<Route> {
    let mut search = LegSearch::new(maze);
    let mut seen = FxHashSet::default();
    // Each stop on the way so far, with the legs from there that are not tried yet.
    let mut way = vec![(from, search.legs(from).into_iter())];
    while seen.len() < LEAST_STOPS.max(MOST_CELLS / search.indexed.size()) && !budget.is_cancelled() {
        let Some(Leg { to, .. }) = way.last_mut()?.1.next() else {
            way.pop();
            continue;
        };
        if maze.is_won(to) {
            let stops: Vec<State> = way.iter().map(|&(stop, _)| stop).chain([to]).collect();
            let moves = stops.windows(2).flat_map(|leg| {
                search.legs(leg[0]);
                search.route_to(leg[1]).0
            });
            return Some(moves.collect());
        }
        if seen.insert(to) && might_win(&search.indexed, to) {
            way.push((to, search.legs(to).into_iter()));
        }
    }
    None
}

/// Whether all that the goal needs could be reached if every lock, toll and gate were open or shut as suits each move.
fn might_win(indexed: &IndexedMaze, from: State) -> bool {
    let (mut keys, mut has_exit) = (from.held.keys, false);
    let mut reached = vec![false; indexed.size()];
    let mut stack = vec![indexed.pos(from.cell)];
    while let Some(pos) = stack.pop() {
        if std::mem::replace(&mut reached[pos], true) {
            continue;
        }
        match indexed.tile(pos) {
            Tile::Key(key) => keys = keys.with(key),
            Tile::Exit => has_exit = true,
            _ => {}
        }
        for direction in Direction::ALL {
            let to = indexed.destination(pos, direction);
            match indexed.tile(to) {
                Tile::Wall => continue,
                Tile::Shutter(key) if from.held.keys.has(key) => {}
                _ => stack.push(to),
            }
            if matches!(indexed.tile(to), Tile::Lock(_) | Tile::Shutter(_) | Tile::Toll | Tile::Gate { .. }) {
                stack.push(indexed.beside(to, direction.opposite()));
            }
        }
    }
    indexed.maze.wins(keys, has_exit)
}

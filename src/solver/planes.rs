//! Breadth-first search for any size and any number of keys, without hashing states.
//!
//! Each key set that the search reaches gets a plane: a byte a cell, which says whether the cell is
//! shut to that set, still free, or reached by which move. So a step reads one byte, and the bytes are
//! the parent pointers too. Only a pickup looks a key set up.

use rustc_hash::FxHashMap;

use super::{
    Budget, BudgetExceeded, EngineResult,
    flat::{FlatMaze, StepResult},
};
use crate::maze::{Direction, KeySet, Route, State, Tile};

/// Below `PICKED_UP`, a mark is the direction of the move that reached the state.
const PICKED_UP: u8 = 4;
const SHUT: u8 = 8;
const FREE: u8 = 9;
const TARGET: u8 = 10;

/// States between two looks at the budget.
const BATCH: usize = 4096;

struct VisitedCells<'a> {
    flat: &'a FlatMaze<'a>,
    budget: &'a Budget,
    useful: KeySet,
    /// A state is an index into this: plane after plane.
    marks: Vec<u8>,
    sets: Vec<KeySet>,
    offsets: FxHashMap<KeySet, usize>,
    states: usize,
    moves: usize,
}

pub fn search(flat: &FlatMaze, from: State, budget: &Budget) -> (EngineResult, usize) {
    let (marks, sets, offsets) = Default::default();
    let mut planes =
        VisitedCells { flat, budget, useful: flat.useful_keys(), marks, sets, offsets, states: 1, moves: 0 };
    let end = match planes.run(from) {
        Ok(Some(route)) => EngineResult::Found(route),
        Ok(None) => EngineResult::Exhausted,
        Err(BudgetExceeded) => EngineResult::spent(planes.moves),
    };
    (end, planes.states)
}

impl VisitedCells<'_> {
    fn run(&mut self, from: State) -> Result<Option<Route>, BudgetExceeded> {
        // Keys that change nothing count as held, so they open no planes.
        let held = from.held.keys.union(self.flat.maze.keys().minus(self.useful));
        let start = self.plane(held)? + self.flat.place(from.cell);
        self.marks[start] = SHUT;
        let (mut layer, mut next) = (vec![start as u32], Vec::new());
        let (mut found, mut targets) = (vec![0; 4 * BATCH], Vec::new());
        while !layer.is_empty() {
            self.moves += 1;
            for (number, batch) in layer.chunks(BATCH).enumerate() {
                if number > 0 || self.moves % 16 == 1 {
                    self.budget.check(self.marks.len() + 4 * (layer.len() + next.len()))?;
                }
                let count = expand(self.flat, &mut self.marks, batch, &mut found, &mut targets);
                next.extend_from_slice(&found[..count]);
                for (state, side) in targets.drain(..) {
                    let (plane, place) = (state / self.flat.codes.len(), state % self.flat.codes.len());
                    let held = self.flat.keys_after(place, self.sets[plane]);
                    if self.flat.maze.wins(held, self.flat.tile(place) == Tile::Exit) {
                        self.states += next.len() + 1;
                        return Ok(Some(self.trace(state, side)));
                    }
                    let state = self.plane(held)? + place;
                    if self.marks[state] == FREE {
                        self.marks[state] = PICKED_UP + side;
                        next.push(state as u32);
                    }
                }
            }
            self.states += next.len();
            std::mem::swap(&mut layer, &mut next);
            next.clear();
        }
        Ok(None)
    }

    /// Where the plane of `held` begins.
    fn plane(&mut self, held: KeySet) -> Result<usize, BudgetExceeded> {
        if let Some(&offset) = self.offsets.get(&held) {
            return Ok(offset);
        }
        let offset = self.marks.len();
        let end = u32::try_from(offset + self.flat.codes.len()).map_err(|_| BudgetExceeded)?;
        self.budget.check(end as usize + self.sets.len() * 40)?;
        let marks = self.flat.entries(held).map(|entry| match entry {
            StepResult::Free => FREE,
            StepResult::Shut => SHUT,
            StepResult::Target => TARGET,
        });
        self.marks.extend(self.flat.codes.iter().map(|&code| marks[code as usize]));
        self.sets.push(held);
        self.offsets.insert(held, offset);
        Ok(offset)
    }

    fn trace(&self, mut state: usize, last: u8) -> Route {
        let (mut mark, mut route) = (last, Vec::with_capacity(self.moves));
        for _ in 0..self.moves {
            let (plane, place) = (state / self.flat.codes.len(), state % self.flat.codes.len());
            if let (PICKED_UP.., Tile::Key(key)) = (mark, self.flat.tile(place)) {
                state = self.offsets[&self.sets[plane].minus(KeySet::NONE.with(key))] + place;
            }
            let direction = Direction::ALL[(mark % PICKED_UP) as usize];
            route.push(direction);
            state = self.flat.around(state)[direction.opposite() as usize];
            mark = self.marks[state];
        }
        route.reverse();
        Route(route)
    }
}

/// Marks the free neighbours of `batch` and writes them to `found`. Whether one is free is a coin
/// toss to the branch predictor, so the loop always writes, and counts only those that were.
fn expand(
    flat: &FlatMaze,
    marks: &mut [u8],
    batch: &[u32],
    found: &mut [u32],
    targets: &mut Vec<(usize, u8)>,
) -> usize {
    let mut count = 0;
    for &state in batch {
        for (side, neighbour) in flat.around(state as usize).into_iter().enumerate() {
            let mark = marks[neighbour];
            let free = u8::from(mark == FREE);
            marks[neighbour] = mark - free * (FREE - side as u8);
            found[count] = neighbour as u32;
            count += free as usize;
            if mark == TARGET {
                targets.push((neighbour, side as u8));
            }
        }
    }
    count
}

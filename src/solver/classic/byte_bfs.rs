//! Breadth-first search for any size and any number of keys, with one byte a state and no hashing of states.
//!
//! It visits the same states as the reference search, in order of distance, so it is exact for the same reason.
//! Each key set that the search reaches gets a plane: an array with a mark for each cell, which says whether
//! the cell is shut to that set, still free, or reached by which move. So a step reads one byte, and the marks
//! are the parent pointers too. Only a pickup looks a key set up.

use rustc_hash::FxHashMap;

use super::flat_maze::{FlatMaze, StepResult};
use crate::{
    maze::{Direction, KeySet, Route, State, Tile},
    solver::{Budget, BudgetExceeded, EngineResult},
};

/// A reached state's mark is the direction (0 to 3) of the move there, plus this number if the move picked up a key.
const PICKED_UP: u8 = 4;
const SHUT: u8 = 8;
const FREE: u8 = 9;
/// A step onto this cell picks up a new key, or wins on an exit.
const TARGET: u8 = 10;

/// How many states are expanded between two checks of the budget.
const BATCH: usize = 4096;

struct ByteBfs<'a> {
    flat: &'a FlatMaze<'a>,
    budget: &'a Budget,
    useful: KeySet,
    /// All the planes, end to end. A state is an index into this array.
    marks: Vec<u8>,
    /// The key set of each plane.
    sets: Vec<KeySet>,
    offsets: FxHashMap<KeySet, usize>,
    states: usize,
    moves: usize,
}

/// Returns the result, and how many states were reached.
pub fn search(flat: &FlatMaze, from: State, budget: &Budget) -> (EngineResult, usize) {
    let (marks, sets, offsets) = Default::default();
    let mut bfs =
        ByteBfs { flat, budget, useful: flat.useful_keys(), marks, sets, offsets, states: 1, moves: 0 };
    let result = match bfs.run(from) {
        Ok(Some(route)) => EngineResult::Found(route),
        Ok(None) => EngineResult::Exhausted,
        Err(BudgetExceeded) => EngineResult::out_of_budget(bfs.moves),
    };
    (result, bfs.states)
}

impl ByteBfs<'_> {
    fn run(&mut self, from: State) -> Result<Option<Route>, BudgetExceeded> {
        // Keys that change nothing count as held, so that picking them up adds no planes.
        let held = from.held.keys.union(self.flat.maze.keys().minus(self.useful));
        let start = self.plane(held)? + self.flat.pos(from.cell);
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
                    let (plane, pos) = (state / self.flat.codes.len(), state % self.flat.codes.len());
                    let held = self.flat.keys_after(pos, self.sets[plane]);
                    if self.flat.maze.wins(held, self.flat.tile(pos) == Tile::Exit) {
                        self.states += next.len() + 1;
                        return Ok(Some(self.trace(state, side)));
                    }
                    let state = self.plane(held)? + pos;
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

    /// The offset at which the plane of `held` begins. Adds the plane if it is new.
    fn plane(&mut self, held: KeySet) -> Result<usize, BudgetExceeded> {
        if let Some(&offset) = self.offsets.get(&held) {
            return Ok(offset);
        }
        let offset = self.marks.len();
        let end = u32::try_from(offset + self.flat.codes.len()).map_err(|_| BudgetExceeded)?;
        // A plane's entries in `sets` and `offsets` count as 40 bytes.
        self.budget.check(end as usize + self.sets.len() * 40)?;
        let marks = self.flat.step_results(held).map(|entry| match entry {
            StepResult::Free => FREE,
            StepResult::Shut => SHUT,
            StepResult::Target => TARGET,
        });
        self.marks.extend(self.flat.codes.iter().map(|&code| marks[code as usize]));
        self.sets.push(held);
        self.offsets.insert(held, offset);
        Ok(offset)
    }

    /// The route that ends with a move in direction `last` onto `state`.
    fn trace(&self, mut state: usize, last: u8) -> Route {
        let (mut mark, mut route) = (last, Vec::with_capacity(self.moves));
        for _ in 0..self.moves {
            let (plane, pos) = (state / self.flat.codes.len(), state % self.flat.codes.len());
            if let (PICKED_UP.., Tile::Key(key)) = (mark, self.flat.tile(pos)) {
                state = self.offsets[&self.sets[plane].minus(KeySet::NONE.with(key))] + pos;
            }
            let direction = Direction::ALL[(mark % PICKED_UP) as usize];
            route.push(direction);
            state = self.flat.neighbours(state)[direction.opposite() as usize];
            mark = self.marks[state];
        }
        route.reverse();
        Route(route)
    }
}

/// Marks the free neighbours of `batch`, writes them to `found` and returns their count. The processor can't predict
/// which are free, so the loop writes every neighbour, and counts only the free neighbours. Neighbours that are marked
/// `TARGET` go to `targets`.
fn expand(
    flat: &FlatMaze,
    marks: &mut [u8],
    batch: &[u32],
    found: &mut [u32],
    targets: &mut Vec<(usize, u8)>,
) -> usize {
    let mut count = 0;
    for &state in batch {
        for (side, neighbour) in flat.neighbours(state as usize).into_iter().enumerate() {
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

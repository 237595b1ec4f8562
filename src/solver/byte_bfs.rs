//! Breadth-first search for any maze, with one byte a state and no hashing of states.
//!
//! It visits the same states as the reference search, in order of distance, so it is exact for the same reason.
//! A state's byte, its mark, says whether the state is shut, still free, or reached by which move. So a move that ends
//! on floor, an arrow or ice reads one byte, and the marks are the parent pointers too. A move that ends on any other
//! tile is deferred to the end of its batch, and then made by the full rules.

use std::hint::select_unpredictable;

use super::{Budget, BudgetExceeded, EngineResult, visited_states::VisitedStates};
use crate::maze::{Direction, Inventory, Route, Tile};

/// A maze in one array with a border of walls, so that a step is an addition. An index into the array is a `pos`, and
/// an index into copies of the array that lie end to end is a `state`.
pub trait ArrayMaze {
    /// Whether the maze can have ice.
    const MAY_SLIDE: bool;

    /// The difference in position between a cell and the cell below.
    fn stride(&self) -> usize;

    /// For each position, what `mark` gives for its tile. A tile that can't affect winning may count as floor.
    fn map_tiles(&self, mark: impl Fn(Tile) -> u8) -> Vec<u8>;

    fn tile(&self, pos: usize) -> Tile;

    /// The state that each of `Direction::ALL` leads to, if the tile there acts as floor. A blocked move leads to a wall.
    fn destinations(&self, state: u32) -> [usize; 4];

    /// Like `Maze::step`, except that a blocked move returns the same state.
    fn step(&self, pos: usize, held: Inventory, direction: Direction) -> (usize, Inventory);

    fn wins(&self, pos: usize, held: Inventory) -> bool;
}

/// The mark of a state that has not been reached.
const FREE: u8 = 0;
const SHUT: u8 = 1;
/// The mark of a state that has been reached is this, plus the index of the move's direction, from 0 to 3.
const REACHED: u8 = 4;
/// Added to that mark after a slide or a pickup. The log then has the state before.
const LOGGED: u8 = 8;
/// Added to any of those marks where a move onto the tile needs the full rules.
const DEFER: u8 = 128;

/// How many states are expanded at a time. The budget is checked between the batches of a layer.
const BATCH: usize = 512;

/// A move from one state to another.
#[derive(Clone, Copy, Default)]
struct Move {
    from: u32,
    to: u32,
}

impl Move {
    /// Whether the move ends on the next cell, with nothing picked up.
    fn is_step(self, stride: usize) -> bool {
        let distance = self.from.abs_diff(self.to);
        (distance == 1) | (distance == stride as u32)
    }
}

/// A state with deferred moves. `sides` has a byte for each direction, with the `DEFER` bit of the mark there.
#[derive(Clone, Copy, Default)]
struct DeferredMoves {
    from: u32,
    sides: u32,
}

struct ByteBfs<'a, M> {
    maze: &'a M,
    budget: &'a Budget,
    marks: VisitedStates<u8>,
    /// The slides and pickups, in the order in which they were made.
    log: Vec<Move>,
    /// The states of the next layer.
    next: Vec<u32>,
    states: usize,
    moves: usize,
}

/// Returns the result, and how many states were reached. The first state must not be won already.
pub fn search(maze: &impl ArrayMaze, pos: usize, held: Inventory, budget: &Budget) -> (EngineResult, usize) {
    let blank = maze.map_tiles(|tile| match tile {
        Tile::Wall => SHUT,
        Tile::Floor | Tile::Arrow(_) | Tile::Ice => FREE,
        _ => DEFER | FREE,
    });
    let marks = VisitedStates::filling_memory(blank);
    let mut bfs = ByteBfs { maze, budget, marks, log: Vec::new(), next: Vec::new(), states: 0, moves: 0 };
    let result = match bfs.run(pos, held) {
        Ok(Some(winner)) => EngineResult::Found(bfs.trace(winner)),
        Ok(None) => EngineResult::Exhausted,
        Err(BudgetExceeded) => EngineResult::out_of_budget(bfs.moves),
    };
    (result, bfs.states + bfs.next.len())
}

impl<M: ArrayMaze> ByteBfs<'_, M> {
    /// Returns the state that wins.
    fn run(&mut self, pos: usize, held: Inventory) -> Result<Option<usize>, BudgetExceeded> {
        let start = self.marks.index(pos, held, self.budget)?;
        self.add(start, pos, REACHED);
        let mut layer = Vec::new();
        let mut found = [Move::default(); 4 * BATCH];
        let mut deferred = [DeferredMoves::default(); BATCH];
        while !self.next.is_empty() {
            layer.clear();
            std::mem::swap(&mut layer, &mut self.next);
            self.states += layer.len();
            self.moves += 1;
            for (number, batch) in layer.chunks(BATCH).enumerate() {
                if number > 0 || self.moves % 16 == 1 {
                    let lists = 4 * (layer.len() + self.next.len()) + size_of_val(&self.log[..]);
                    self.marks.check_with(lists, self.budget)?;
                }
                let (new, waiting) =
                    expand(self.maze, &mut self.marks.values, batch, &mut found, &mut deferred);
                self.next.extend(found[..new].iter().map(|made| made.to));
                if M::MAY_SLIDE {
                    self.log_slides(&mut found[..new]);
                }
                if let Some(winner) = self.make_deferred_moves(&deferred[..waiting])? {
                    return Ok(Some(winner));
                }
            }
        }
        Ok(None)
    }

    /// Makes the moves by the full rules, and returns the first new state that wins.
    fn make_deferred_moves(&mut self, deferred: &[DeferredMoves]) -> Result<Option<usize>, BudgetExceeded> {
        for &DeferredMoves { from, mut sides } in deferred {
            let (pos, held) = self.marks.state(from as usize);
            let plane = from as usize - pos;
            while sides != 0 {
                let side = sides.trailing_zeros() as usize / 8;
                sides &= sides - 1;
                let (to, after) = self.maze.step(pos, held, Direction::ALL[side]);
                let state =
                    if after == held { plane + to } else { self.marks.index(to, after, self.budget)? };
                if (after.keys, after.taken) != (held.keys, held.taken) {
                    // Any later move onto this piece within the plane would lead to the same state.
                    self.marks.values[plane + to] = SHUT;
                }
                if self.marks.values[state] & !DEFER != FREE {
                    continue;
                }
                let made = Move { from, to: state as u32 };
                self.add(state, to, REACHED + side as u8);
                if !made.is_step(self.maze.stride()) {
                    self.log_move(made);
                }
                if self.maze.wins(to, after) {
                    return Ok(Some(state));
                }
            }
        }
        Ok(None)
    }

    /// Logs the slides among `found`. It first moves them to the front of `found`, which takes no branch.
    fn log_slides(&mut self, found: &mut [Move]) {
        let (stride, mut slides) = (self.maze.stride(), 0);
        for index in 0..found.len() {
            found[slides] = found[index];
            slides += usize::from(!found[index].is_step(stride));
        }
        for &slide in &found[..slides] {
            self.log_move(slide);
        }
    }

    fn log_move(&mut self, made: Move) {
        self.marks.values[made.to as usize] |= LOGGED;
        self.log.push(made);
    }

    #[inline]
    fn add(&mut self, state: usize, pos: usize, mark: u8) {
        // A state on a tile has the tile's effect already, so only a switch can do anything when entered again.
        self.marks.values[state] = if self.maze.tile(pos) == Tile::Switch { DEFER | mark } else { mark };
        self.next.push(state as u32);
    }

    fn trace(&self, mut state: usize) -> Route {
        let (mut log, mut route) = (self.log.iter().rev(), Vec::with_capacity(self.moves));
        for _ in 0..self.moves {
            let mark = self.marks.values[state];
            let direction = Direction::ALL[usize::from(mark % 4)];
            route.push(direction);
            if mark & LOGGED == 0 {
                let (rows, cols) = direction.opposite().offset();
                state =
                    state.wrapping_add_signed(rows as isize * self.maze.stride() as isize + cols as isize);
            } else if let Some(logged) = log.find(|logged| logged.to as usize == state) {
                state = logged.from as usize;
            }
        }
        route.reverse();
        Route(route)
    }
}

/// Marks the free states that follow `batch`, and writes the moves there to `found`. Writes each state of `batch` that
/// has a deferred move to `deferred`. Returns both counts. The processor can't predict which states are free, so the
/// loop always writes, and counts only what has to be kept.
#[inline(never)]
fn expand(
    maze: &impl ArrayMaze,
    marks: &mut [u8],
    batch: &[u32],
    found: &mut [Move; 4 * BATCH],
    deferred: &mut [DeferredMoves; BATCH],
) -> (usize, usize) {
    let (mut new, mut waiting) = (0, 0);
    for &from in batch {
        let destinations = maze.destinations(from);
        let marks_met = destinations.map(|to| marks[to]);
        let (room, mut kept) = (&mut found[new..new + 4], 0);
        for (side, (to, mark)) in destinations.into_iter().zip(marks_met).enumerate() {
            marks[to] = select_unpredictable(mark == FREE, REACHED + side as u8, mark);
            room[kept] = Move { from, to: to as u32 };
            kept += usize::from(mark == FREE);
        }
        new += kept;
        let sides = u32::from_le_bytes(marks_met) & u32::from_le_bytes([DEFER; 4]);
        deferred[waiting] = DeferredMoves { from, sides };
        waiting += usize::from(sides != 0);
    }
    (new, waiting)
}

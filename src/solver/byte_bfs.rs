//! Breadth-first search for any maze, with one byte a state and no hashing of states.
//!
//! It visits the same states as the reference search, in order of distance, so it is exact for the same reason.
//! A state's byte, its mark, says whether the state is shut, still free, or reached by which move. So a step onto floor
//! reads one byte, and the marks are the parent pointers too. A step onto any other tile is deferred to the end of its
//! batch, and then made by the full rules.

use super::{Budget, BudgetExceeded, EngineResult, visited_states::VisitedStates};
use crate::maze::{Direction, Inventory, Route, Tile};

/// A maze in one array with a border of walls, so that a step is an addition. An index into the array is a `pos`.
pub trait ArrayMaze {
    /// The difference in position between a cell and the cell below.
    fn stride(&self) -> usize;

    /// For each position, what `mark` gives for its tile. A tile that can't affect winning may count as floor.
    fn map_tiles(&self, mark: impl Fn(Tile) -> u8) -> Vec<u8>;

    fn tile(&self, pos: usize) -> Tile;

    /// Like `Maze::step`, except that a blocked move returns the same state.
    fn step(&self, pos: usize, held: Inventory, direction: Direction) -> (usize, Inventory);

    fn wins(&self, pos: usize, held: Inventory) -> bool;
}

/// The mark of a state that was reached by a plain step is the index of the step's direction, from 0 to 3. After a
/// slide or a pickup it is this, and the log has the move.
const LOGGED: u8 = 4;
const SHUT: u8 = 5;
const FREE: u8 = 6;
/// Added to any of those marks where a step onto the tile needs the full rules.
const DEFER: u8 = 8;

/// How many states are expanded between two checks of the budget.
const BATCH: usize = 4096;

/// A state, and a bit for each direction in which it has a deferred move.
#[derive(Clone, Copy, Default)]
struct DeferredMoves {
    state: u32,
    sides: u8,
}

struct LoggedMove {
    from: u32,
    to: u32,
    direction: Direction,
}

struct ByteBfs<'a, M> {
    maze: &'a M,
    budget: &'a Budget,
    marks: VisitedStates<u8>,
    /// In the order in which the moves were made.
    log: Vec<LoggedMove>,
    /// The states of the next layer. Those on arrows are kept apart, since not every step can leave them.
    next: Vec<u32>,
    next_on_arrows: Vec<DeferredMoves>,
    states: usize,
    moves: usize,
}

/// Returns the result, and how many states were reached. The first state must not be won already.
pub fn search(maze: &impl ArrayMaze, pos: usize, held: Inventory, budget: &Budget) -> (EngineResult, usize) {
    let blank = maze.map_tiles(|tile| match tile {
        Tile::Wall => SHUT,
        Tile::Floor => FREE,
        _ => DEFER | FREE,
    });
    let (log, next, next_on_arrows) = Default::default();
    let mut bfs = ByteBfs {
        maze,
        budget,
        marks: VisitedStates::new(blank),
        log,
        next,
        next_on_arrows,
        states: 0,
        moves: 0,
    };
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
        self.add(start, pos, LOGGED);
        let (mut layer, mut on_arrows) = (Vec::new(), Vec::new());
        let (mut found, mut deferred) = (Vec::new(), Vec::new());
        while !self.next.is_empty() || !self.next_on_arrows.is_empty() {
            layer.clear();
            on_arrows.clear();
            std::mem::swap(&mut layer, &mut self.next);
            std::mem::swap(&mut on_arrows, &mut self.next_on_arrows);
            self.states += layer.len() + on_arrows.len();
            self.moves += 1;
            if let Some(winner) = self.make_deferred_moves(&on_arrows)? {
                return Ok(Some(winner));
            }
            for (number, batch) in layer.chunks(BATCH).enumerate() {
                if number > 0 || self.moves % 16 == 1 {
                    let lists = 4 * (layer.len() + self.next.len()) + size_of_val(&self.log[..]);
                    self.budget.check(self.marks.bytes() + lists)?;
                }
                if deferred.len() < batch.len() {
                    found.resize(4 * batch.len(), 0);
                    deferred.resize(batch.len(), DeferredMoves::default());
                }
                let (new, waiting) =
                    expand(self.maze.stride(), &mut self.marks.values, batch, &mut found, &mut deferred);
                self.next.extend_from_slice(&found[..new]);
                if let Some(winner) = self.make_deferred_moves(&deferred[..waiting])? {
                    return Ok(Some(winner));
                }
            }
        }
        Ok(None)
    }

    /// Makes moves by the full rules, and returns the first new state that wins.
    fn make_deferred_moves(&mut self, deferred: &[DeferredMoves]) -> Result<Option<usize>, BudgetExceeded> {
        for &DeferredMoves { state: from, mut sides } in deferred {
            let (pos, held) = self.marks.state(from as usize);
            while sides != 0 {
                let side = sides.trailing_zeros() as usize % 4;
                sides &= sides - 1;
                let direction = Direction::ALL[side];
                let (to, after) = self.maze.step(pos, held, direction);
                let state = if after == held {
                    from as usize - pos + to
                } else {
                    self.marks.index(to, after, self.budget)?
                };
                if self.marks.values[state] & !DEFER != FREE {
                    continue;
                }
                let is_plain_step = state == neighbours(from as usize, self.maze.stride())[side];
                if !is_plain_step {
                    self.log.push(LoggedMove { from, to: state as u32, direction });
                }
                self.add(state, to, if is_plain_step { side as u8 } else { LOGGED });
                if self.maze.wins(to, after) {
                    return Ok(Some(state));
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn add(&mut self, state: usize, pos: usize, mark: u8) {
        // A state on a tile has the tile's effect already, so only ice and a switch can do anything when entered again.
        let tile = self.maze.tile(pos);
        self.marks.values[state] = if matches!(tile, Tile::Ice | Tile::Switch) { DEFER | mark } else { mark };
        match tile {
            Tile::Arrow(_) => self.next_on_arrows.push(DeferredMoves { state: state as u32, sides: 0b1111 }),
            _ => self.next.push(state as u32),
        }
    }

    fn trace(&self, mut state: usize) -> Route {
        let (mut log, mut route) = (self.log.iter().rev(), Vec::with_capacity(self.moves));
        for _ in 0..self.moves {
            if let Some(&direction) = Direction::ALL.get(usize::from(self.marks.values[state] & !DEFER)) {
                route.push(direction);
                state = neighbours(state, self.maze.stride())[direction.opposite().index()];
            } else if let Some(logged) = log.find(|logged| logged.to as usize == state) {
                route.push(logged.direction);
                state = logged.from as usize;
            }
        }
        route.reverse();
        Route(route)
    }
}

/// In the order of `Direction::ALL`.
fn neighbours(state: usize, stride: usize) -> [usize; 4] {
    [state - stride, state + stride, state - 1, state + 1]
}

/// Marks the free neighbours of `batch` and writes them to `found`, and writes the other moves to `deferred`. Returns
/// both counts. The processor can't predict which neighbours are free, so the loop always writes, and counts only what
/// has to be kept.
fn expand(
    stride: usize,
    marks: &mut [u8],
    batch: &[u32],
    found: &mut [u32],
    deferred: &mut [DeferredMoves],
) -> (usize, usize) {
    let (mut new, mut waiting) = (0, 0);
    for &state in batch {
        let mut sides = 0;
        for (side, neighbour) in (0..).zip(neighbours(state as usize, stride)) {
            let mark = marks[neighbour];
            let is_free = u8::from(mark == FREE);
            marks[neighbour] = mark - is_free * (FREE - side);
            found[new] = neighbour as u32;
            new += usize::from(is_free);
            sides |= (mark / DEFER) << side;
        }
        deferred[waiting] = DeferredMoves { state, sides };
        waiting += usize::from(sides != 0);
    }
    (new, waiting)
}

//! Breadth-first search a whole layer at a time, for when at most six useful keys are still to be collected. A layer
//! is the states at one distance.
//!
//! Six keys make 64 key sets, so one 64-bit word says with which sets a cell can be reached within `d` moves.
//! The word for `d + 1` is the OR of the four neighbours' words, masked by the sets that may enter. On a key,
//! the bits of the sets that lack the key shift to the sets that hold it. Every state is thus first set in the
//! layer of its true distance, and the first win is a nearest win.
//!
//! The loop has no queue and no branch, so it vectorises. Every move changes the colour on a chessboard, so a
//! layer rewrites only half of the cells. A `FlatMaze` has rows of odd length, so the colour is the position modulo 2.
//!
//! The route needs no parents. Among the states of one key set, a neighbour is one move nearer or one move
//! farther. Those two distances differ by two, so the two neighbours' `phase` bits are opposite. Only a pickup comes
//! from another key set, so the neighbours of a key are logged whenever the key's cell gains states.

use super::flat_maze::{FLOOR, FlatIndex, FlatMaze, WALL, keys_on};
use crate::{
    maze::{Direction, Key, KeySet, Route, State, Tile},
    solver::{Budget, EngineResult},
};

/// For each key `k` of the six, a bit for each key set that holds the key. Set number `s` holds `k` if `s` has bit `k`.
const HOLDING: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

const MAX_CELLS_PER_KEY_SET: usize = 64;

/// Whether this search suits the maze. A layer costs the whole grid however few states are new, while the cost of a
/// queue grows with the number of key sets. So the grid's cells for each key set are limited.
pub fn fits(flat: &FlatMaze, held: KeySet) -> bool {
    let letters = flat.maze.useful_keys().minus(held).len();
    letters <= HOLDING.len() && flat.codes.len() <= MAX_CELLS_PER_KEY_SET << letters
}

/// The cells of one colour, with a word of key sets for each. Position `p` is entry `p / 2` of half `p % 2`.
struct CheckerboardHalf {
    may_enter: Vec<u64>,
    reached: Vec<u64>,
    /// A state's bit flips at each layer of this colour, starting with the layer that reached the state.
    phase: Vec<u64>,
    keys: Vec<KeyTile>,
    /// The cells on which a win can happen.
    goals: Vec<FlatIndex>,
}

/// A key, its number among the six, and the key sets that had reached its cell by the last layer.
struct KeyTile {
    pos: FlatIndex,
    number: usize,
    reached: u64,
}

/// A layer in which a key's cell gained states, with the words of its four neighbours at that time.
struct KeyCellArrival {
    pos: FlatIndex,
    layer: usize,
    number: usize,
    neighbours: [u64; 4],
}

struct BitsetBfs<'a> {
    flat: &'a FlatMaze<'a>,
    halves: [CheckerboardHalf; 2],
    arrivals: Vec<KeyCellArrival>,
    winning_sets: u64,
}

/// Returns the result, and how many states were reached.
pub fn search(flat: &FlatMaze, from: State, budget: &Budget) -> (EngineResult, usize) {
    let mut bfs = BitsetBfs::new(flat, from.held.keys);
    let start = flat.pos(from.cell);
    bfs.halves[start % 2].reached[start / 2] = 1;
    bfs.halves[start % 2].phase[start / 2] = 1;
    let (mut layer, mut checksum) = (0, 0);
    let result = loop {
        layer += 1;
        bfs.advance(start, layer);
        bfs.halves[start % 2].reached[start / 2] |= 1;
        if let Some((pos, set)) = bfs.winner((start + layer) % 2) {
            break EngineResult::Found(bfs.trace(pos, set, layer));
        }
        if layer % 32 == 1 {
            // Words only gain bits, so an equal sum means that nothing is new.
            let sum: u128 = bfs.words().map(u128::from).sum();
            if std::mem::replace(&mut checksum, sum) == sum {
                break EngineResult::Exhausted;
            }
            // Each cell has three words of 8 bytes.
            if budget.check(flat.codes.len() * 24 + bfs.arrivals.len() * size_of::<KeyCellArrival>()).is_err()
            {
                break EngineResult::out_of_budget(layer + 1);
            }
        }
    };
    (result, bfs.words().map(|word| word.count_ones() as usize).sum())
}

impl<'a> BitsetBfs<'a> {
    fn new(flat: &'a FlatMaze, held: KeySet) -> Self {
        let letters: Vec<Key> = flat.maze.useful_keys().minus(held).iter().collect();
        let number = |key: Key| letters.iter().position(|&letter| letter == key);
        let needs_exit = flat.maze.goal().needs_exit();
        let zeros = || vec![0; flat.codes.len() / 2 + 1];
        let mut halves = [(); 2].map(|()| CheckerboardHalf {
            may_enter: zeros(),
            reached: zeros(),
            phase: zeros(),
            keys: vec![],
            goals: vec![],
        });
        for (pos, &code) in flat.codes.iter().enumerate() {
            let half = &mut halves[pos % 2];
            half.may_enter[pos / 2] = u64::from(code == WALL).wrapping_sub(1);
            if code == WALL || code == FLOOR {
                continue;
            }
            match flat.tile(pos) {
                tile @ Tile::Lock(key) if keys_on(tile, held).is_none() => {
                    half.may_enter[pos / 2] = number(key).map_or(0, |number| HOLDING[number]);
                }
                Tile::Key(key) => {
                    if let Some(number) = number(key) {
                        half.may_enter[pos / 2] = HOLDING[number];
                        half.keys.push(KeyTile { pos, number, reached: 0 });
                        half.goals.extend((!needs_exit).then_some(pos));
                    }
                }
                Tile::Exit => half.goals.push(pos),
                _ => {}
            }
        }
        let required = flat.maze.required().iter().filter_map(number);
        let winning_sets = required.fold(u64::MAX, |sets, number| sets & HOLDING[number]);
        Self { flat, halves, arrivals: Vec::new(), winning_sets }
    }

    fn advance(&mut self, start: FlatIndex, layer: usize) {
        let colour = (start + layer) % 2;
        let [even, odd] = &mut self.halves;
        let (this, other) = if colour == 0 { (even, &odd.reached) } else { (odd, &even.reached) };
        // Leaves out the border, and the rows that are more than `layer` moves from the start.
        let (border, reach) = (self.flat.stride / 2 + 1, layer * self.flat.stride);
        let first = border.max(start.saturating_sub(reach) / 2);
        let count = (this.reached.len() - border).min((start + reach) / 2 + 1) - first;
        let [up, down, left, right] =
            self.flat.neighbours(2 * first + colour).map(|pos| &other[pos / 2..][..count]);
        let may_enter = &this.may_enter[first..][..count];
        let (reached, phase) = (&mut this.reached[first..][..count], &mut this.phase[first..][..count]);
        spread([up, down, left, right], may_enter, reached, phase);

        for key in &mut this.keys {
            let neighbours = self.flat.neighbours(key.pos).map(|pos| other[pos / 2]);
            let arriving = neighbours[0] | neighbours[1] | neighbours[2] | neighbours[3];
            let picked_up = (arriving & !HOLDING[key.number]) << (1 << key.number);
            let entry = key.pos / 2;
            this.phase[entry] ^= picked_up & !this.reached[entry];
            this.reached[entry] |= picked_up;
            if std::mem::replace(&mut key.reached, this.reached[entry]) != this.reached[entry] {
                self.arrivals.push(KeyCellArrival { pos: key.pos, layer, number: key.number, neighbours });
            }
        }
    }

    /// A position and a key set that win, among the cells of this colour.
    fn winner(&self, colour: usize) -> Option<(FlatIndex, u32)> {
        let half = &self.halves[colour];
        half.goals.iter().find_map(|&pos| {
            let sets = half.reached[pos / 2] & self.winning_sets;
            (sets != 0).then(|| (pos, sets.trailing_zeros()))
        })
    }

    /// The route to a winning state, followed backwards from the win.
    fn trace(&self, mut pos: FlatIndex, mut set: u32, moves: usize) -> Route {
        let mut route = vec![Direction::Up; moves];
        let mut arrivals = self.arrivals.as_slice();
        for layer in (1..=moves).rev() {
            while let [earlier @ .., last] = arrivals
                && last.layer > layer
            {
                arrivals = earlier;
            }
            let neighbours = self.flat.neighbours(pos);
            let logged =
                arrivals.iter().rev().take_while(|log| log.layer == layer).find(|log| log.pos == pos);
            let step = if let Some(log) = logged {
                let sets = [set, set & !(1 << log.number)];
                sets.into_iter()
                    .find_map(|set| Some((log.neighbours.iter().position(|word| word >> set & 1 == 1)?, set)))
            } else {
                // Whether the phase of a state reached at `layer - 1` has flipped an odd number of times.
                let flipped = ((moves - (layer - 1)) / 2 + 1) as u64 & 1;
                let nearer = |&pos: &FlatIndex| {
                    let half = &self.halves[pos % 2];
                    half.reached[pos / 2] >> set & 1 == 1 && half.phase[pos / 2] >> set & 1 == flipped
                };
                neighbours.iter().position(nearer).map(|side| (side, set))
            };
            let (side, before) = step.expect("every state but the first has a neighbour one move nearer");
            route[layer - 1] = Direction::ALL[side].opposite();
            (pos, set) = (neighbours[side], before);
        }
        Route(route)
    }

    fn words(&self) -> impl Iterator<Item = u64> + '_ {
        self.halves.iter().flat_map(|half| half.reached.iter().copied())
    }
}

/// Advances one layer. It is a function of its own so that the compiler knows that the slices don't overlap.
#[inline(never)]
fn spread(neighbours: [&[u64]; 4], may_enter: &[u64], reached: &mut [u64], phase: &mut [u64]) {
    let count = reached.len();
    let [up, down, left, right] = neighbours.map(|words| &words[..count]);
    let (may_enter, phase) = (&may_enter[..count], &mut phase[..count]);
    for i in 0..count {
        reached[i] = (up[i] | down[i] | left[i] | right[i]) & may_enter[i];
        phase[i] ^= reached[i];
    }
}

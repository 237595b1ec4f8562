//! Breadth-first search for up to six keys, a whole layer at a time.
//!
//! Six keys make 64 key sets, so one word says with which sets a cell can be reached within `d` moves.
//! The word for `d + 1` is the OR of the four neighbours' words, masked by the sets that may enter:
//! no queue and no branch, so the loop vectorises. On a key, the sets that lack it shift to those that
//! hold it. Every move changes colour on the chessboard, so a layer rewrites only half of the cells.
//!
//! The route needs no parents. Among the states of one key set, a neighbour is one move nearer or one
//! move farther, and those two distances differ in their second bit, which `phase` keeps. Only a pickup
//! comes from another key set, so the neighbours of a key are logged whenever it gains states.

use super::{
    Budget, EngineResult,
    classic::keys_on,
    flat::{FLOOR, FlatIndex, FlatMaze, WALL},
};
use crate::maze::{Direction, Key, KeySet, Route, State, Tile};

/// For each key, the key sets that hold it.
const HOLDING: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

/// A layer costs the whole grid however thin the frontier is, which only small grids can afford.
pub fn fits(flat: &FlatMaze, held: KeySet) -> bool {
    let letters = flat.useful_keys().minus(held).len();
    letters <= HOLDING.len() && flat.codes.len() <= 64 << letters
}

/// The cells of one colour. Place `p` is entry `p / 2` of half `p % 2`.
struct CheckerboardHalf {
    may_enter: Vec<u64>,
    reached: Vec<u64>,
    /// Flips at each of this half's layers from the one that reached the state.
    phase: Vec<u64>,
    keys: Vec<KeyTile>,
    goals: Vec<FlatIndex>,
}

struct KeyTile {
    place: FlatIndex,
    number: usize,
    reached: u64,
}

struct KeyPickup {
    place: FlatIndex,
    layer: usize,
    number: usize,
    around: [u64; 4],
}

struct BitsetBfs<'a> {
    flat: &'a FlatMaze<'a>,
    halves: [CheckerboardHalf; 2],
    pickups: Vec<KeyPickup>,
    winning_sets: u64,
}

pub fn search(flat: &FlatMaze, from: State, budget: &Budget) -> (EngineResult, usize) {
    let mut sweep = BitsetBfs::new(flat, from.held.keys);
    let start = flat.place(from.cell);
    sweep.halves[start % 2].reached[start / 2] = 1;
    sweep.halves[start % 2].phase[start / 2] = 1;
    let (mut layer, mut checksum) = (0, 0);
    let end = loop {
        layer += 1;
        sweep.advance(start, layer);
        sweep.halves[start % 2].reached[start / 2] |= 1;
        if let Some((place, set)) = sweep.winner((start + layer) % 2) {
            break EngineResult::Found(sweep.trace(place, set, layer));
        }
        if layer % 32 == 1 {
            // Words only gain bits, so an equal sum means that nothing is new.
            let sum: u128 = sweep.words().map(u128::from).sum();
            if std::mem::replace(&mut checksum, sum) == sum {
                break EngineResult::Exhausted;
            }
            if budget.check(flat.codes.len() * 24 + sweep.pickups.len() * size_of::<KeyPickup>()).is_err() {
                break EngineResult::spent(layer + 1);
            }
        }
    };
    (end, sweep.words().map(|word| word.count_ones() as usize).sum())
}

impl<'a> BitsetBfs<'a> {
    fn new(flat: &'a FlatMaze, held: KeySet) -> Self {
        let letters: Vec<Key> = flat.useful_keys().minus(held).iter().collect();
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
        for (place, &code) in flat.codes.iter().enumerate() {
            let half = &mut halves[place % 2];
            half.may_enter[place / 2] = u64::from(code == WALL).wrapping_sub(1);
            if code == WALL || code == FLOOR {
                continue;
            }
            match flat.tile(place) {
                tile @ Tile::Lock(key) if keys_on(tile, held).is_none() => {
                    half.may_enter[place / 2] = number(key).map_or(0, |number| HOLDING[number]);
                }
                Tile::Key(key) => {
                    if let Some(number) = number(key) {
                        half.may_enter[place / 2] = HOLDING[number];
                        half.keys.push(KeyTile { place, number, reached: 0 });
                        half.goals.extend((!needs_exit).then_some(place));
                    }
                }
                Tile::Exit => half.goals.push(place),
                _ => {}
            }
        }
        let required = flat.maze.required().iter().filter_map(number);
        let winning_sets = required.fold(u64::MAX, |sets, number| sets & HOLDING[number]);
        Self { flat, halves, pickups: Vec::new(), winning_sets }
    }

    fn advance(&mut self, start: FlatIndex, layer: usize) {
        let colour = (start + layer) % 2;
        let [even, odd] = &mut self.halves;
        let (this, other) = if colour == 0 { (even, &odd.reached) } else { (odd, &even.reached) };
        // Leaves out the rim, and the rows that are more than `layer` from the start.
        let (rim, reach) = (self.flat.stride / 2 + 1, layer * self.flat.stride);
        let first = rim.max(start.saturating_sub(reach) / 2);
        let count = (this.reached.len() - rim).min((start + reach) / 2 + 1) - first;
        let [up, down, left, right] =
            self.flat.around(2 * first + colour).map(|place| &other[place / 2..][..count]);
        let may_enter = &this.may_enter[first..][..count];
        let (reached, phase) = (&mut this.reached[first..][..count], &mut this.phase[first..][..count]);
        spread([up, down, left, right], may_enter, reached, phase);

        for key in &mut this.keys {
            let around = self.flat.around(key.place).map(|place| other[place / 2]);
            let arriving = around[0] | around[1] | around[2] | around[3];
            let picked_up = (arriving & !HOLDING[key.number]) << (1 << key.number);
            let entry = key.place / 2;
            this.phase[entry] ^= picked_up & !this.reached[entry];
            this.reached[entry] |= picked_up;
            if std::mem::replace(&mut key.reached, this.reached[entry]) != this.reached[entry] {
                self.pickups.push(KeyPickup { place: key.place, layer, number: key.number, around });
            }
        }
    }

    fn winner(&self, colour: usize) -> Option<(FlatIndex, u32)> {
        let half = &self.halves[colour];
        half.goals.iter().find_map(|&place| {
            let sets = half.reached[place / 2] & self.winning_sets;
            (sets != 0).then(|| (place, sets.trailing_zeros()))
        })
    }

    fn trace(&self, mut place: FlatIndex, mut set: u32, moves: usize) -> Route {
        let mut route = vec![Direction::Up; moves];
        let mut pickups = self.pickups.as_slice();
        for layer in (1..=moves).rev() {
            while let [earlier @ .., last] = pickups
                && last.layer > layer
            {
                pickups = earlier;
            }
            let around = self.flat.around(place);
            let logged =
                pickups.iter().rev().take_while(|log| log.layer == layer).find(|log| log.place == place);
            let step = if let Some(log) = logged {
                let sets = [set, set & !(1 << log.number)];
                sets.into_iter()
                    .find_map(|set| Some((log.around.iter().position(|word| word >> set & 1 == 1)?, set)))
            } else {
                // How often the phase of a state reached at `layer - 1` has flipped, odd or even.
                let flipped = ((moves - (layer - 1)) / 2 + 1) as u64 & 1;
                let nearer = |&place: &FlatIndex| {
                    let half = &self.halves[place % 2];
                    half.reached[place / 2] >> set & 1 == 1 && half.phase[place / 2] >> set & 1 == flipped
                };
                around.iter().position(nearer).map(|side| (side, set))
            };
            let (side, before) = step.expect("every state but the first has a neighbour one move nearer");
            route[layer - 1] = Direction::ALL[side].opposite();
            (place, set) = (around[side], before);
        }
        Route(route)
    }

    fn words(&self) -> impl Iterator<Item = u64> + '_ {
        self.halves.iter().flat_map(|half| half.reached.iter().copied())
    }
}

/// A function of its own, so that the compiler knows that the slices don't overlap.
#[inline(never)]
fn spread(around: [&[u64]; 4], may_enter: &[u64], reached: &mut [u64], phase: &mut [u64]) {
    let count = reached.len();
    let [up, down, left, right] = around.map(|words| &words[..count]);
    let (may_enter, phase) = (&may_enter[..count], &mut phase[..count]);
    for i in 0..count {
        reached[i] = (up[i] | down[i] | left[i] | right[i]) & may_enter[i];
        phase[i] ^= reached[i];
    }
}

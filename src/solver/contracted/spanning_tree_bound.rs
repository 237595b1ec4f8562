//! A lower bound for open mazes: the minimum spanning tree of the keys still missing.
//!
//! A route through those keys is a spanning tree, so it is no shorter than the minimum. A penalty on each key
//! tightens the bound (Held and Karp's idea). A route enters and leaves a key once, so the penalties add a
//! known amount to every route, while they make the minimum tree avoid branching, and so look more like a
//! route. Any penalties give a true bound; good ones are found once, by raising them where the tree branches.

use rustc_hash::FxHashMap;

use super::{
    letter_mask::{LETTERS, LetterMask, set_bits},
    precedence::{FAR, KeyPrecedence},
};

/// Distances are multiplied by this, so that a penalty can be a fraction of a move.
const SCALE: i32 = 16;

/// How many times the penalties are adjusted.
const ROUNDS: i32 = 40;

pub struct SpanningTreeBound {
    penalties: [i32; 32],
    /// The scaled distance between two letters, plus the penalties of both.
    costs: [[i32; 32]; LETTERS],
    /// The letters that can be picked up last.
    lasts: LetterMask,
    /// For a set of missing letters: the bound without the walk to the first letter, and the letters that can be first.
    memo: FxHashMap<LetterMask, (i32, LetterMask)>,
}

impl SpanningTreeBound {
    pub fn new(precedence: &KeyPrecedence, start: usize) -> Self {
        let lasts = set_bits(precedence.wanted)
            .filter(|&letter| precedence.after[letter] & precedence.wanted == 0)
            .fold(0, |set, letter| set | 1 << letter);
        let mut bound =
            Self { penalties: [0; 32], costs: [[0; 32]; LETTERS], lasts, memo: FxHashMap::default() };
        let mut best = (i32::MIN, bound.penalties);
        let mut step = 0;

        for round in 0..if precedence.wanted.count_ones() > 2 { ROUNDS } else { 0 } {
            bound.update_costs(precedence);
            let mut degrees = [0; 32];
            let (first_hop, first) = bound.first_hop(precedence, start, precedence.firsts(precedence.wanted));
            let value = first_hop + bound.tree_cost(precedence.wanted, Some(&mut degrees));
            degrees[first] += 1;
            best = best.max((value, bound.penalties));
            step = if round == 0 {
                value / precedence.wanted.count_ones() as i32 / 4
            } else {
                step - step * 3 / ROUNDS
            };
            for letter in set_bits(precedence.wanted) {
                bound.penalties[letter] =
                    (bound.penalties[letter] + step * (degrees[letter] - 2)).clamp(-FAR, FAR);
            }
        }
        bound.penalties = best.1;
        bound.update_costs(precedence);
        bound
    }

    pub fn bytes(&self) -> usize {
        // An entry has 12 bytes, and the hash table adds a control byte.
        self.memo.capacity() * 13
    }

    /// Frees the memory of the results that are kept.
    pub fn forget(&mut self) {
        self.memo = FxHashMap::default();
    }

    pub fn bound(&mut self, precedence: &KeyPrecedence, site: usize, missing: LetterMask) -> u32 {
        if missing == 0 {
            return 0;
        }
        let (rest, firsts) = self.memo.get(&missing).copied().unwrap_or_else(|| {
            let known = (self.tree_cost(missing, None), precedence.firsts(missing));
            self.memo.insert(missing, known);
            known
        });
        ((self.first_hop(precedence, site, firsts).0 + rest).max(0) as u32).div_ceil(SCALE as u32)
    }

    fn update_costs(&mut self, precedence: &KeyPrecedence) {
        for (a, costs) in self.costs.iter_mut().enumerate() {
            *costs = std::array::from_fn(|b| {
                scaled(precedence.apart[a][b]) + self.penalties[a] + self.penalties[b]
            });
        }
    }

    fn first_hop(&self, precedence: &KeyPrecedence, site: usize, firsts: LetterMask) -> (i32, usize) {
        set_bits(firsts)
            .map(|first| (scaled(precedence.reach[site][first]) + self.penalties[first], first))
            .min()
            .unwrap_or_default()
    }

    /// The cost of Prim's tree over `missing`, less the penalties that a route would pay: two for each key, but
    /// one for the last. Adds each letter's edges in the tree to `degrees`.
    fn tree_cost(&self, missing: LetterMask, mut degrees: Option<&mut [i32; 32]>) -> i32 {
        let (last_penalty, last) =
            set_bits(missing & self.lasts).map(|last| (self.penalties[last], last)).min().unwrap_or_default();
        let mut total =
            last_penalty - 2 * set_bits(missing).map(|letter| self.penalties[letter]).sum::<i32>();
        // The letters outside the tree, each with the cost of joining it.
        let (mut outside, mut count) = ([(i32::MAX, 0u8); LETTERS], 0);
        for letter in set_bits(missing & !(1 << last)) {
            outside[count].1 = letter as u8;
            count += 1;
        }
        let (mut tree, mut size) = ([last; LETTERS], 1);
        while count > 0 {
            let costs = &self.costs[tree[size - 1]];
            let mut best = (i32::MAX, 0);
            for (index, (cost, letter)) in outside[..count].iter_mut().enumerate() {
                *cost = costs[*letter as usize & 31].min(*cost);
                best = if *cost < best.0 { (*cost, index) } else { best };
            }
            let (cost, letter) = (best.0, outside[best.1].1 as usize);
            if let Some(degrees) = &mut degrees
                && let Some(&parent) = tree[..size].iter().find(|&&parent| self.costs[parent][letter] == cost)
            {
                degrees[letter] += 1;
                degrees[parent] += 1;
            }
            total += cost;
            tree[size] = letter;
            size += 1;
            count -= 1;
            outside[best.1] = outside[count];
        }
        if let Some(degrees) = degrees {
            degrees[last] += 1;
        }
        total
    }
}

/// Shortening a distance keeps the bound true, and keeps the sums within an `i32`.
fn scaled(moves: i32) -> i32 {
    moves.min(1 << 19) * SCALE
}

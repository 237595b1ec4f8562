//! A lower bound for open mazes: the cheapest tree that joins the keys still missing.
//!
//! A route through those keys is such a tree, so it is no shorter than the cheapest. A toll on each key
//! sharpens that (Held and Karp's idea): a route enters and leaves a key once, so tolls add a known
//! amount to it, while they make the cheapest tree avoid branching, and so look more like a route.
//! Any tolls give a true bound; good ones are found once, by raising them where the tree branches.

use rustc_hash::FxHashMap;

use super::{
    LETTERS, LetterMask, each,
    order::{FAR, KeyPrecedence},
};

/// Distances are multiplied by this, so that a toll can be a fraction of a move.
const SCALE: i32 = 16;

/// How often the tolls are adjusted.
const ROUNDS: i32 = 40;

pub struct Spanning {
    tolls: [i32; 32],
    /// Scaled distances with both ends' tolls.
    costs: [[i32; 32]; LETTERS],
    lasts: LetterMask,
    /// For a set of missing letters: the bound without the first hop, and the letters that can be first.
    memo: FxHashMap<LetterMask, (i32, LetterMask)>,
}

impl Spanning {
    pub fn new(order: &KeyPrecedence, start: usize) -> Self {
        let lasts = each(order.wanted)
            .filter(|&letter| order.after[letter] & order.wanted == 0)
            .fold(0, |set, letter| set | 1 << letter);
        let mut spanning =
            Self { tolls: [0; 32], costs: [[0; 32]; LETTERS], lasts, memo: FxHashMap::default() };
        let (mut best, mut step) = ((i32::MIN, spanning.tolls), 0);

        for round in 0..if order.wanted.count_ones() > 2 { ROUNDS } else { 0 } {
            spanning.charge(order);
            let mut degrees = [0; 32];
            let (first_hop, first) = spanning.first_hop(order, start, order.firsts(order.wanted));
            let value = first_hop + spanning.rest(order.wanted, Some(&mut degrees));
            degrees[first] += 1;
            best = best.max((value, spanning.tolls));
            step = if round == 0 {
                value / order.wanted.count_ones() as i32 / 4
            } else {
                step - step * 3 / ROUNDS
            };
            for letter in each(order.wanted) {
                spanning.tolls[letter] =
                    (spanning.tolls[letter] + step * (degrees[letter] - 2)).clamp(-FAR, FAR);
            }
        }
        spanning.tolls = best.1;
        spanning.charge(order);
        spanning
    }

    pub fn bytes(&self) -> usize {
        self.memo.capacity() * 13
    }

    pub fn bound(&mut self, order: &KeyPrecedence, site: usize, missing: LetterMask) -> u32 {
        if missing == 0 {
            return 0;
        }
        let (rest, firsts) = self.memo.get(&missing).copied().unwrap_or_else(|| {
            let known = (self.rest(missing, None), order.firsts(missing));
            self.memo.insert(missing, known);
            known
        });
        ((self.first_hop(order, site, firsts).0 + rest).max(0) as u32).div_ceil(SCALE as u32)
    }

    fn charge(&mut self, order: &KeyPrecedence) {
        for (a, costs) in self.costs.iter_mut().enumerate() {
            *costs = std::array::from_fn(|b| scaled(order.apart[a][b]) + self.tolls[a] + self.tolls[b]);
        }
    }

    fn first_hop(&self, order: &KeyPrecedence, site: usize, firsts: LetterMask) -> (i32, usize) {
        each(firsts)
            .map(|first| (scaled(order.reach[site][first]) + self.tolls[first], first))
            .min()
            .unwrap_or_default()
    }

    /// Prim's tree over `missing`, plus the toll that the last key saves, less the tolls of a route.
    fn rest(&self, missing: LetterMask, mut degrees: Option<&mut [i32; 32]>) -> i32 {
        let (last_toll, last) =
            each(missing & self.lasts).map(|last| (self.tolls[last], last)).min().unwrap_or_default();
        let mut total = last_toll - 2 * each(missing).map(|letter| self.tolls[letter]).sum::<i32>();
        // The letters outside the tree, each with the cost of joining it.
        let (mut outside, mut count) = ([(i32::MAX, 0u8); LETTERS], 0);
        for letter in each(missing & !(1 << last)) {
            outside[count].1 = letter as u8;
            count += 1;
        }
        let (mut tree, mut size) = ([last; LETTERS], 1);
        while count > 0 {
            let (costs, mut best) = (&self.costs[tree[size - 1]], (i32::MAX, 0));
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
            (total, tree[size]) = (total + cost, letter);
            (size, count) = (size + 1, count - 1);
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

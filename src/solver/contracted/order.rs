//! What every winning route must collect, in which forced order, and how far apart those things are.

use super::{EXIT_LETTER, LETTERS, LetterMask, each, sites::Sites};
use crate::solver::{Budget, BudgetExceeded};

/// Farther than any two cells, and small enough to add up 27 times.
pub const FAR: i32 = 1 << 24;

pub struct KeyPrecedence {
    /// The letters that every winning route picks up.
    pub wanted: LetterMask,
    /// For each letter, those that every route picks up after it.
    pub after: [LetterMask; LETTERS],
    before: [LetterMask; 32],
    /// The sites of each letter.
    pub sites: [Vec<usize>; LETTERS],
    /// For each site, the fewest moves from it to picking up each wanted letter.
    pub reach: Vec<[i32; 32]>,
    /// The fewest moves between picking up one wanted letter and another, in either order.
    pub apart: [[i32; 32]; LETTERS],
}

impl KeyPrecedence {
    /// `goal` has the letters that the goal asks for and that are not held yet.
    pub fn new(sites: &mut Sites, goal: LetterMask, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let mut before = forced_before(sites, budget)?;
        before[EXIT_LETTER] |= goal & !(1 << EXIT_LETTER);
        let wanted = each(goal).fold(goal, |wanted, letter| wanted | before[letter]);
        before[EXIT_LETTER] = wanted & !(1 << EXIT_LETTER);
        let after = std::array::from_fn(|letter| {
            (0..LETTERS)
                .filter(|&later| before[later] >> letter & 1 == 1)
                .fold(0, |set, later| set | 1 << later)
        });
        let mut order = Self {
            wanted,
            after,
            before: std::array::from_fn(|letter| before.get(letter).copied().unwrap_or(0)),
            sites: std::array::from_fn(|letter| sites.of(letter)),
            reach: vec![[FAR; 32]; sites.count()],
            apart: [[FAR; 32]; LETTERS],
        };
        for letter in each(wanted) {
            // On the way to a letter, its own locks are shut, and so are those of all that come after it.
            let nearness = sites.nearness(&order.sites[letter], 1 << letter | after[letter], budget)?;
            for (reach, moves) in order.reach.iter_mut().zip(nearness) {
                reach[letter] = moves.min(FAR as u32) as i32;
            }
        }
        for first in each(wanted) {
            for second in each(wanted & !before[first] & !(1 << first)) {
                let moves =
                    order.sites[first].iter().map(|&site| order.reach[site][second]).min().unwrap_or(FAR);
                let moves = moves.min(order.apart[first][second]);
                (order.apart[first][second], order.apart[second][first]) = (moves, moves);
            }
        }
        Ok(order)
    }

    /// Those of `missing` that no other of them has to come before.
    pub fn firsts(&self, missing: LetterMask) -> LetterMask {
        // Over all 32 lanes, so that it vectorises.
        let bits: [LetterMask; 32] = const {
            let (mut bits, mut lane) = ([0; 32], 0);
            while lane < 32 {
                bits[lane] = 1 << lane;
                lane += 1;
            }
            bits
        };
        missing
            & self
                .before
                .iter()
                .zip(bits)
                .fold(0, |firsts, (before, bit)| firsts | if before & missing == 0 { bit } else { 0 })
    }
}

/// A letter comes before another if every walk from the start to the other needs it, or needs
/// something that it comes before.
fn forced_before(sites: &mut Sites, budget: &Budget) -> Result<[LetterMask; LETTERS], BudgetExceeded> {
    let hops = sites.hops(sites.start, budget)?;
    // Shrinks from "everything", which a letter that can't be had keeps.
    let mut before: [Option<LetterMask>; LETTERS] = [None; LETTERS];
    loop {
        let known = before;
        for hop in hops {
            let earlier =
                each(hop.needs).try_fold(hop.needs, |earlier, letter| Some(earlier | before[letter]?));
            if let Some(earlier) = earlier {
                let entry = &mut before[hop.gives.trailing_zeros() as usize];
                *entry = Some(entry.unwrap_or(earlier) & earlier);
            }
        }
        if before == known {
            return Ok(before.map(|before| before.unwrap_or(0)));
        }
        budget.check(0)?;
    }
}

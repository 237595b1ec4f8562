//! Which letters every winning route must pick up, in which forced order, and how far apart they are.

use super::{
    letter_mask::{EXIT_LETTER, LETTERS, LetterMask, set_bits},
    sites::Sites,
};
use crate::solver::{Budget, BudgetExceeded};

/// Farther than any two cells, and small enough to add up 27 times.
pub const FAR: i32 = 1 << 24;

pub struct KeyPrecedence {
    /// The letters that every winning route picks up.
    pub wanted: LetterMask,
    /// For each letter, the letters that every route picks up later.
    pub after: [LetterMask; LETTERS],
    /// For each letter, the letters that every route picks up earlier. Rows are padded to 32, to vectorise.
    before: [LetterMask; 32],
    /// The sites of each letter: where its keys lie, or the exits for the exit's letter.
    pub sites: [Vec<usize>; LETTERS],
    /// For each site, the fewest moves from it to picking up each wanted letter.
    pub reach: Vec<[i32; 32]>,
    /// The fewest moves between picking up one wanted letter and another, in either order.
    pub apart: [[i32; 32]; LETTERS],
}

impl KeyPrecedence {
    /// `goal` is the letters that the goal asks for and that are not held yet.
    pub fn new(sites: &mut Sites, goal: LetterMask, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let mut before = forced_before(sites, budget)?;
        before[EXIT_LETTER] |= goal & !(1 << EXIT_LETTER);
        let wanted = set_bits(goal).fold(goal, |wanted, letter| wanted | before[letter]);
        before[EXIT_LETTER] = wanted & !(1 << EXIT_LETTER);
        let after = std::array::from_fn(|letter| {
            (0..LETTERS)
                .filter(|&later| before[later] >> letter & 1 == 1)
                .fold(0, |set, later| set | 1 << later)
        });
        let mut precedence = Self {
            wanted,
            after,
            before: std::array::from_fn(|letter| before.get(letter).copied().unwrap_or(0)),
            sites: std::array::from_fn(|letter| sites.of(letter)),
            reach: vec![[FAR; 32]; sites.count()],
            apart: [[FAR; 32]; LETTERS],
        };
        for letter in set_bits(wanted) {
            // On the way to a letter, its own locks are shut, and so are the locks of every later letter.
            let distances_from =
                sites.distances_from(&precedence.sites[letter], 1 << letter | after[letter], budget)?;
            for (reach, moves) in precedence.reach.iter_mut().zip(distances_from) {
                reach[letter] = moves.min(FAR as u32) as i32;
            }
        }
        for first in set_bits(wanted) {
            for second in set_bits(wanted & !before[first] & !(1 << first)) {
                let moves = precedence.sites[first]
                    .iter()
                    .map(|&site| precedence.reach[site][second])
                    .min()
                    .unwrap_or(FAR);
                let moves = moves.min(precedence.apart[first][second]);
                (precedence.apart[first][second], precedence.apart[second][first]) = (moves, moves);
            }
        }
        Ok(precedence)
    }

    /// The letters of `missing` that can be picked up next, because no other missing letter has to come first.
    pub fn firsts(&self, missing: LetterMask) -> LetterMask {
        // The fold runs over all 32 lanes, so that it vectorises.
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

/// For each letter, the letters that must be picked up before it. Every walk from the start to the letter needs them,
/// either for a lock on the way or to reach the key of such a lock.
fn forced_before(sites: &mut Sites, budget: &Budget) -> Result<[LetterMask; LETTERS], BudgetExceeded> {
    let hops = sites.hops(sites.start, budget)?;
    // `None` stands for every letter. The sets shrink from there, and a letter that can't be had stays `None`.
    let mut before: [Option<LetterMask>; LETTERS] = [None; LETTERS];
    loop {
        let known = before;
        for hop in hops {
            let earlier =
                set_bits(hop.needs).try_fold(hop.needs, |earlier, letter| Some(earlier | before[letter]?));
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

//! Which letters every winning route must pick up, in which forced order, and how far apart they are.

use super::{
    flags::{Flags, letters_of},
    letter_mask::{EXIT_LETTER, LETTERS, LetterMask, set_bits},
    sites::Sites,
};
use crate::solver::{Budget, BudgetExceeded};

/// Farther than any two cells, and small enough to add up for every letter.
pub const FAR: i32 = 1 << 24;

pub struct KeyPrecedence {
    /// The letters that every winning route picks up.
    pub wanted: LetterMask,
    /// The wanted letters that lie on just one cell.
    pub singles: LetterMask,
    /// For each letter, the letters that a winning route picks up later, if at all.
    pub after: [LetterMask; LETTERS],
    /// For each letter, the letters that a winning route picks up earlier. Rows are padded to 32, to vectorise.
    before: [LetterMask; 32],
    /// The sites of each letter: where its keys lie, or the exits, coins or switches.
    pub sites: [Vec<usize>; LETTERS],
    /// For each site, the fewest moves from it to picking up each wanted letter.
    pub reach: Vec<[i32; 32]>,
    /// The fewest moves between picking up one wanted letter and another, in either order.
    pub apart: [[i32; 32]; LETTERS],
}

impl KeyPrecedence {
    /// `goal` is the letters that the goal asks for and that are not held yet.
    pub fn new(sites: &mut Sites, goal: LetterMask, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let mut precedence = Self::measure(sites, goal, budget)?;
        if !sites.graph.is_reversible {
            precedence.order_one_way_letters();
        }
        for first in set_bits(precedence.wanted) {
            for second in set_bits(precedence.wanted & !precedence.before[first] & !(1 << first)) {
                let moves = precedence.between(first, second).min(precedence.apart[first][second]);
                (precedence.apart[first][second], precedence.apart[second][first]) = (moves, moves);
            }
        }
        Ok(precedence)
    }

    /// Works out `reach`, and only that part of the order which comes from what the way to a letter needs.
    pub fn measure(sites: &mut Sites, goal: LetterMask, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let mut before = forced_before(sites, budget)?;
        let wanted = set_bits(goal).fold(goal, |wanted, letter| wanted | before[letter]);
        before[EXIT_LETTER] = wanted & !(1 << EXIT_LETTER);
        let mut precedence = Self {
            wanted,
            singles: 0,
            after: [0; LETTERS],
            before,
            sites: std::array::from_fn(|_| Vec::new()),
            reach: vec![[FAR; 32]; sites.count()],
            apart: [[FAR; 32]; LETTERS],
        };
        for site in 0..sites.count() {
            set_bits(letters_of(sites.gives(site))).for_each(|letter| precedence.sites[letter].push(site));
        }
        for letter in set_bits(wanted) {
            let own = &precedence.sites[letter];
            let is_single = own.iter().all(|&site| sites.cell(site) == sites.cell(own[0]));
            precedence.singles |= LetterMask::from(is_single) << letter;
        }
        precedence.update_after();
        precedence.measure_reach(sites, budget)?;
        Ok(precedence)
    }

    /// Whether `second` is wanted, and can't be picked up after `first`.
    pub fn is_cut_off(&self, first: usize, second: usize) -> bool {
        first != second && self.wanted >> second & 1 == 1 && self.between(first, second) == FAR
    }

    /// Whether a wanted letter can't be picked up after some letter that has to come before it.
    pub fn is_cut_off_by_need(&self, letter: usize) -> bool {
        set_bits(self.before[letter]).any(|needed| self.is_cut_off(needed, letter))
    }

    /// Whether some wanted letter has to come before itself, so that no route wins.
    pub fn is_circular(&self) -> bool {
        set_bits(self.wanted).any(|letter| self.before[letter] >> letter & 1 == 1)
    }

    /// The letters of `missing` that can be picked up next, because no other missing letter has to come first.
    pub fn firsts(&self, missing: LetterMask) -> LetterMask {
        missing & self.ready(missing)
    }

    /// The letters, wanted or not, that no letter of `missing` has to come before.
    pub fn ready(&self, missing: LetterMask) -> LetterMask {
        // The fold runs over all 32 lanes, so that it vectorises.
        let bits: [LetterMask; 32] = const {
            let (mut bits, mut lane) = ([0; 32], 0);
            while lane < 32 {
                bits[lane] = 1 << lane;
                lane += 1;
            }
            bits
        };
        self.before
            .iter()
            .zip(bits)
            .fold(0, |ready, (before, bit)| ready | if before & missing == 0 { bit } else { 0 })
    }

    fn between(&self, first: usize, second: usize) -> i32 {
        self.sites[first].iter().map(|&site| self.reach[site][second]).min().unwrap_or(FAR)
    }

    fn update_after(&mut self) {
        for later in 0..LETTERS {
            set_bits(self.before[later]).for_each(|letter| self.after[letter] |= 1 << later);
        }
    }

    /// On the way to a letter, its own locks are shut, and so are the locks of every later letter.
    fn measure_reach(&mut self, sites: &mut Sites, budget: &Budget) -> Result<(), BudgetExceeded> {
        // With many keys of one letter, one search from all of them saves a search from each.
        if sites.graph.is_reversible && sites.count() > 32 {
            for letter in set_bits(self.wanted) {
                let distances =
                    sites.distances_from(&self.sites[letter], 1 << letter | self.after[letter], budget)?;
                for (reach, moves) in self.reach.iter_mut().zip(distances) {
                    reach[letter] = moves.map_or(FAR, |moves| moves.min(FAR as u32) as i32);
                }
            }
            return Ok(());
        }
        for (site, reach) in self.reach.iter_mut().enumerate() {
            // A search may start on an exit, and then without the keys that come before it.
            let own = letters_of(sites.gives(site)) & !(1 << EXIT_LETTER);
            let held = set_bits(own).fold(own, |held, letter| held | self.before[letter]);
            let ended = sites.graph.layout.ended_conditions(held.into());
            for hop in sites.find_hops(site, budget)? {
                for letter in set_bits(letters_of(hop.gives) & self.wanted) {
                    if hop.needs & (ended | Flags::from(1 << letter | self.after[letter])) == 0 {
                        reach[letter] = reach[letter].min(hop.moves.min(FAR as u32) as i32);
                    }
                }
            }
        }
        Ok(())
    }

    /// A wanted letter that can't be reached from another letter has to come before that letter.
    fn order_one_way_letters(&mut self) {
        for letter in (0..LETTERS).filter(|&letter| letter != EXIT_LETTER && !self.sites[letter].is_empty()) {
            let cut_off = set_bits(self.wanted).filter(|&other| self.is_cut_off(letter, other));
            self.before[letter] |= cut_off.fold(0, |set, other| set | 1 << other);
        }
        for middle in 0..LETTERS {
            let earlier = self.before[middle];
            for before in self.before.iter_mut().filter(|before| **before >> middle & 1 == 1) {
                *before |= earlier;
            }
        }
        self.update_after();
    }
}

/// For each letter, the letters that must be picked up before it. Every walk from the start to the letter needs them,
/// either for a lock on the way or to reach the key of such a lock.
fn forced_before(sites: &mut Sites, budget: &Budget) -> Result<[LetterMask; 32], BudgetExceeded> {
    let hops = sites.find_hops(sites.start, budget)?;
    // `None` stands for every letter. The sets shrink from there, and a letter that can't be had stays `None`.
    let mut before: [Option<LetterMask>; 32] = [None; 32];
    loop {
        let known = before;
        for hop in hops {
            let needs = letters_of(hop.needs);
            let earlier = set_bits(needs).try_fold(needs, |earlier, letter| Some(earlier | before[letter]?));
            if let (Some(earlier), Some(letter)) = (earlier, set_bits(letters_of(hop.gives)).next()) {
                before[letter] = Some(before[letter].unwrap_or(earlier) & earlier);
            }
        }
        if before == known {
            return Ok(before.map(|before| before.unwrap_or(0)));
        }
        budget.check(0)?;
    }
}

//! A lower bound for letters with several keys: the exact shortest tour through every subset of some chosen letters.
//!
//! A site is the start, a key or an exit. The other bounds leave such a letter out, or treat it as being at all its
//! sites at once. This bound visits one site of each letter, as a route does. Leaving letters out can only shorten a
//! tour, so the bound is true whichever letters are chosen. It is tight because the next letter chosen is always the
//! farthest from the best tour so far, and most of the rest are then picked up in passing.

use super::{
    flags::letters_of,
    letter_mask::{COIN_LETTER, EXIT_LETTER, LetterMask, set_bits},
    precedence::KeyPrecedence,
    sites::Sites,
};
use crate::solver::{Budget, BudgetExceeded};

/// With more sites, the table would cost more than it saves.
const MOST_SITES: usize = 512;
/// Rows are padded to a multiple of this, so that the sums vectorise.
const LANES: usize = 16;

/// Sums saturate, which only lowers the bound.
type Moves = i16;

pub struct TourBound {
    width: usize,
    /// A row for each site: the fewest moves to that site from each site.
    to_site: Vec<Moves>,
    /// The chosen letters. Each has a bit, in this order, in the number of a row of `table`.
    letters: Vec<TourLetter>,
    /// A row for each set of missing letters: the fewest moves that win from each site.
    table: Vec<Moves>,
}

struct TourLetter {
    letter: usize,
    sites: Vec<usize>,
    /// The bits of the chosen letters that have to come before this letter.
    before: usize,
}

impl TourBound {
    /// `None` if there are too many sites.
    pub fn new(
        sites: &mut Sites,
        precedence: &KeyPrecedence,
        budget: &Budget,
    ) -> Result<Option<Self>, BudgetExceeded> {
        if sites.count() > MOST_SITES {
            return Ok(None);
        }
        let width = sites.count().next_multiple_of(LANES);
        let mut to_site = vec![Moves::MAX; width * sites.count()];
        for from in 0..sites.count() {
            for hop in sites.find_hops(from, budget)? {
                // A coin need not be the first coin, so what follows the first may be held on the way to it.
                let letters = letters_of(hop.gives) & !(1 << COIN_LETTER);
                if set_bits(letters).all(|letter| letters_of(hop.needs) & precedence.after[letter] == 0) {
                    let moves = &mut to_site[hop.to as usize * width + from];
                    *moves = Moves::try_from(hop.moves).unwrap_or(Moves::MAX).min(*moves);
                }
            }
        }
        let needs_exit = precedence.wanted >> EXIT_LETTER & 1 == 1;
        let mut table = vec![if needs_exit { Moves::MAX } else { 0 }; width];
        for &exit in &precedence.sites[EXIT_LETTER] {
            lower(&mut table, &to_site[exit * width..][..width], 0);
        }
        Ok(Some(Self { width, to_site, letters: Vec::new(), table }))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.table[..]) + size_of_val(&self.to_site[..])
    }

    /// The bound at each site, for someone who lacks the letters `missing` and goes to that site next.
    pub fn row(&self, missing: LetterMask) -> &[Moves] {
        let set = self.letters.iter().rev().fold(0, |set, chosen| set << 1 | (missing >> chosen.letter & 1));
        &self.table[set as usize * self.width..][..self.width]
    }

    /// Chooses more letters, up to `most` or as far as `bytes` allow. Each letter doubles the table.
    pub fn grow(
        &mut self,
        most: usize,
        bytes: usize,
        precedence: &KeyPrecedence,
        start: usize,
        budget: &Budget,
    ) -> Result<(), BudgetExceeded> {
        while self.letters.len() < most && 2 * self.bytes() <= bytes {
            let Some(letter) = self.farthest_letter(precedence, start) else { break };
            self.add(letter, precedence, budget)?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        letter: usize,
        precedence: &KeyPrecedence,
        budget: &Budget,
    ) -> Result<(), BudgetExceeded> {
        let (width, new) = (self.width, self.letters.len());
        let mut before = 0;
        for (bit, other) in self.letters.iter_mut().enumerate() {
            other.before |= (precedence.after[letter] as usize >> other.letter & 1) << new;
            before |= (precedence.after[other.letter] as usize >> letter & 1) << bit;
        }
        self.letters.push(TourLetter { letter, sites: precedence.sites[letter].clone(), before });
        self.table.reserve_exact(self.table.len());
        for set in 1 << new..2usize << new {
            if set % 4096 == 0 {
                budget.check(0)?;
            }
            self.table.resize((set + 1) * width, Moves::MAX);
            let (known, row) = self.table.split_at_mut(set * width);
            for bit in set_bits(set as LetterMask).filter(|&bit| self.letters[bit].before & set == 0) {
                for &site in &self.letters[bit].sites {
                    lower(
                        row,
                        &self.to_site[site * width..][..width],
                        known[(set ^ 1 << bit) * width + site],
                    );
                }
            }
        }
        Ok(())
    }

    fn between(&self, from: usize, to: usize) -> i32 {
        self.to_site[to * self.width + from].into()
    }

    /// The sites of a shortest tour through all the chosen letters, the start first.
    fn best_tour(&self, start: usize) -> Vec<usize> {
        let mut tour = vec![start];
        let mut here = start;
        let mut set = (1usize << self.letters.len()) - 1;
        loop {
            let firsts = set_bits(set as LetterMask).filter(|&bit| self.letters[bit].before & set == 0);
            let hops = firsts
                .flat_map(|bit| self.letters[bit].sites.iter().map(move |&site| (site, set ^ 1 << bit)));
            let total = |&(site, rest): &(usize, usize)| {
                self.between(here, site) + i32::from(self.table[rest * self.width + site])
            };
            let Some(next) = hops.min_by_key(total) else { return tour };
            (here, set) = next;
            tour.push(here);
        }
    }

    /// The letter that would add the longest detour to the best tour so far.
    fn farthest_letter(&self, precedence: &KeyPrecedence, start: usize) -> Option<usize> {
        let tour = self.best_tour(start);
        let last = tour[tour.len() - 1];
        let to_end = |site: usize| i32::from(self.table[site]);
        let detour = |&site: &usize| {
            let within = tour.windows(2).map(|hop| {
                self.between(hop[0], site) + self.between(site, hop[1]) - self.between(hop[0], hop[1])
            });
            let least = within.fold(self.between(last, site) + to_end(site) - to_end(last), i32::min);
            (least, tour.iter().map(|&stop| self.between(stop, site)).min())
        };
        let chosen =
            self.letters.iter().fold(1 << EXIT_LETTER, |set: LetterMask, chosen| set | 1 << chosen.letter);
        set_bits(precedence.wanted & !chosen)
            .max_by_key(|&letter| precedence.sites[letter].iter().map(detour).min())
    }
}

/// Lowers each value of `row` to the same value of `first` plus `rest`, where that is less.
fn lower(row: &mut [Moves], first: &[Moves], rest: Moves) {
    for (row, first) in row.as_chunks_mut::<LANES>().0.iter_mut().zip(first.as_chunks::<LANES>().0) {
        *row = std::array::from_fn(|lane| row[lane].min(first[lane].saturating_add(rest)));
    }
}

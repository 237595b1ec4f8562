//! The heuristic of the search: the greatest of several lower bounds on the moves that win from a stop.

use super::{
    coin_bound::CoinBound,
    cut_bound::CutBound,
    flags::{Pieces, letters_of},
    letter_mask::{LetterMask, set_bits},
    precedence::KeyPrecedence,
    sites::Sites,
    spanning_tree_bound::SpanningTreeBound,
    tour_bound::TourBound,
};
use crate::solver::{Budget, BudgetExceeded};

pub struct Bounds {
    pub precedence: KeyPrecedence,
    cuts: CutBound,
    /// Left out where the cut bound alone is nearly exact, since this bound costs more to work out.
    spanning: Option<SpanningTreeBound>,
    coins: Option<CoinBound>,
    /// Made only once a search has turned out to be hard. The search reads this bound a whole row at a time.
    pub tours: Option<TourBound>,
}

impl Bounds {
    /// `goal` is the letters that a win still needs, and `useless` the keys that change nothing.
    pub fn new(
        sites: &mut Sites,
        goal: LetterMask,
        useless: Pieces,
        budget: &Budget,
    ) -> Result<Self, BudgetExceeded> {
        let precedence = KeyPrecedence::new(sites, goal, budget)?;
        let cuts = CutBound::new(&precedence);
        let letters =
            (0..sites.count()).fold(0, |letters, site| letters | letters_of(sites.gives(site) & !useless));
        let spanning = (precedence.singles != letters || !cuts.is_tight(&precedence))
            .then(|| SpanningTreeBound::new(&precedence, sites.start));
        Ok(Self { coins: CoinBound::new(sites, &precedence), precedence, cuts, spanning, tours: None })
    }

    pub fn bytes(&self) -> usize {
        self.kept_bytes() + self.tours.as_ref().map_or(0, TourBound::bytes)
    }

    /// The memory of the results that are kept.
    pub fn kept_bytes(&self) -> usize {
        self.spanning.as_ref().map_or(0, SpanningTreeBound::bytes)
            + self.coins.as_ref().map_or(0, CoinBound::bytes)
    }

    /// Frees the memory of the results that are kept.
    pub fn forget(&mut self) {
        if let Some(spanning) = &mut self.spanning {
            spanning.forget();
        }
        if let Some(coins) = &mut self.coins {
            coins.forget();
        }
    }

    pub fn missing(&self, held: Pieces) -> LetterMask {
        self.precedence.wanted & !letters_of(held)
    }

    /// The bound for someone on `site`, who has just picked up what it gives, unless it is an exit where the search starts.
    pub fn at(&mut self, sites: &Sites, site: usize, held: Pieces) -> u32 {
        let (precedence, missing) = (&self.precedence, self.missing(held));
        let by_cuts = match letters_of(sites.gives(site) & held) & precedence.singles {
            // In a classic maze such sites are mostly twins, which are many, and this bound says little of them.
            0 if sites.graph.is_reversible => 0,
            0 => self.cuts.bound_elsewhere(precedence, site, missing),
            single => self.cuts.bound(precedence, single.trailing_zeros() as usize, missing),
        };
        let by_tree = self.spanning.as_mut().map_or(0, |spanning| spanning.bound(precedence, site, missing));
        let by_coins = self.coins.as_mut().map_or(0, |coins| coins.bound(&sites.graph.layout, site, held));
        by_cuts.max(by_tree).max(by_coins)
    }

    /// A bound at the same place for only the routes that end with one of the singles `ends`.
    pub fn ending_at(&self, sites: &Sites, site: usize, held: Pieces, ends: LetterMask) -> u32 {
        let here = set_bits(letters_of(sites.gives(site)) & self.precedence.singles).next();
        here.map_or(0, |here| self.cuts.bound_ending_at(&self.precedence, here, self.missing(held), ends))
    }
}

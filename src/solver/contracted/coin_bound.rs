//! A lower bound that knows that tolls need coins.
//!
//! Every win pays some least number of tolls, and so picks up as many coins. A route that has n more coins to pick up
//! walks to a first coin, makes n − 1 walks between coins, and goes on from a last coin to the win. Those n − 1 walks
//! form no loop, so they are no shorter than the first n − 1 edges that Kruskal's spanning tree takes.

use rustc_hash::FxHashMap;

use super::{
    flags::{FlagLayout, Pieces, letters_of},
    letter_mask::{EXIT_LETTER, LETTERS, set_bits},
    precedence::{FAR, KeyPrecedence},
    sites::Sites,
};
use crate::maze::Tokens;

/// A set of coins, by their numbers among the maze's coins and tolls.
type CoinSet = u32;

pub struct CoinBound {
    /// The tolls that every win pays.
    forced: Pieces,
    /// How many tolls the way to one wanted letter takes at the least.
    least_tolls: u32,
    /// For each site, the fewest moves to each coin.
    to_coin: Vec<[u32; Tokens::MOST]>,
    /// For each coin, the fewest moves to where the win could be.
    to_end: [u32; Tokens::MOST],
    /// Each pair of coins after the fewest moves between them, the nearest first.
    pairs: Vec<(u32, usize, usize)>,
    /// For the coins that are left and how many are needed: the bound without the walk to the first.
    memo: FxHashMap<(CoinSet, u32), u32>,
}

fn coin_set(flags: Pieces, layout: &FlagLayout) -> CoinSet {
    ((flags & layout.coins) >> LETTERS) as CoinSet
}

impl CoinBound {
    /// `None` if a win may need just one coin, which the other bounds know as a letter. All hops must have been found.
    pub fn new(sites: &Sites, precedence: &KeyPrecedence) -> Option<Self> {
        let layout = &sites.graph.layout;
        let (mut forced, mut least_tolls) = (0, 0);
        for letter in set_bits(precedence.wanted).filter(|_| layout.tolls != 0) {
            let hops = sites.hops(sites.start).iter().filter(|hop| letters_of(hop.gives) == 1 << letter);
            let tolls = hops.map(|hop| layout.tolls_of(hop.needs));
            forced |= tolls.clone().reduce(|all, tolls| all & tolls).unwrap_or(0);
            least_tolls = tolls.map(Pieces::count_ones).min().unwrap_or(0).max(least_tolls);
        }
        if least_tolls.max(forced.count_ones()) <= u32::from(layout.first_coins == 0).max(layout.first_coins)
        {
            return None;
        }

        let mut to_coin = vec![[FAR as u32; Tokens::MOST]; sites.count()];
        let mut between = [[FAR as u32; Tokens::MOST]; Tokens::MOST];
        let mut to_end = [FAR as u32; Tokens::MOST];
        let ends =
            if precedence.wanted >> EXIT_LETTER & 1 == 1 { 1 << EXIT_LETTER } else { precedence.wanted };
        for (site, to_coin) in to_coin.iter_mut().enumerate() {
            for hop in sites.hops(site) {
                set_bits(coin_set(hop.gives, layout))
                    .for_each(|coin| to_coin[coin] = to_coin[coin].min(hop.moves));
            }
            for coin in set_bits(coin_set(sites.gives(site), layout)) {
                between[coin] = std::array::from_fn(|other| between[coin][other].min(to_coin[other]));
                to_end[coin] =
                    set_bits(ends).map(|end| precedence.reach[site][end] as u32).fold(to_end[coin], u32::min);
            }
        }
        let coins = coin_set(layout.coins, layout);
        let pairs = set_bits(coins).flat_map(|a| set_bits(coins & ((1 << a) - 1)).map(move |b| (a, b)));
        let mut pairs: Vec<_> = pairs.map(|(a, b)| (between[a][b].min(between[b][a]), a, b)).collect();
        pairs.sort_unstable();
        Some(Self { forced, least_tolls, to_coin, to_end, pairs, memo: FxHashMap::default() })
    }

    pub fn bytes(&self) -> usize {
        // An entry has 12 bytes, and the hash table adds a control byte.
        self.memo.capacity() * 13 + size_of_val(&self.to_coin[..])
    }

    /// Frees the memory of the results that are kept.
    pub fn forget(&mut self) {
        self.memo = FxHashMap::default();
    }

    pub fn bound(&mut self, layout: &FlagLayout, site: usize, held: Pieces) -> u32 {
        let tolls = self.least_tolls.max((self.forced | held & layout.tolls).count_ones());
        let needed = tolls.saturating_sub(layout.first_coins + coin_set(held, layout).count_ones());
        let left = coin_set(!held, layout);
        if needed == 0 {
            return 0;
        }
        if needed > left.count_ones() {
            return FAR as u32;
        }
        let rest = *self.memo.entry((left, needed)).or_insert_with(|| {
            forest(&self.pairs, left, needed - 1)
                + set_bits(left).map(|coin| self.to_end[coin]).min().unwrap_or(0)
        });
        rest + set_bits(left).map(|coin| self.to_coin[site][coin]).min().unwrap_or(0)
    }
}

/// The length of the shortest `edges` pairs among `coins` that form no loop.
fn forest(pairs: &[(u32, usize, usize)], coins: CoinSet, edges: u32) -> u32 {
    let mut joined: [CoinSet; Tokens::MOST] = std::array::from_fn(|coin| 1 << coin);
    let mut joins = |a: usize, b: usize| {
        let is_new = coins >> a & coins >> b & 1 == 1 && joined[a] != joined[b];
        if is_new {
            let both = joined[a] | joined[b];
            set_bits(both).for_each(|coin| joined[coin] = both);
        }
        is_new
    };
    pairs.iter().filter(|&&(_, a, b)| joins(a, b)).take(edges as usize).map(|&(moves, ..)| moves).sum()
}

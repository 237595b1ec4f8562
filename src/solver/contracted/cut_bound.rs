//! A lower bound that knows about locks: count how often a route must cross each of some cuts.
//!
//! A cut splits the keys into an inside and an outside, and has a width. The widths are chosen so that the cuts
//! between any two keys add up to no more than the keys' distance. So a route is at least as long as the widths
//! that it crosses. In a tree-shaped maze the cuts are just the corridors, and the sum is the distance.
//!
//! Locks force crossings. If `a` inside must come before `b` outside, and `b` before `c` inside, the cut is
//! crossed twice, however well the rest is planned. And the side on which the route ends says whether the count
//! is odd or even.

use super::{
    letter_mask::{LETTERS, LetterMask, low_bits, set_bits},
    precedence::{FAR, KeyPrecedence},
};

/// Joining the letters two at a time makes fewer clusters than this, and each cluster has one cut.
const CUTS: usize = 64;

pub struct CutBound {
    /// The letters that a win needs and that lie in just one place. Any other letter could lie on both sides of a cut.
    singles: LetterMask,
    /// The singles that no other single has to follow.
    lasts: LetterMask,
    /// For each letter, a bit for each cut that has the letter inside.
    inside: [u64; LETTERS],
    /// For each letter and cut: twice the crossings from the letter to the end of the longest chain of letters
    /// that must follow, plus one if the letter is inside.
    chains: [[u8; CUTS]; LETTERS],
    /// The width of each cut, doubled so that halves stay whole.
    widths: [i16; CUTS],
    /// The sum of the widths for each value of each byte of a set of cuts.
    sums: Box<[[u32; 256]; CUTS / 8]>,
}

impl CutBound {
    pub fn new(precedence: &KeyPrecedence) -> Self {
        let only = |keep: &dyn Fn(usize) -> bool| {
            set_bits(precedence.wanted)
                .filter(|&letter| keep(letter))
                .fold(0, |set, letter| set | 1 << letter)
        };
        let singles = precedence.singles;
        let lasts = singles & only(&|letter| precedence.after[letter] & singles == 0);
        let (mut inside, mut widths) = ([0u64; LETTERS], [0; CUTS]);
        for (cut, (letters, width)) in choose_cuts(precedence, singles).into_iter().enumerate() {
            // A narrower cut keeps the bound true.
            widths[cut] = width.min(i16::MAX.into()) as i16;
            set_bits(letters).for_each(|letter| inside[letter] |= 1 << cut);
        }
        let mut bound = Self {
            singles,
            lasts,
            inside,
            chains: [[0; CUTS]; LETTERS],
            widths,
            sums: Box::new([[0; 256]; _]),
        };

        let mut latest_first: Vec<usize> = set_bits(singles).collect();
        latest_first.sort_by_key(|&letter| (precedence.after[letter] & singles).count_ones());
        for letter in latest_first {
            let own: [u8; CUTS] = std::array::from_fn(|cut| (inside[letter] >> cut & 1) as u8);
            bound.chains[letter] = own;
            let crossings = bound.crossings(letter, precedence.firsts(precedence.after[letter] & singles));
            bound.chains[letter] = std::array::from_fn(|cut| 2 * crossings[cut] + own[cut]);
        }
        for (sums, widths) in bound.sums.iter_mut().zip(widths.chunks(8)) {
            for byte in 1..256usize {
                sums[byte] = sums[byte & (byte - 1)] + widths[byte.trailing_zeros() as usize] as u32;
            }
        }
        bound
    }

    /// Whether the cuts account for at least 95% of the distances, as in a maze that is nearly a tree.
    pub fn is_tight(&self, precedence: &KeyPrecedence) -> bool {
        let (mut covered, mut apart) = (0u64, 0u64);
        for a in set_bits(self.singles) {
            for b in set_bits(self.singles & ((1 << a) - 1)) {
                covered += u64::from(self.width_of(self.inside[a] ^ self.inside[b]));
                apart += 2 * precedence.apart[a][b] as u64;
            }
        }
        100 * covered >= 95 * apart
    }

    fn width_of(&self, cuts: u64) -> u32 {
        self.sums.iter().zip(cuts.to_le_bytes()).map(|(sums, byte)| sums[byte as usize]).sum()
    }

    /// The bound at a site that is not a single's: the way to a first single, and the bound from there.
    pub fn bound_elsewhere(&self, precedence: &KeyPrecedence, site: usize, missing: LetterMask) -> u32 {
        let total = |first: usize| {
            precedence.reach[site][first] as u32 + self.bound(precedence, first, missing & !(1 << first))
        };
        set_bits(precedence.firsts(missing & self.singles)).map(total).min().unwrap_or(0)
    }

    /// The bound for someone who has just picked up the single `here`.
    pub fn bound(&self, precedence: &KeyPrecedence, here: usize, missing: LetterMask) -> u32 {
        match missing & self.singles {
            0 => 0,
            missing => self.bound_ending_at(precedence, here, missing, missing),
        }
    }

    /// The same for the routes whose last single is one of `ends`. It is [`FAR`] if none of those can be the last.
    pub fn bound_ending_at(
        &self,
        precedence: &KeyPrecedence,
        here: usize,
        missing: LetterMask,
        ends: LetterMask,
    ) -> u32 {
        let (missing, ends) = (missing & self.singles, ends & self.lasts);
        if ends == 0 {
            return FAR as u32;
        }
        let crossings = self.crossings(here, precedence.firsts(missing));
        let forced = crossings
            .iter()
            .zip(&self.widths)
            .map(|(&count, &width)| i32::from(count) * i32::from(width))
            .sum::<i32>() as u32;
        let odd = crossings
            .as_chunks()
            .0
            .iter()
            .rev()
            .fold(0u64, |odd, &eight| odd << 8 | u64::from(low_bits(eight)));
        let ending = set_bits(ends).map(|last| self.width_of(odd ^ self.inside[here] ^ self.inside[last]));
        (forced + ending.min().unwrap_or(0)).div_ceil(2)
    }

    /// How often each cut must be crossed from the letter `here`, to follow the chain of each of `firsts`.
    fn crossings(&self, here: usize, firsts: LetterMask) -> [u8; CUTS] {
        let mut most = [0u8; CUTS];
        let here = &self.chains[here];
        for first in set_bits(firsts) {
            let chain = &self.chains[first];
            for cut in 0..CUTS {
                most[cut] = most[cut].max((chain[cut] >> 1) + ((chain[cut] ^ here[cut]) & 1));
            }
        }
        most
    }
}

/// Returns the letters inside each cut, and its width. Each cluster of keys gets a cut as wide as its [`limb_length`];
/// then the two nearest clusters are joined, until one is left. `slack` is the distance that no cut has used yet. It
/// never goes below zero, which is all that the bound needs.
fn choose_cuts(precedence: &KeyPrecedence, singles: LetterMask) -> Vec<(LetterMask, i32)> {
    let mut slack = precedence.apart.map(|row| row.map(|moves| 2 * moves));
    let mut members: [LetterMask; LETTERS] = std::array::from_fn(|letter| 1 << letter);
    let (mut widths, mut done) = ([0; LETTERS], Vec::new());
    let widen = |slack: &mut [[i32; 32]; LETTERS], widths: &mut [i32; LETTERS], cluster: usize, by: i32| {
        widths[cluster] += by;
        slack[cluster].iter_mut().for_each(|slack| *slack -= by);
        slack.iter_mut().for_each(|row| row[cluster] -= by);
    };
    let (mut clusters, mut fresh) = (singles, singles);
    while clusters.count_ones() > 1 {
        for cluster in set_bits(fresh) {
            let limb = limb_length(&slack, cluster, clusters & !(1 << cluster));
            widen(&mut slack, &mut widths, cluster, limb);
        }
        let (a, b) = nearest_pair(&slack, clusters);
        let half = slack[a][b] / 2;
        if half > 0 {
            set_bits(clusters).for_each(|cluster| widen(&mut slack, &mut widths, cluster, half));
        }
        done.extend([a, b].map(|cluster| (members[cluster], std::mem::take(&mut widths[cluster]))));
        clusters &= !(1 << b);
        fresh = 1 << a;
        members[a] |= members[b];
        for other in set_bits(clusters & !fresh) {
            let least = slack[a][other].min(slack[b][other]);
            (slack[a][other], slack[other][a]) = (least, least);
        }
    }
    done
}

/// The limb of `cluster`: half of the least detour that a visit adds to the way between two `others`.
fn limb_length(slack: &[[i32; 32]; LETTERS], cluster: usize, others: LetterMask) -> i32 {
    let own = &slack[cluster];
    let mut least = i32::MAX;
    for a in set_bits(others) {
        let onward =
            set_bits(others & ((1 << a) - 1)).fold(own[a], |onward, b| onward.min(own[b] - slack[a][b]));
        least = least.min(own[a] + onward);
        if least < 2 {
            return 0;
        }
    }
    least / 2
}

fn nearest_pair(slack: &[[i32; 32]; LETTERS], clusters: LetterMask) -> (usize, usize) {
    let (mut least, mut pair) = (i32::MAX, (0, 0));
    for a in set_bits(clusters) {
        for b in set_bits(clusters & ((1 << a) - 1)) {
            if slack[a][b] < least {
                least = slack[a][b];
                pair = (a, b);
            }
        }
    }
    pair
}

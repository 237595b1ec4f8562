//! A lower bound that knows about locks: count how often a route must cross each of some fences.
//!
//! A fence parts the keys in two and has a width. The widths are chosen so that those between any two
//! keys add up to no more than the keys' distance; so a route is at least as long as the widths that
//! it crosses. In a tree-shaped maze the fences are just the corridors, and the sum is the distance.
//!
//! Locks force crossings: if `a` on this side must come before `b` on that side, and `b` before `c` on
//! this, the fence is crossed twice, however well the rest is planned. And the side on which the route
//! ends says whether the count is odd or even.

use super::{LETTERS, LetterMask, each, low_bits, order::KeyPrecedence};

/// Joining 27 points two at a time makes fewer clusters than this, and each cluster has one fence.
const FENCES: usize = 64;

pub struct Cuts {
    /// The wanted letters that lie in one place only. Twins are on no certain side.
    pub singles: LetterMask,
    /// Those of them that can be the last.
    lasts: LetterMask,
    /// For each letter, a bit for each fence that it is inside of.
    inside: [u64; LETTERS],
    /// For each letter, twice the crossings of each fence from it to the end of the longest forced
    /// chain, plus one if it is inside.
    chains: [[u8; FENCES]; LETTERS],
    /// Doubled, so that halves stay whole.
    widths: [i16; FENCES],
    /// The sum of the widths for each byte of a set of fences.
    sums: Box<[[u32; 256]; FENCES / 8]>,
}

impl Cuts {
    pub fn new(order: &KeyPrecedence) -> Self {
        let only = |keep: &dyn Fn(usize) -> bool| {
            each(order.wanted).filter(|&letter| keep(letter)).fold(0, |set, letter| set | 1 << letter)
        };
        let singles: LetterMask = only(&|letter| order.sites[letter].len() == 1);
        let lasts = singles & only(&|letter| order.after[letter] & singles == 0);
        let (mut inside, mut widths) = ([0u64; LETTERS], [0; FENCES]);
        for (fence, (letters, width)) in fences(order, singles).into_iter().enumerate() {
            // A narrower fence keeps the bound true.
            widths[fence] = width.min(i16::MAX.into()) as i16;
            each(letters).for_each(|letter| inside[letter] |= 1 << fence);
        }
        let mut cuts = Self {
            singles,
            lasts,
            inside,
            chains: [[0; FENCES]; LETTERS],
            widths,
            sums: Box::new([[0; 256]; _]),
        };

        let mut latest_first: Vec<usize> = each(singles).collect();
        latest_first.sort_by_key(|&letter| (order.after[letter] & singles).count_ones());
        for letter in latest_first {
            let own: [u8; FENCES] = std::array::from_fn(|fence| (inside[letter] >> fence & 1) as u8);
            cuts.chains[letter] = own;
            let crossings = cuts.crossings(letter, order.firsts(order.after[letter] & singles));
            cuts.chains[letter] = std::array::from_fn(|fence| 2 * crossings[fence] + own[fence]);
        }
        for (sums, widths) in cuts.sums.iter_mut().zip(widths.chunks(8)) {
            for byte in 1..256usize {
                sums[byte] = sums[byte & (byte - 1)] + widths[byte.trailing_zeros() as usize] as u32;
            }
        }
        cuts
    }

    /// Whether the fences account for nearly all of the distances, as in a maze that is nearly a tree.
    pub fn are_tight(&self, order: &KeyPrecedence) -> bool {
        let (mut fenced, mut apart) = (0u64, 0u64);
        for a in each(self.singles) {
            for b in each(self.singles & ((1 << a) - 1)) {
                fenced += u64::from(self.width_of(self.inside[a] ^ self.inside[b]));
                apart += 2 * order.apart[a][b] as u64;
            }
        }
        100 * fenced >= 95 * apart
    }

    fn width_of(&self, fences: u64) -> u32 {
        self.sums.iter().zip(fences.to_le_bytes()).map(|(sums, byte)| sums[byte as usize]).sum()
    }

    /// For someone who has just picked up `here`.
    pub fn bound(&self, order: &KeyPrecedence, here: usize, missing: LetterMask) -> u32 {
        let missing = missing & self.singles;
        if self.singles >> here & 1 == 0 || missing == 0 {
            return 0;
        }
        let crossings = self.crossings(here, order.firsts(missing));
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
        let ending =
            each(missing & self.lasts).map(|last| self.width_of(odd ^ self.inside[here] ^ self.inside[last]));
        (forced + ending.min().unwrap_or(0)).div_ceil(2)
    }

    /// How often each fence must be crossed from `here`, to follow the chain of each of `firsts`.
    fn crossings(&self, here: usize, firsts: LetterMask) -> [u8; FENCES] {
        let (mut most, here) = ([0u8; FENCES], &self.chains[here]);
        for first in each(firsts) {
            let chain = &self.chains[first];
            for fence in 0..FENCES {
                most[fence] = most[fence].max((chain[fence] >> 1) + ((chain[fence] ^ here[fence]) & 1));
            }
        }
        most
    }
}

/// Fences a cluster of keys by as much as it sticks out from all the others, then joins the two nearest
/// clusters, until one is left. `slack` is the distance that no fence has used yet, and never goes
/// below zero, which is all that the bound needs.
fn fences(order: &KeyPrecedence, singles: LetterMask) -> Vec<(LetterMask, i32)> {
    let mut slack = order.apart.map(|row| row.map(|moves| 2 * moves));
    let mut members: [LetterMask; LETTERS] = std::array::from_fn(|letter| 1 << letter);
    let (mut widths, mut done) = ([0; LETTERS], Vec::new());
    let widen = |slack: &mut [[i32; 32]; LETTERS], widths: &mut [i32; LETTERS], cluster: usize, by: i32| {
        widths[cluster] += by;
        slack[cluster].iter_mut().for_each(|slack| *slack -= by);
        slack.iter_mut().for_each(|row| row[cluster] -= by);
    };
    let (mut clusters, mut fresh) = (singles, singles);
    while clusters.count_ones() > 1 {
        for cluster in each(fresh) {
            let limb = limb(&slack, cluster, clusters & !(1 << cluster));
            widen(&mut slack, &mut widths, cluster, limb);
        }
        let (a, b) = nearest_pair(&slack, clusters);
        let half = slack[a][b] / 2;
        if half > 0 {
            each(clusters).for_each(|cluster| widen(&mut slack, &mut widths, cluster, half));
        }
        done.extend([a, b].map(|cluster| (members[cluster], std::mem::take(&mut widths[cluster]))));
        (clusters, fresh) = (clusters & !(1 << b), 1 << a);
        members[a] |= members[b];
        for other in each(clusters & !fresh) {
            let least = slack[a][other].min(slack[b][other]);
            (slack[a][other], slack[other][a]) = (least, least);
        }
    }
    done
}

/// How far `cluster` sticks out: half of the least that it adds to the way between two `others`.
fn limb(slack: &[[i32; 32]; LETTERS], cluster: usize, others: LetterMask) -> i32 {
    let (own, mut least) = (&slack[cluster], i32::MAX);
    for a in each(others) {
        let onward = each(others & ((1 << a) - 1)).fold(own[a], |onward, b| onward.min(own[b] - slack[a][b]));
        least = least.min(own[a] + onward);
        if least < 2 {
            return 0;
        }
    }
    least / 2
}

fn nearest_pair(slack: &[[i32; 32]; LETTERS], clusters: LetterMask) -> (usize, usize) {
    let (mut least, mut pair) = (i32::MAX, (0, 0));
    for a in each(clusters) {
        for b in each(clusters & ((1 << a) - 1)) {
            if slack[a][b] < least {
                (least, pair) = (slack[a][b], (a, b));
            }
        }
    }
    pair
}

//! Random choices that depend on the seed alone, on every platform.

use std::hash::{BuildHasher, RandomState};

use rand_pcg::{Pcg32, rand_core::Rng};

/// A random number generator. It takes only raw numbers from `rand_pcg`, because functions that draw a `usize` can
/// differ between 32-bit and 64-bit platforms.
pub struct SeededRng(Pcg32);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        // The number of the stream is arbitrary, but another number would change every seed's level.
        Self(Pcg32::new(seed, 864))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// A random seed that is short enough to pass on by word of mouth.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

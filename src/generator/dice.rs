//! Random choices that depend on the seed alone, on every platform.

use rand_pcg::{Pcg32, rand_core::Rng};

/// Only the raw PCG stream is taken from the crate: its helpers may change between releases, and
/// would change every seed's level with them.
pub struct SeededRng(Pcg32);

impl SeededRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 864))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

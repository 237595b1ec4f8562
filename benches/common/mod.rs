//! What the benchmarks share: a stopwatch and a seeded grid.

use std::{hint::black_box, time::Instant};

use rand_pcg::{Pcg32, rand_core::Rng};

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// The median of `runs` runs, in seconds.
pub fn time<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let run = |_| {
        let began = Instant::now();
        black_box(work());
        began.elapsed().as_secs_f64()
    };
    median((0..runs).map(run).collect())
}

/// A square level with no keys, a fifth of it walls, from the first seed that can be walked from corner to corner.
pub fn open_grid(side: usize) -> keymaze::Level {
    let grid = |seed: u64| {
        let mut random = Pcg32::new(seed, 0);
        let mut tile = |index: usize| match index {
            0 => '@',
            _ if index == side * side - 1 => '$',
            _ if random.next_u32().is_multiple_of(5) => '#',
            _ => '.',
        };
        let rows: Vec<String> =
            (0..side).map(|row| (0..side).map(|col| tile(row * side + col)).collect()).collect();
        keymaze::Level::parse(rows.join("\n")).unwrap()
    };
    (0..).map(grid).find(|level| level.solve(&Default::default()).par().is_some()).unwrap()
}

//! The `--timeout` and `--max-memory` flags, and the budgets that they give.

use std::time::Duration;

use super::output::Failure;
use crate::{maze::Maze, solver::Budget};

/// The most memory that reading a level and preparing its search take, for each cell of the grid.
const BYTES_PER_CELL: usize = 48;
/// The further memory that a hint or a review takes: with only walls, floor, keys and locks, and with other tiles too.
const CLASSIC_ADVICE_BYTES_PER_CELL: usize = 16;
const GENERAL_ADVICE_BYTES_PER_CELL: usize = 128;

#[derive(clap::Args)]
#[command(next_help_heading = "Budget")]
pub struct BudgetArgs {
    /// Give up after this long, for each level: seconds, or a number with ms, s or m
    #[arg(long, value_name = "TIME", default_value = "10", value_parser = parse_duration)]
    timeout: Duration,
    /// Give up at this much memory: MiB, or a number with KiB, MiB or GiB
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = parse_bytes)]
    max_memory: usize,
}

impl BudgetArgs {
    /// A budget that starts now, for work that has no level yet.
    pub fn whole(&self) -> Budget {
        Budget::new(self.timeout, self.max_memory)
    }

    /// A budget that starts now, for solving `maze`.
    pub fn start(&self, maze: &Maze) -> Result<Budget, Failure> {
        self.share(maze, 1).map_err(Failure::new)
    }

    /// A budget that starts now, for a hint or a review.
    pub fn start_advice(&self, maze: &Maze) -> Result<Budget, Failure> {
        let per_cell =
            if maze.is_classic() { CLASSIC_ADVICE_BYTES_PER_CELL } else { GENERAL_ADVICE_BYTES_PER_CELL };
        let bytes = maze.terrain().area() * per_cell;
        let memory = self.memory_beside("advice on", maze, bytes).map_err(Failure::new)?;
        Ok(Budget::new(self.timeout, memory))
    }

    /// A budget that starts now, for one of several `searches` that run at once and share the memory.
    pub fn share(&self, maze: &Maze, searches: usize) -> Result<Budget, String> {
        Ok(Budget::new(self.timeout, self.memory_beside("reading", maze, 0)? / searches))
    }

    /// The memory left for searching, after what the grid keeps and the `bytes` that other work needs. Fails, naming
    /// that `work`, if the limit is too low to read the grid and do the work.
    pub fn memory_beside(&self, work: &str, maze: &Maze, bytes: usize) -> Result<usize, String> {
        let [grid, other] = [maze.terrain().area() * BYTES_PER_CELL, bytes].map(|bytes| bytes >> 20);
        if self.max_memory < (grid + other) << 20 {
            return Err(format!(
                "--max-memory can't be kept: {work} a grid of this size takes up to {} MiB",
                grid + other
            ));
        }
        // Half of the memory that reading the grid took is free again once the level is read.
        Ok(self.max_memory - (grid << 20) / 2 - (other << 20))
    }
}

/// Parses a number with a unit. Each of `units` is a unit's names, separated by `|`, and its factor. An empty name
/// marks the unit of a bare number.
fn parse_quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, factor) =
        units.iter().find(|(names, _)| names.split('|').any(|name| name == &text[number.len()..]))?;
    number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0).map(|number| number * factor)
}

fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = parse_quantity(text, &[("|s", 1.0), ("ms", 0.001), ("m|min", 60.0)]);
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("write a time such as 10, 2.5s or 500ms")
}

fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let kibibytes =
        parse_quantity(text, &[("k|kb|kib", 1.0), ("|m|mb|mib", 1024.0), ("g|gb|gib", 1024.0 * 1024.0)]);
    kibibytes.map(|kibibytes| (kibibytes * 1024.0) as usize).ok_or("write a size such as 512, 512MiB or 2GiB")
}

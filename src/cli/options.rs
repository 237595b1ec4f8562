//! The flags that several commands share.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::builder::NonEmptyStringValueParser;

use super::output::{ExitStatus, Failure, note};
use crate::{
    level::{self, IfExists, Legend, Level, LevelError, Link, ParsedFile, SourceText},
    maze::{Cell, Maze, Route, Trail},
    solver::Budget,
    words::printable,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading other legends")]
pub struct LegendArgs {
    /// The characters that are walls; 1 turns a 0/1 matrix round
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    wall: Option<String>,
    /// The characters that are floor, beside dots and spaces
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    floor: Option<String>,
    /// The character that is the start
    #[arg(long, value_name = "CHAR", value_parser = NonEmptyStringValueParser::new())]
    start: Option<String>,
    /// The characters that are exits
    #[arg(long, value_name = "CHARS", value_parser = NonEmptyStringValueParser::new())]
    exit: Option<String>,
    /// The place of the start, counted from 1
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    start_at: Option<Cell>,
    /// The place of the exit, counted from 1
    #[arg(long, value_name = "ROW,COL", value_parser = cell)]
    exit_at: Option<Cell>,
}

impl LegendArgs {
    pub fn legend(&self) -> Legend {
        Legend {
            wall: self.wall.clone(),
            floor: self.floor.clone(),
            start: self.start.clone(),
            exit: self.exit.clone(),
            start_at: self.start_at,
            exit_at: self.exit_at,
        }
    }

    /// Says on standard error how the file was read, if that took a guess.
    pub fn read(&self, file: &Path) -> Result<ParsedFile<Level>, Failure> {
        let reading = open(file)?.level(&self.legend())?;
        if let Some(guesses) = reading.guesses() {
            note(format!("note: {}", printable(&guesses)));
        }
        Ok(reading)
    }
}

pub fn cell(text: &str) -> Result<Cell, &'static str> {
    let number = |text: &str| text.trim().parse::<u16>().ok()?.checked_sub(1).map(i32::from);
    let cell = text.split_once(',').and_then(|(row, col)| Some(Cell::new(number(row)?, number(col)?)));
    cell.ok_or("write a row and a column, each from 1, such as 3,5")
}

pub fn is_stdin(file: &Path) -> bool {
    file == Path::new("-")
}

/// A file of that name comes first. A code has no extension, so `km1-maze.ron` is a file even before it exists.
pub fn as_link(file: &Path) -> Option<&str> {
    let text = file.to_str().filter(|text| Link::is_meant(text))?;
    let is_name = !text.contains(['#', ':']) && text.trim_end_matches('.').contains(['.', '/', '\\']);
    (!is_name && !file.exists()).then_some(text)
}

pub fn open(file: &Path) -> Result<SourceText, LevelError> {
    if let Some(link) = as_link(file) {
        return SourceText::new("link", link.as_bytes());
    }
    if !is_stdin(file) {
        return SourceText::open(file);
    }
    SourceText::new(
        "stdin",
        &level::read_bounded(std::io::stdin().lock()).map_err(|error| LevelError::new("stdin", error))?,
    )
}

/// Makes `moves` from the start.
pub fn trail(maze: &Maze, moves: &str) -> Result<Trail, Failure> {
    moves.parse::<Route>().and_then(|route| maze.walk(&route)).map_err(Failure::new)
}

/// What reading a level and preparing its search take at most.
const BYTES_A_CELL: usize = 48;
/// What the walks of a hint or a review take beside that, on a classic maze and on any other.
const ADVICE_BYTES_A_CELL: [usize; 2] = [16, 128];

#[derive(clap::Args)]
#[command(next_help_heading = "Budget")]
pub struct BudgetArgs {
    /// Give up after this long, for each level: seconds, or a number with ms, s or m
    #[arg(long, value_name = "TIME", default_value = "10", value_parser = duration)]
    timeout: Duration,
    /// Give up at this much memory: MiB, or a number with KiB, MiB or GiB
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = bytes)]
    max_memory: usize,
}

impl BudgetArgs {
    /// Starts the clock, for work that has no level yet.
    pub fn whole(&self) -> Budget {
        Budget::new(self.timeout, self.max_memory)
    }

    /// Starts the clock.
    pub fn start(&self, maze: &Maze) -> Result<Budget, Failure> {
        self.share(maze, 1).map_err(Failure::new)
    }

    /// Starts the clock, for a hint or a review.
    pub fn start_advice(&self, maze: &Maze) -> Result<Budget, Failure> {
        let bytes = maze.terrain().area() * ADVICE_BYTES_A_CELL[usize::from(!maze.is_classic())];
        let memory = self.memory_beside("advice on", maze, bytes).map_err(Failure::new)?;
        Ok(Budget::new(self.timeout, memory))
    }

    /// For one of several searches that run at once.
    pub fn share(&self, maze: &Maze, searches: usize) -> Result<Budget, String> {
        Ok(Budget::new(self.timeout, self.memory_beside("reading", maze, 0)? / searches))
    }

    /// The memory that is left for searching, once the grid has its part and some other `work` has its `bytes`.
    pub fn memory_beside(&self, work: &str, maze: &Maze, bytes: usize) -> Result<usize, String> {
        let [grid, other] = [maze.terrain().area() * BYTES_A_CELL, bytes].map(|bytes| bytes >> 20);
        if self.max_memory < (grid + other) << 20 {
            return Err(format!(
                "--max-memory can't be kept: {work} a grid of this size takes up to {} MiB",
                grid + other
            ));
        }
        // Half of the grid's part is free again once the level is read.
        Ok(self.max_memory - (grid << 20) / 2 - (other << 20))
    }
}

fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, factor) =
        units.iter().find(|(names, _)| names.split('|').any(|name| name == &text[number.len()..]))?;
    number.trim().parse::<f64>().ok().filter(|number| *number >= 0.0).map(|number| number * factor)
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = quantity(text, &[("|s", 1.0), ("ms", 0.001), ("m|min", 60.0)]);
    seconds
        .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        .ok_or("write a time such as 10, 2.5s or 500ms")
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let kibibytes =
        quantity(text, &[("k|kb|kib", 1.0), ("|m|mb|mib", 1024.0), ("g|gb|gib", 1024.0 * 1024.0)]);
    kibibytes.map(|kibibytes| (kibibytes * 1024.0) as usize).ok_or("write a size such as 512, 512MiB or 2GiB")
}

#[derive(clap::Args)]
pub struct OutArgs {
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl OutArgs {
    pub fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_string_lossy().to_lowercase())
    }

    pub fn write(&self, contents: &[u8]) -> Result<ExitStatus, Failure> {
        let Some(path) = self.output.as_deref().filter(|path| !is_stdin(path)) else {
            return super::output::emit(contents).map(|()| ExitStatus::Solved);
        };
        let name = path.display();
        match level::write_level_file(
            path,
            contents,
            if self.force { IfExists::Replace } else { IfExists::Refuse },
        ) {
            Ok(()) => Ok(ExitStatus::Solved),
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
                Err(Failure::new(format!("{name} already exists; pass --force to replace it")))
            }
            Err(error) => Err(Failure::new(format!("{name} can't be written: {error}"))),
        }
    }
}

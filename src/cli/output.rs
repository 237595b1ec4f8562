//! Writes results to standard output or a file and diagnostics to standard error, and defines the exit codes.

use std::{
    fmt::Display,
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::Serialize;

use crate::{
    level::{IfExists, LevelError, SourceText, write_atomically},
    solver::Outcome,
    words::printable,
};

/// How a command ended. `Solved` is also any plain success, and `Invalid` any other error. Of several levels' statuses,
/// `check` reports the variant that comes last here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ExitStatus {
    Solved,
    Unsolvable,
    Undecided,
    Invalid,
}

impl ExitStatus {
    pub fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solved(_) => Self::Solved,
            Outcome::Unsolvable(_) => Self::Unsolvable,
            Outcome::Undecided { .. } => Self::Undecided,
        }
    }

    /// The status of a hint or a review. It is undecided if the budget ended before the advice, even with par known.
    pub fn of_advice<T>(advice: &Result<T, Outcome>) -> Self {
        match advice {
            Ok(_) => Self::Solved,
            Err(Outcome::Unsolvable(_)) => Self::Unsolvable,
            Err(Outcome::Solved(_) | Outcome::Undecided { .. }) => Self::Undecided,
        }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Solved => 0,
            Self::Unsolvable => 1,
            Self::Invalid => 2,
            Self::Undecided => 3,
        }
    }
}

/// An error that ends a command.
pub struct Failure {
    message: String,
    status: ExitStatus,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self { message: format!("error: {}", printable(&message.to_string())), status: ExitStatus::Invalid }
    }

    pub fn with_status(self, status: ExitStatus) -> Self {
        Self { status, ..self }
    }

    pub fn report(self) -> ExitStatus {
        print_stderr(self.message);
        self.status
    }
}

impl From<LevelError> for Failure {
    fn from(error: LevelError) -> Self {
        Self { message: error.to_string(), status: ExitStatus::Invalid }
    }
}

/// A broken pipe is not a failure: the reader has had all that it wanted.
pub fn write_stdout(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("can't write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_line(text: impl Display) -> Result<(), Failure> {
    write_stdout(format!("{text}\n").as_bytes())
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string(value).map_err(Failure::new)?;
    // JSON does not escape the C1 control characters, and some terminals obey them.
    let escape =
        |ch: char| if ch.is_control() { format!("\\u{:04x}", u32::from(ch)) } else { ch.to_string() };
    print_line(if json.contains(char::is_control) { json.chars().map(escape).collect() } else { json })
}

pub fn print_stderr(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

#[derive(clap::Args)]
pub struct OutArgs {
    /// Write to this file, and not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl OutArgs {
    pub fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_string_lossy().to_lowercase())
    }

    pub fn write(&self, contents: &[u8]) -> Result<ExitStatus, Failure> {
        let Some(path) = self.output.as_deref().filter(|&path| path != "-") else {
            return write_stdout(contents).map(|()| ExitStatus::Solved);
        };
        let name = path.display();
        match self.write_file(path, contents) {
            Ok(()) => Ok(ExitStatus::Solved),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                Err(Failure::new(format!("{name} already exists; pass --force to replace it")))
            }
            Err(error) => Err(Failure::new(format!("{name} can't be written: {error}"))),
        }
    }

    fn write_file(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        if path.is_file()
            && let Ok(old) = SourceText::open(path)
        {
            old.refuse_newer()?;
        }
        write_atomically(path, contents, if self.force { IfExists::Replace } else { IfExists::Refuse })
    }
}

//! Results to standard output, diagnostics to standard error, and the exit code.

use std::{
    fmt::Display,
    io::{self, Write},
};

use serde::Serialize;

use crate::{
    level::{Level, LevelError},
    maze::{Goal, Maze, State},
    solver::{self, Budget, Outcome},
    words::{count, printable},
};

/// In the order in which `check` lets one outrank another.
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

    /// Of a hint or a review. Knowing par is not enough for those.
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

/// −1 when unsolvable, and `None` when undecided.
pub fn moves(outcome: &Outcome) -> Option<i64> {
    outcome.par().map(|par| par as i64).or(matches!(outcome, Outcome::Unsolvable(_)).then_some(-1))
}

/// One line on what the solver found.
pub fn summary(maze: &Maze, from: State, outcome: &Outcome) -> String {
    match outcome {
        Outcome::Solved(route) => {
            format!(
                "{}, {}",
                count(route.len(), "move"),
                count(maze.follow(from, route).cells().count(), "cell")
            )
        }
        Outcome::Unsolvable(why) => format!("unsolvable (-1): {why}"),
        Outcome::Undecided { best_route: None, lower_bound } if !maze.is_classic() => format!(
            "undecided: it is not known whether it can be won, but not in under {}; raise --timeout or --max-memory",
            count(*lower_bound, "move")
        ),
        Outcome::Undecided { best_route, lower_bound } => {
            let most =
                best_route.as_ref().map_or(String::new(), |route| format!(" and at most {}", route.len()));
            format!(
                "undecided: it can be won, in at least {lower_bound}{most} moves; raise --timeout or --max-memory"
            )
        }
    }
}

/// The goal, where the grid would allow another.
pub fn goal(maze: &Maze) -> Option<&'static str> {
    (!maze.keys().is_empty() && !maze.exits().is_empty()).then(|| maze.goal().words())
}

/// Elsewhere, keys often only open locks. This says what par would then be, if that is not `outcome`'s.
pub fn with_optional_keys(level: &Level, outcome: &Outcome, budget: &Budget) -> Option<String> {
    goal(&level.maze)?;
    let par = solver::solve(&level.with_goal(Goal::Exit).ok()?.maze, budget).par()?;
    (outcome.par() != Some(par)).then(|| {
        format!("every key is taken as required; if they are optional, pass --goal exit, and par is {par}")
    })
}

/// One line on why there is no hint or review.
pub fn no_advice(maze: &Maze, known: &Outcome) -> String {
    match known.par() {
        Some(par) => {
            format!("par is {par}, but the budget ended before the rest; raise --timeout or --max-memory")
        }
        None => summary(maze, maze.start(), known),
    }
}

pub struct Failure {
    message: String,
    pub status: ExitStatus,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self { message: format!("error: {}", printable(&message.to_string())), status: ExitStatus::Invalid }
    }

    pub fn with_status(self, status: ExitStatus) -> Self {
        Self { status, ..self }
    }

    pub fn report(self) -> ExitStatus {
        note(self.message);
        self.status
    }
}

impl From<LevelError> for Failure {
    fn from(error: LevelError) -> Self {
        Self { message: error.to_string(), status: ExitStatus::Invalid }
    }
}

/// A reader that has closed the pipe has had all that it wanted, so that is no failure.
pub fn emit(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("can't write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn say(text: impl Display) -> Result<(), Failure> {
    emit(format!("{text}\n").as_bytes())
}

pub fn say_json(value: &impl Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string(value).map_err(Failure::new)?;
    // JSON leaves the second range of control characters as it is, and some terminals obey those.
    let escape =
        |ch: char| if ch.is_control() { format!("\\u{:04x}", u32::from(ch)) } else { ch.to_string() };
    say(if json.contains(char::is_control) { json.chars().map(escape).collect() } else { json })
}

pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

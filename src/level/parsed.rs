//! What the reader of every form returns: a file's content, and how it was read.

use super::{Level, Pack, RawLevel, error::ParseFault};
use crate::maze::MazeError;

/// The form that a file was read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Ron,
    /// RON under a title or in a code block. Writing the level back would lose the text around it.
    RonInText,
    /// A link to one level. A link to a pack is a `Pack`.
    Link,
    Pack,
    /// Rows of keymaze's own tiles.
    Tiles,
    /// A grid that is mostly digits, with 0 and 1 for wall and floor, either way round.
    Matrix,
    /// A grid that is not a matrix, and has `S` for its start, `E` for its exit, or the user's legend.
    Drawing,
}

impl Form {
    /// Whether this form is a single level with its name, author, note and goal, and not only its grid.
    pub fn has_details(self) -> bool {
        matches!(self, Self::Ron | Self::RonInText | Self::Link)
    }
}

/// A level or pack that was read, and how it was read.
#[derive(Clone, Debug)]
pub struct ParsedFile<T> {
    pub content: T,
    pub form: Form,
    /// Each guess that reading took, as a clause. A part after "; " is for the command line alone, and may name flags,
    /// rows and columns.
    pub notes: Vec<String>,
    /// The comments of a RON file, as they were written.
    pub comments: Vec<String>,
}

impl<T> ParsedFile<T> {
    pub(super) fn new(content: T, form: Form, notes: Vec<String>) -> Self {
        Self { content, form, notes, comments: Vec::new() }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> ParsedFile<U> {
        let Self { content, form, notes, comments } = self;
        ParsedFile { content: change(content), form, notes, comments }
    }

    pub(super) fn try_map<U>(
        self,
        change: impl FnOnce(T) -> Result<U, ParseFault>,
    ) -> Result<ParsedFile<U>, ParseFault> {
        let Self { content, form, notes, comments } = self;
        Ok(ParsedFile { content: change(content)?, form, notes, comments })
    }

    /// Whether the file is a drawing or a 0/1 matrix, as other programs write them.
    pub fn is_foreign(&self) -> bool {
        matches!(self.form, Form::Drawing | Form::Matrix)
    }

    /// Why the file may have been misread, though the result is valid. It is the first note that advises a flag.
    pub fn doubt(&self) -> Option<&str> {
        let mut split = self.notes.iter().filter_map(|note| note.split_once("; "));
        split.find(|(_, advice)| advice.contains(" --")).map(|(doubt, _)| doubt)
    }

    /// The notes as one line: "read as a 0/1 matrix, 1 = floor; skipped the title on line 1".
    pub fn guesses(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join("; "))
    }

    /// Like [`Self::guesses`], without the parts that are for the command line.
    pub fn guesses_for_player(&self) -> Option<String> {
        let clauses: Vec<&str> = self.notes.iter().filter_map(|note| note.split("; ").next()).collect();
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }
}

impl ParsedFile<Level> {
    /// Whether the level is from another program, and has keys and an exit. There, keys often only open locks.
    pub fn may_have_optional_keys(&self) -> bool {
        self.is_foreign() && !self.content.maze.keys().is_empty() && !self.content.maze.exits().is_empty()
    }
}

/// What a text turned out to hold.
pub enum ParsedContent {
    Raw(LocatedLevel),
    /// A level from a link, or with a start or exit that tiles alone can't express, such as a start on a wall.
    Level(Level),
    Pack(Pack),
}

impl ParsedContent {
    pub fn into_level(self) -> Result<Level, ParseFault> {
        match self {
            Self::Raw(located) => located.level(),
            Self::Level(level) => Ok(level),
            Self::Pack(_) => {
                Err(ParseFault::new("this is a pack of levels, not one level; open it to play it"))
            }
        }
    }
}

/// A [`RawLevel`] with the byte offsets of its grid and its goal, which errors point to.
pub struct LocatedLevel {
    pub raw: RawLevel,
    pub grid_at: usize,
    pub goal_at: usize,
    /// Advice on which flags would give the level a start.
    pub fix: Option<&'static str>,
}

impl LocatedLevel {
    pub fn level(self) -> Result<Level, ParseFault> {
        self.raw.level().map_err(|error| match error {
            MazeError::NoExit(_) => ParseFault::at(self.goal_at, error.to_string()),
            MazeError::NoStart => {
                ParseFault { fix: self.fix, ..ParseFault::at(self.grid_at, error.to_string()) }
            }
            MazeError::SecondStart(..) => ParseFault::at(self.grid_at, error.to_string()),
            MazeError::TooManyTokens { cell, .. } => ParseFault::at(self.grid_at, error.to_string()).on(cell),
        })
    }
}

//! Errors in reading a file: what is wrong, and where.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};

use crate::{
    maze::Cell,
    words::{brief, printable},
};

/// About how many characters are quoted on each side of an error.
const CONTEXT: usize = 48;

/// An error inside a reader, which knows no file name or line. It becomes a [`LevelError`].
#[derive(Clone, Debug)]
pub(super) struct ParseFault {
    pub message: String,
    /// The byte offset in the text being read.
    pub at: Option<usize>,
    /// The cell of the grid that is at fault. Only the command line names it, after the message's first clause.
    pub cell: Option<Cell>,
    /// Advice on which flags would fix the error. The game shows its legend dialog instead.
    pub fix: Option<&'static str>,
    /// Whether the cause is that a newer keymaze wrote the text.
    pub is_newer: bool,
}

impl ParseFault {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), at: None, cell: None, fix: None, is_newer: false }
    }

    pub fn at(at: usize, message: impl Into<String>) -> Self {
        Self { at: Some(at), ..Self::new(message) }
    }

    pub fn on(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    pub fn with_fix(self, fix: &'static str) -> Self {
        Self { fix: Some(fix), ..self }
    }
}

/// Why a level can't be read. It prints the cause, then the file, line and column, and a snippet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    pub(crate) file: String,
    pub(crate) message: String,
    cell: Option<Cell>,
    pub(crate) fix: Option<&'static str>,
    pub(crate) excerpt: Option<Box<Excerpt>>,
}

/// The line that has the error, shortened and split around the marked character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    pub line: usize,
    pub column: usize,
    pub before: String,
    pub marked: String,
    pub after: String,
}

impl LevelError {
    /// The message is cut to 400 characters, since it may quote any amount of the file.
    pub(crate) fn new(file: &str, message: impl fmt::Display) -> Self {
        Self {
            file: printable(file),
            message: brief(&message.to_string(), 400),
            cell: None,
            fix: None,
            excerpt: None,
        }
    }

    pub(crate) fn unreadable(file: &str, cause: impl fmt::Display) -> Self {
        Self::new(file, format!("can't be read: {cause}"))
    }

    pub(super) fn from_fault(file: &str, text: &str, fault: ParseFault) -> Self {
        let excerpt = fault.at.map(|at| {
            let at = text.floor_char_boundary(at.min(text.trim_end_matches('\n').len()));
            let before = &text[text[..at].rfind('\n').map_or(0, |end| end + 1)..at];
            let mut rest = text[at..].split('\n').next().unwrap_or_default().chars();
            let kept = before.char_indices().rev().nth(CONTEXT).map_or(0, |(index, _)| index);
            Box::new(Excerpt {
                line: line_of(text, at),
                column: before.chars().count() + 1,
                before: format!("{}{}", if kept > 0 { "…" } else { "" }, printable(&before[kept..])),
                marked: printable(&rest.next().unwrap_or(' ').to_string()),
                after: brief(rest.as_str(), CONTEXT),
            })
        });
        Self { excerpt, cell: fault.cell, fix: fault.fix, ..Self::new(file, fault.message) }
    }

    /// `file:line:column`, or the file alone.
    pub(crate) fn place(&self) -> String {
        match &self.excerpt {
            Some(excerpt) => format!("{}:{}:{}", self.file, excerpt.line, excerpt.column),
            None => self.file.clone(),
        }
    }

    pub(crate) fn one_line(&self) -> String {
        format!("{}: {}", self.place(), self.full_message())
    }

    /// The message as the command line prints it, with the cell and the advice on flags.
    fn full_message(&self) -> String {
        let (first_clause, rest) =
            self.message.split_at(self.message.find("; ").unwrap_or(self.message.len()));
        let cell = self.cell.map_or(String::new(), |cell| format!(" at {cell}"));
        let fix = self.fix.map_or(String::new(), |fix| format!("; {fix}"));
        format!("{first_clause}{cell}{rest}{fix}")
    }
}

/// The number of the line that has the byte offset `at`, counted from 1.
pub(super) fn line_of(text: &str, at: usize) -> usize {
    text.as_bytes()[..at].iter().filter(|&&byte| byte == b'\n').count() + 1
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = Group::with_title(annotate_snippets::Level::ERROR.primary_title(self.full_message()));
        let origin = Origin::path(&self.file);
        let group = match self.excerpt.as_deref() {
            None => title.element(origin),
            Some(Excerpt { line, column, before, marked, after }) => {
                let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
                let snippet =
                    Snippet::source(format!("{before}{marked}{after}")).line_start(*line).annotation(mark);
                if before.starts_with('…') {
                    // A snippet would count the column in the shortened line.
                    title.element(origin.line(*line).char_column(*column)).element(snippet)
                } else {
                    title.element(snippet.path(&self.file))
                }
            }
        };
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for LevelError {}

//! The one way in: a file's bytes, to a level, a sheet or a pack.

use std::{ops::Range, path::Path, sync::Arc};

use super::{
    Details, Level, LevelError, Link, Pack, Sheet,
    decode::decode,
    error::{Fault, line_of},
    files,
    import::{self, Form, Imported, Legend},
    ron_read::{self, Document},
    ron_syntax,
};
use crate::maze::{Cell, MazeError};

/// Decoded text, and where it came from.
pub struct Source {
    file: String,
    text: String,
    encoding_note: Option<String>,
}

/// What was read, and how.
#[derive(Clone, Debug)]
pub struct Reading<T> {
    pub content: T,
    pub form: Form,
    /// Each guess that reading took, as a clause.
    pub notes: Vec<String>,
    /// The comments of a RON file, as they were written.
    pub comments: Vec<String>,
}

impl<T> Reading<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U> {
        Reading { content: change(self.content), form: self.form, notes: self.notes, comments: self.comments }
    }
    fn holding<U>(self, change: impl FnOnce(T) -> Result<U, Fault>) -> Result<Reading<U>, Fault> {
        Ok(Reading {
            content: change(self.content)?,
            form: self.form,
            notes: self.notes,
            comments: self.comments,
        })
    }

    /// "read as a 0/1 matrix, 1 = floor; skipped the title on line 1"
    pub fn guesses(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join("; "))
    }
}

/// A sheet, with the places in the text that its errors would point to.
pub(super) struct Placed {
    pub sheet: Sheet,
    pub grid_at: usize,
    pub goal_at: usize,
}

enum Content {
    Sheet(Placed),
    /// From a link, or a matrix, whose start and exit are laid over its corners.
    Level(Level),
    Pack(Pack),
}

impl Placed {
    pub(super) fn level(self) -> Result<Level, Fault> {
        self.sheet.level().map_err(|error| {
            Fault::at(
                if matches!(error, MazeError::NoExit(_)) { self.goal_at } else { self.grid_at },
                error.to_string(),
            )
        })
    }
}

const IS_A_PACK: &str =
    "this is a pack of levels, not one level; `keymaze play` and `keymaze check` open packs";

impl Source {
    pub fn new(file: &str, bytes: &[u8]) -> Result<Self, LevelError> {
        files::check_size(bytes.len()).map_err(|error| LevelError::new(file, error))?;
        let (text, encoding_note) = decode(bytes).map_err(|fault| LevelError::new(file, fault.message))?;
        Ok(Self { file: file.to_owned(), text, encoding_note })
    }

    pub fn open(path: &Path) -> Result<Self, LevelError> {
        let file = path.display().to_string();
        let bytes = files::read_file(path)
            .map_err(|error| LevelError::new(&file, format!("can't be read: {error}")))?;
        Self::new(&file, &bytes)
    }

    pub fn level(&self, legend: &Legend) -> Result<Reading<Level>, LevelError> {
        self.read(legend, |content| match content {
            Content::Sheet(placed) => placed.level(),
            Content::Level(level) => Ok(level),
            Content::Pack(_) => Err(Fault::new(IS_A_PACK)),
        })
    }

    /// For the editor, which also opens a grid that has no start yet.
    pub fn sheet(&self, legend: &Legend) -> Result<Reading<Sheet>, LevelError> {
        let mut lost = None;
        let mut reading = self.read(legend, |content| match content {
            Content::Sheet(placed) => Ok(placed.sheet),
            Content::Level(level) => {
                lost = level.maze.unwritable();
                Ok(level.sheet())
            }
            Content::Pack(_) => Err(Fault::new(IS_A_PACK)),
        })?;
        reading.notes.extend(lost.map(|why| format!("opened as a draft, because {why}")));
        Ok(reading)
    }

    /// A single level reads as a pack of one.
    pub fn pack(&self, legend: &Legend) -> Result<Reading<Pack>, LevelError> {
        let alone = |level: Level| Pack {
            name: level.details.name.clone(),
            author: String::new(),
            levels: vec![level],
        };
        self.read(legend, |content| match content {
            Content::Sheet(placed) => placed.level().map(alone),
            Content::Level(level) => Ok(alone(level)),
            Content::Pack(pack) => Ok(pack),
        })
    }

    /// All that it holds, if it is a link that can be read.
    pub fn link(&self) -> Option<Link> {
        Link::is_meant(&self.text).then(|| Link::read(&self.text).ok()).flatten()
    }

    pub fn name(&self) -> &str {
        &self.file
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether a later keymaze wrote this, so that it must not be overwritten.
    pub fn is_newer(&self) -> bool {
        self.content(&Legend::default()).is_err_and(|fault| fault.is_newer)
    }

    /// Whether this is meant to be a maze, valid or not: it reads as one, or starts as RON, or is made
    /// mostly of walls and floor.
    pub fn looks_like_a_maze(&self) -> bool {
        let marks = || self.text.chars().filter(|&ch| !ch.is_whitespace() && !"\"',;[]".contains(ch));
        let tiles = marks().filter(|ch| "#.@█01".contains(*ch)).count();
        ron_syntax::starts(&self.text)
            || (tiles > 5 && 3 * tiles > 2 * marks().count())
            || self.pack(&Legend::default()).is_ok()
    }

    fn read<T>(
        &self,
        legend: &Legend,
        wanted: impl FnOnce(Content) -> Result<T, Fault>,
    ) -> Result<Reading<T>, LevelError> {
        let reading = self.content(legend).and_then(|reading| reading.holding(wanted));
        reading.map_err(|fault| LevelError::from_fault(&self.file, &self.text, fault))
    }

    fn content(&self, legend: &Legend) -> Result<Reading<Content>, Fault> {
        let text = self.text.as_str();
        let name = Path::new(&self.file).file_stem().unwrap_or_default().to_string_lossy();
        let mut notes: Vec<String> = self.encoding_note.iter().cloned().collect();
        if Link::is_meant(text) {
            let (content, form) = match Link::read(text)? {
                Link::Level(level, _) => (Content::Level(level), Form::Link),
                Link::Pack(pack) => (Content::Pack(pack), Form::Pack),
            };
            return Ok(Reading { content, form, notes, comments: Vec::new() });
        }
        // A valid RON file may have a fence inside its note, so one that starts as RON is taken whole.
        let body = if ron_syntax::starts(text) { 0..text.len() } else { unfence(text, &mut notes)? };
        if text[body.clone()].trim().is_empty() {
            return Err(Fault::new("the file is empty"));
        }
        if let Some(start) = ron_syntax::find(text, body.clone()) {
            let (document, comments) = ron_read::read(text, body, start, &name, &mut notes)?;
            if *legend != Legend::default() {
                notes.push("--wall, --start and --exit don't apply to RON".into());
            }
            let is_whole = ron_syntax::starts(text);
            let (content, form) = match document {
                Document::Level(placed) => {
                    (Content::Sheet(placed), if is_whole { Form::Ron } else { Form::RonInText })
                }
                Document::Pack(pack) => (Content::Pack(pack), Form::Pack),
            };
            return Ok(Reading { content, form, notes, comments });
        }
        let details = Details { name: name.into_owned(), ..Details::default() };
        let (imported, form) = import::read(text, body, legend, &mut notes)?;
        let content = match imported {
            Imported::Tiles(tiles, at) => {
                Content::Sheet(Placed { sheet: Sheet { details, tiles }, grid_at: at, goal_at: at })
            }
            Imported::Corners(terrain) => {
                let exit = terrain.last_cell();
                let maze = crate::maze::Maze::new(terrain, Cell::default(), vec![exit], None);
                Content::Level(Level {
                    details,
                    maze: Arc::new(maze.map_err(|error| Fault::new(error.to_string()))?),
                })
            }
        };
        Ok(Reading { content, form, notes, comments: Vec::new() })
    }
}

/// The inside of a Markdown code fence, or all of the text if it has none.
fn unfence(text: &str, notes: &mut Vec<String>) -> Result<Range<usize>, Fault> {
    let mut fences = text.match_indices("```").map(|(at, _)| at);
    let Some(open) = fences.next() else { return Ok(0..text.len()) };
    let close = fences.next().unwrap_or(text.len());
    if let Some(second) = fences.next() {
        return Err(Fault::at(second, "there are two code blocks; keep only the one with the maze"));
    }
    // The rest of the opening line names a language, unless the maze starts right there.
    let inside = &text[open + 3..close];
    let label = inside.split('\n').next().unwrap_or_default();
    let is_label =
        inside.contains('\n') && label.trim().chars().all(|ch| ch.is_ascii_lowercase() || ch == '+');
    let first = if is_label { open + 3 + label.len() } else { open + 3 };
    notes.push(format!("took the code block on line {}", line_of(text, open)));
    Ok(first..close)
}

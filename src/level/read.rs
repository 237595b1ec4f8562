//! The one way in: a file's bytes, to a level, a sheet or a pack.

use std::{ops::Range, path::Path, sync::Arc};

use super::{
    Level, LevelDetails, LevelError, Link, Pack, RawLevel,
    decode::decode,
    error::{ParseFault, line_of},
    files,
    import::{self, CharacterSurvey, Form, Legend, StartAndExit},
    other_files,
    placed::Placed,
    ron_read::{self, RonDocument},
    ron_syntax,
};
use crate::maze::Maze;

/// Decoded text, and where it came from.
#[derive(Clone, PartialEq)]
pub struct SourceText {
    file: String,
    text: String,
    encoding_note: Option<String>,
}

/// What was read, and how.
#[derive(Clone, Debug)]
pub struct ParsedFile<T> {
    pub content: T,
    pub form: Form,
    /// Each guess that reading took, as a clause.
    pub notes: Vec<String>,
    /// The comments of a RON file, as they were written.
    pub comments: Vec<String>,
    /// Why it has probably been misread, though it is valid.
    pub doubt: Option<&'static str>,
}

impl<T> ParsedFile<T> {
    fn new(content: T, form: Form, notes: Vec<String>) -> Self {
        Self { content, form, notes, comments: Vec::new(), doubt: None }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> ParsedFile<U> {
        let Self { content, form, notes, comments, doubt } = self;
        ParsedFile { content: change(content), form, notes, comments, doubt }
    }

    fn holding<U>(
        self,
        change: impl FnOnce(T) -> Result<U, ParseFault>,
    ) -> Result<ParsedFile<U>, ParseFault> {
        let Self { content, form, notes, comments, doubt } = self;
        Ok(ParsedFile { content: change(content)?, form, notes, comments, doubt })
    }

    /// Whether its characters are not keymaze's own.
    pub fn is_foreign(&self) -> bool {
        matches!(self.form, Form::Drawing | Form::Matrix)
    }

    /// "read as a 0/1 matrix, 1 = floor; skipped the title on line 1"
    pub fn guesses(&self) -> Option<String> {
        (!self.notes.is_empty()).then(|| self.notes.join("; "))
    }
}

enum ParsedContent {
    Sheet(Placed),
    /// From a link, or with a start and an exit that no sheet could hold.
    Level(Level),
    Pack(Pack),
}

const IS_A_PACK: &str =
    "this is a pack of levels, not one level; `keymaze play` and `keymaze check` open packs";

impl SourceText {
    pub fn new(file: &str, bytes: &[u8]) -> Result<Self, LevelError> {
        files::check_size(bytes.len()).map_err(|error| LevelError::new(file, error))?;
        let decoded = other_files::refuse_binary(bytes).and_then(|()| decode(bytes));
        let (text, encoding_note) = decoded.map_err(|fault| LevelError::new(file, fault.message))?;
        Ok(Self { file: file.to_owned(), text, encoding_note })
    }

    pub fn open(path: &Path) -> Result<Self, LevelError> {
        let file = path.display().to_string();
        let bytes = files::read_file(path)
            .map_err(|error| LevelError::new(&file, format!("can't be read: {error}")))?;
        Self::new(&file, &bytes)
    }

    pub fn level(&self, legend: &Legend) -> Result<ParsedFile<Level>, LevelError> {
        self.read(legend, |content| match content {
            ParsedContent::Sheet(placed) => placed.level(),
            ParsedContent::Level(level) => Ok(level),
            ParsedContent::Pack(_) => Err(ParseFault::new(IS_A_PACK)),
        })
    }

    /// For the editor, which also opens a grid that has no start yet.
    pub fn sheet(&self, legend: &Legend) -> Result<ParsedFile<RawLevel>, LevelError> {
        let mut lost = None;
        let mut reading = self.read(legend, |content| match content {
            ParsedContent::Sheet(placed) => Ok(placed.sheet),
            ParsedContent::Level(level) => {
                lost = level.maze.unwritable();
                Ok(level.sheet())
            }
            ParsedContent::Pack(_) => Err(ParseFault::new(IS_A_PACK)),
        })?;
        reading.notes.extend(lost.map(|why| format!("opened as a draft, because {why}")));
        Ok(reading)
    }

    /// A single level reads as a pack of one.
    pub fn pack(&self, legend: &Legend) -> Result<ParsedFile<Pack>, LevelError> {
        let alone = |level: Level| Pack {
            name: level.details.name.clone(),
            author: String::new(),
            levels: vec![level],
        };
        self.read(legend, |content| match content {
            ParsedContent::Sheet(placed) => placed.level().map(alone),
            ParsedContent::Level(level) => Ok(alone(level)),
            ParsedContent::Pack(pack) => Ok(pack),
        })
    }

    /// Whether it is refused or probably misread for want of another legend.
    pub fn needs_legend(&self, legend: &Legend) -> bool {
        self.level(legend).map_or_else(|error| error.cure.is_some(), |reading| reading.doubt.is_some())
    }

    /// The characters of a maze that is not RON, and what they are taken for, whether or not that makes a level.
    pub fn survey(&self, legend: &Legend) -> Option<CharacterSurvey> {
        import::survey(&self.text, unfence(&self.text, &mut Vec::new()).ok()?, legend)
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

    /// Why this file must never be written again: RON in its place would lose some of what it holds.
    pub fn why_read_only(&self) -> Option<&'static str> {
        if self.encoding_note.is_some() {
            Some("its encoding had to be guessed")
        } else if !ron_syntax::starts(&self.text) {
            Some("it holds text that is not RON")
        } else {
            None
        }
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
        wanted: impl FnOnce(ParsedContent) -> Result<T, ParseFault>,
    ) -> Result<ParsedFile<T>, LevelError> {
        let reading = self.content(legend).and_then(|reading| reading.holding(wanted));
        reading.map_err(|fault| LevelError::from_fault(&self.file, &self.text, fault))
    }

    fn content(&self, legend: &Legend) -> Result<ParsedFile<ParsedContent>, ParseFault> {
        let text = self.text.as_str();
        let name = Path::new(&self.file).file_stem().unwrap_or_default().to_string_lossy();
        let mut notes: Vec<String> = self.encoding_note.iter().cloned().collect();
        if Link::is_meant(text) {
            let (content, form) = match Link::read(text)? {
                Link::Level(level, _) => (ParsedContent::Level(level), Form::Link),
                Link::Pack(pack) => (ParsedContent::Pack(pack), Form::Pack),
            };
            return Ok(ParsedFile::new(content, form, notes));
        }
        // A valid RON file may have a fence inside its note, so one that starts as RON is taken whole.
        let body = if ron_syntax::starts(text) { 0..text.len() } else { unfence(text, &mut notes)? };
        if text[body.clone()].trim().is_empty() {
            return Err(ParseFault::new("the file is empty"));
        }
        if let Some(start) = ron_syntax::find(text, body.clone()) {
            let (document, comments) = ron_read::read(text, body, start, &name, &mut notes)?;
            if *legend != Legend::default() {
                notes.push("the flags for other legends don't apply to RON".into());
            }
            let is_whole = ron_syntax::starts(text);
            let (content, form) = match document {
                RonDocument::Level(placed) => {
                    (ParsedContent::Sheet(placed), if is_whole { Form::Ron } else { Form::RonInText })
                }
                RonDocument::Pack(pack) => (ParsedContent::Pack(pack), Form::Pack),
            };
            return Ok(ParsedFile { comments, ..ParsedFile::new(content, form, notes) });
        }
        other_files::refuse_project(text)?;
        let details = LevelDetails { name: name.into_owned(), ..LevelDetails::default() };
        let import::Imported { tiles, ends, form, at, doubt } = import::read(text, body, legend, &mut notes)?;
        let content = match ends {
            StartAndExit::AmongTiles => {
                let cure = Some(import::NO_START);
                ParsedContent::Sheet(Placed {
                    sheet: RawLevel { details, tiles },
                    grid_at: at,
                    goal_at: at,
                    cure,
                })
            }
            StartAndExit::LaidOver([start, exit]) => {
                let maze = Maze::new(tiles, start, vec![exit], None)
                    .map_err(|error| ParseFault::new(error.to_string()))?;
                ParsedContent::Level(Level { details, maze: Arc::new(maze) })
            }
        };
        Ok(ParsedFile { doubt, ..ParsedFile::new(content, form, notes) })
    }
}

/// The inside of a Markdown code fence, or all of the text if it has none.
fn unfence(text: &str, notes: &mut Vec<String>) -> Result<Range<usize>, ParseFault> {
    let mut fences = text.match_indices("```").map(|(at, _)| at);
    let Some(open) = fences.next() else { return Ok(0..text.len()) };
    let close = fences.next().unwrap_or(text.len());
    if let Some(second) = fences.next() {
        return Err(ParseFault::at(second, "there are two code blocks; keep only the one with the maze"));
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

//! The entry point for all reading: decodes a file's bytes, finds their form, and parses a level or a pack.

use std::{io, ops::Range, path::Path};

use super::{
    Form, Level, LevelError, Link, Pack, ParsedFile, RawLevel,
    decode::decode,
    error::{ParseFault, line_of},
    import::{self, Legend, SymbolSurvey},
    parsed::ParsedContent,
    ron_read, ron_syntax, size_limit, unsupported,
};

/// A file's decoded text and its name.
#[derive(Clone, PartialEq)]
pub struct SourceText {
    file: String,
    text: String,
    encoding_note: Option<String>,
}

impl SourceText {
    pub fn new(file: &str, bytes: &[u8]) -> Result<Self, LevelError> {
        size_limit::check_size(bytes.len()).map_err(|error| LevelError::new(file, error))?;
        let decoded = unsupported::refuse_binary(bytes).and_then(|()| decode(bytes));
        let (text, encoding_note) = decoded.map_err(|fault| LevelError::new(file, fault.message))?;
        Ok(Self { file: file.to_owned(), text, encoding_note })
    }

    pub fn open(path: &Path) -> Result<Self, LevelError> {
        let file = path.display().to_string();
        let bytes = size_limit::read_file(path).map_err(|error| LevelError::unreadable(&file, error))?;
        Self::new(&file, &bytes)
    }

    pub fn level(&self, legend: &Legend) -> Result<ParsedFile<Level>, LevelError> {
        self.read(legend, ParsedContent::into_level)
    }

    /// Reads a level without validating it, since the editor also opens a grid that has no start yet.
    pub fn raw_level(&self, legend: &Legend) -> Result<ParsedFile<RawLevel>, LevelError> {
        let mut lost = None;
        let mut parsed = self.read(legend, |content| match content {
            ParsedContent::Raw(located) => Ok(located.raw),
            other => {
                let level = other.into_level()?;
                lost = level.maze.unwritable();
                Ok(level.to_raw())
            }
        })?;
        parsed.notes.extend(lost.map(|why| format!("opened as a draft, because {why}")));
        Ok(parsed)
    }

    /// A single level reads as a pack with only that level.
    pub fn pack(&self, legend: &Legend) -> Result<ParsedFile<Pack>, LevelError> {
        self.read(legend, |content| match content {
            ParsedContent::Pack(pack) => Ok(pack),
            other => {
                let level = other.into_level()?;
                Ok(Pack { name: level.name().into(), author: String::new(), levels: vec![level] })
            }
        })
    }

    /// Whether the text is refused or may be misread, and the command line would advise a flag.
    pub fn needs_legend(&self, legend: &Legend) -> bool {
        self.level(legend).map_or_else(
            |error| error.fix.is_some(),
            |parsed| parsed.doubt().is_some() || parsed.may_have_optional_keys(),
        )
    }

    /// The symbols of a maze that is not RON, and the tile that each is read as, even if they make no valid level.
    pub fn survey(&self, legend: &Legend) -> Option<SymbolSurvey> {
        import::survey(&self.text, code_block(&self.text, &mut Vec::new()).ok()?, legend)
    }

    /// `None` unless the text is a valid link.
    pub fn link(&self) -> Option<Link> {
        Link::looks_like_link(&self.text).then(|| Link::read(&self.text).ok()).flatten()
    }

    pub fn name(&self) -> &str {
        &self.file
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Why this file must never be overwritten, if RON written in its place would lose some of its contents.
    pub fn why_read_only(&self) -> Option<&'static str> {
        if self.encoding_note.is_some() {
            Some("its encoding had to be guessed")
        } else if !ron_syntax::starts(&self.text) {
            Some("it holds text that is not RON")
        } else {
            None
        }
    }

    /// Fails if a newer keymaze wrote this file, which is about to be overwritten.
    pub fn refuse_newer(&self) -> io::Result<()> {
        if self.content(&Legend::default()).is_err_and(|fault| fault.is_newer) {
            return Err(io::Error::other("it is from a newer keymaze, and is never overwritten"));
        }
        Ok(())
    }

    /// Whether the text is meant to be a maze, valid or not: it starts as RON, or has at least six of a maze's usual
    /// characters and these are over two thirds of it, or reads as a level or pack.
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
        convert: impl FnOnce(ParsedContent) -> Result<T, ParseFault>,
    ) -> Result<ParsedFile<T>, LevelError> {
        let parsed = self.content(legend).and_then(|parsed| parsed.try_map(convert));
        parsed.map_err(|fault| LevelError::from_fault(&self.file, &self.text, fault))
    }

    fn content(&self, legend: &Legend) -> Result<ParsedFile<ParsedContent>, ParseFault> {
        let text = self.text.as_str();
        let name = Path::new(&self.file).file_stem().unwrap_or_default().to_string_lossy();
        let mut notes: Vec<String> = self.encoding_note.iter().cloned().collect();
        if Link::looks_like_link(text) {
            let (content, form) = match Link::read(text)? {
                Link::Level(level, _) => (ParsedContent::Level(level), Form::Link),
                Link::Pack(pack) => (ParsedContent::Pack(pack), Form::Pack),
            };
            return Ok(ParsedFile::new(content, form, notes));
        }
        // A valid RON file may have a code fence inside its note, so text that starts as RON is taken whole.
        let body = if ron_syntax::starts(text) { 0..text.len() } else { code_block(text, &mut notes)? };
        if text[body.clone()].trim().is_empty() {
            return Err(ParseFault::new("the file is empty"));
        }
        if let Some(start) = ron_syntax::find(text, body.clone()) {
            let mut parsed = ron_read::read(text, body, start, &name, notes)?;
            if *legend != Legend::default() {
                parsed.notes.push("the flags for other legends don't apply to RON".into());
            }
            return Ok(parsed);
        }
        unsupported::refuse_project(text)?;
        unsupported::refuse_underscores(text)?;
        import::read(text, body, legend, &name, notes)
    }
}

/// The range inside a Markdown code fence, or all of the text if there is no fence.
fn code_block(text: &str, notes: &mut Vec<String>) -> Result<Range<usize>, ParseFault> {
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

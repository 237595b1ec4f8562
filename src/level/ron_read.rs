//! Reading levels and packs from RON, with every error at its place in the file.
//!
//! Values are first parsed as `RawValue`s, which are slices of the text, so that each value's offset is known.

use std::ops::Range;

use ron::{Error, extensions::Extensions, value::RawValue};
use serde::{Deserialize, de};

use super::{
    Form, LevelDetails, Pack, ParsedFile, RawLevel, VERSION,
    error::{ParseFault, line_of},
    import::{TextRow, TextTable, offset_in},
    parsed::{LocatedLevel, ParsedContent},
    ron_syntax::{self, scan_comments_and_quotes, skip_comments, skip_preamble, split_name},
    size_limit::BoundedList,
    version_of,
};
use crate::maze::{Goal, Tile};

const MAX_BRACKETS: usize = 32;

/// The fields that decide how the rest is read. Other fields are skipped, since a newer version may have any fields.
#[derive(Deserialize)]
struct RonHeader {
    version: Option<u64>,
    levels: Option<de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFields<'t> {
    #[serde(rename = "version")]
    _version: Option<u64>,
    name: Option<String>,
    author: Option<String>,
    note: Option<String>,
    #[serde(borrow)]
    goal: Option<&'t RawValue>,
    #[serde(borrow)]
    grid: BoundedList<&'t RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PackFields<'t> {
    #[serde(rename = "version")]
    _version: Option<u64>,
    name: Option<String>,
    author: Option<String>,
    #[serde(borrow)]
    levels: BoundedList<&'t RawValue>,
}

/// Reads the level or pack that begins at the offset `start`. `name` is the default name. If the text is not valid
/// RON, a second try repairs its quotes and trailing punctuation.
pub fn read(
    text: &str,
    body: Range<usize>,
    start: usize,
    name: &str,
    mut notes: Vec<String>,
) -> Result<ParsedFile<ParsedContent>, ParseFault> {
    let above = skip_preamble(&text[body.start..start]);
    let from = if above.is_empty() { body.start } else { start };
    if !above.is_empty() {
        notes.push(format!("skipped the title on line {}", line_of(text, offset_in(text, above))));
    }
    let (comments, straightened) = scan_comments_and_quotes(&text[from..body.end]);
    let content = RonReader { text }.content(&text[start..body.end], name).or_else(|fault| {
        let repaired = format!("{}{}", &text[..from], straightened.trim_end().trim_end_matches([',', ';']));
        if repaired == text[..body.end].trim_end() {
            return Err(fault);
        }
        notes.push("mended curly quotes or stray punctuation".into());
        RonReader { text: &repaired }.content(repaired.get(start..).unwrap_or_default(), name)
    })?;
    let form = match content {
        ParsedContent::Pack(_) => Form::Pack,
        _ if ron_syntax::starts(text) => Form::Ron,
        _ => Form::RonInText,
    };
    Ok(ParsedFile { comments, ..ParsedFile::new(content, form, notes) })
}

/// Parses parts of `text`. Every `part` given to a method must be a slice of `text`.
#[derive(Clone, Copy)]
struct RonReader<'t> {
    text: &'t str,
}

impl<'t> RonReader<'t> {
    fn content(self, part: &'t str, name: &str) -> Result<ParsedContent, ParseFault> {
        let (word, fields, header) = self.header(part)?;
        if word != "Pack" && (word == "Level" || header.levels.is_none()) {
            return self.level(part, name, None).map(ParsedContent::Raw);
        }
        let fields: PackFields = self.parse(fields)?;
        let levels = fields.levels.0.iter().zip(1..).map(|(value, number)| {
            self.level(value.get_ron(), &format!("Level {number}"), header.version)?.level()
        });
        let levels: Vec<_> = levels.collect::<Result<_, _>>()?;
        let (name, author) = (fields.name.unwrap_or_else(|| name.into()), fields.author.unwrap_or_default());
        Ok(ParsedContent::Pack(Pack { name, author, levels }))
    }

    /// Returns the word before the bracket, the bracketed fields and the header. Fails on an unknown version.
    fn header(self, part: &'t str) -> Result<(&'t str, &'t str, RonHeader), ParseFault> {
        let part = skip_comments(part);
        let (word, fields) = split_name(part);
        let at = offset_in(self.text, part);
        if !matches!(word, "" | "Level" | "Pack") {
            return Err(ParseFault::at(at, format!("expected `Level(` or `Pack(`, but found `{word}`")));
        }
        let header: RonHeader = self.parse(fields)?;
        let at = at + part.find("version").unwrap_or(0);
        match header.version {
            Some(0) => Err(ParseFault::at(at, "there is no format version 0; write `version: 1`")),
            Some(version) if version > VERSION.into() => {
                let message = format!(
                    "this file is from a newer keymaze: its format is version {version}, and this one reads up to {VERSION}; update keymaze"
                );
                Err(ParseFault { is_newer: true, ..ParseFault::at(at, message) })
            }
            _ => Ok((word, fields, header)),
        }
    }

    fn level(self, part: &'t str, name: &str, pack_version: Option<u64>) -> Result<LocatedLevel, ParseFault> {
        let (_, fields, header) = self.header(part)?;
        let fields: LevelFields = self.parse(fields)?;
        let mut table = TextTable::default();
        for value in &fields.grid.0 {
            let written = skip_comments(value.get_ron());
            let row: String = self.parse(written)?;
            let verbatim =
                written.find('"').map(|quote| &written[quote + 1..]).filter(|rest| rest.starts_with(&row));
            let verbatim_at = verbatim.map(|rest| offset_in(self.text, rest));
            table.push(TextRow::of_quoted(&row, offset_in(self.text, written), verbatim_at))?;
        }
        let at =
            offset_in(self.text, fields.grid.0.first().map_or(part, |value| skip_comments(value.get_ron())));
        let version = header.version.or(pack_version).unwrap_or(VERSION.into());
        let meaning = |ch: char| Tile::from_char(ch).filter(|&tile| u64::from(version_of(tile)) <= version);
        let known = match version {
            1 => {
                "the tiles are # . @ $, keys a to z and locks A to Z; for ^ _ < > 1 to 9 * % ! = : and ~, write `version: 2`"
            }
            _ => {
                "the tiles are # . @ $, keys a to z, locks A to Z, arrows ^ _ < >, shutters 1 to 9, and * % ! = : ~"
            }
        };
        let tiles = table.tiles(at, meaning, known, None)?;
        let goal = fields.goal.map(|value| skip_comments(value.get_ron()));
        let details = LevelDetails {
            name: fields.name.unwrap_or_else(|| name.into()),
            author: fields.author.unwrap_or_default(),
            note: fields.note.unwrap_or_default(),
            goal: goal.map(|goal| self.goal(goal)).transpose()?,
        };
        Ok(LocatedLevel {
            raw: RawLevel { details, tiles },
            grid_at: at,
            goal_at: goal.map_or(at, |goal| offset_in(self.text, goal)),
            fix: None,
        })
    }

    fn goal(self, part: &'t str) -> Result<Goal, ParseFault> {
        if part.starts_with('"') {
            return Err(ParseFault::at(
                offset_in(self.text, part),
                "a goal has no quotes: write Keys, Exit or KeysThenExit",
            ));
        }
        self.parse(part)
    }

    fn parse<T: Deserialize<'t>>(self, part: &'t str) -> Result<T, ParseFault> {
        let options = ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME)
            // The parser goes two calls deeper for each bracket.
            .with_recursion_limit(2 * MAX_BRACKETS);
        options.from_str(part).map_err(|error| {
            let position = error.span.start;
            let line = part.split('\n').nth(position.line.saturating_sub(1)).unwrap_or(&part[part.len()..]);
            let column =
                line.char_indices().nth(position.col.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
            let at = offset_in(self.text, line) + column;
            ParseFault::at(at, describe(error.code, &self.text[at..]))
        })
    }
}

/// Whether the field that `text` begins with holds a list of strings or of lists.
fn field_holds_rows(text: &str) -> bool {
    let (_, rest) = split_name(skip_comments(text));
    let list = skip_comments(rest).strip_prefix(':').and_then(|value| skip_comments(value).strip_prefix('['));
    list.is_some_and(|items| skip_comments(items).starts_with(['"', '[', 'r']))
}

/// Rewords an error from `ron` for a level's author. `rest` is the text from the error's offset on.
fn describe(error: Error, rest: &str) -> String {
    let nearest = |found: &str, known: &[&'static str]| {
        let found: String = found.chars().take(40).collect::<String>().to_lowercase();
        known
            .iter()
            .copied()
            .min_by_key(|known| strsim::damerau_levenshtein(&found, &known.to_lowercase()))
            .unwrap_or_default()
    };
    match error {
        Error::NoSuchStructField { expected, found, .. }
            if expected.contains(&"grid") && field_holds_rows(rest) =>
        {
            format!("unknown field `{found}`; if it holds the maze's rows, call it `grid`")
        }
        Error::NoSuchStructField { expected, found, .. } => {
            format!("unknown field `{found}`; the nearest known one is `{}`", nearest(&found, expected))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            format!(
                "unknown goal `{found}`; the nearest of Keys, Exit and KeysThenExit is `{}`",
                nearest(&found, expected)
            )
        }
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        Error::ExpectedStringEnd => "this string has no closing quote".into(),
        Error::ExpectedString => "expected text in double quotes".into(),
        Error::Eof => "the file ends too early; a closing bracket is missing".into(),
        Error::ExceededRecursionLimit => "the brackets are nested too deeply".into(),
        other => {
            let message = other.to_string();
            message.get(..1).unwrap_or_default().to_lowercase() + message.get(1..).unwrap_or_default()
        }
    }
}

//! Lists of strings and nested lists, as Python, Java, damaged JSON and problem statements write them.

use std::{borrow::Cow, ops::Range};

use super::table::{TextRow, TextTable, offset_in};
use crate::level::error::{ParseFault, line_of};

const OPEN: [char; 2] = ['[', '{'];
const CLOSE: [char; 2] = [']', '}'];
const DOUBLE: [char; 4] = ['"', '“', '”', '„'];
const SINGLE: [char; 4] = ['\'', '‘', '’', '‚'];

/// The offset of the first bracket in `body` that opens a list of strings or of lists.
pub fn find(text: &str, body: Range<usize>) -> Option<usize> {
    let mut rest = &text[body];
    while let Some(bracket) = rest.find(OPEN) {
        let at = offset_in(text, rest) + bracket;
        rest = skip_filler(&rest[bracket + 1..]);
        if rest.starts_with(OPEN) {
            return Some(at);
        }
        // A string with a colon after it is the name of a field, so this was an object.
        let mut lexer = ListLexer { text, rest };
        if let Ok(Some(_)) = lexer.string() {
            rest = lexer.rest;
            if !rest.trim_start().starts_with(':') {
                return Some(at);
            }
        } else if rest.starts_with(DOUBLE) || rest.starts_with(SINGLE) {
            return Some(at);
        }
    }
    None
}

/// Skips white space and `//` or `# ` comments.
fn skip_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if !text.starts_with("//")
            && !text.strip_prefix("# ").is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        {
            return text;
        }
        text = &text[text.find('\n').unwrap_or(text.len())..];
    }
}

pub fn read(
    text: &str,
    body: Range<usize>,
    start: usize,
    notes: &mut Vec<String>,
) -> Result<TextTable, ParseFault> {
    let mut lexer = ListLexer { text, rest: &text[start + 1..body.end] };
    let mut table = TextTable::default();
    while lexer.has_item(start)? {
        let at = lexer.at();
        if let Some((row, verbatim_at)) = lexer.string()? {
            table.push(TextRow::of_quoted(&row, at, verbatim_at))?;
        } else if let Some(inside) = lexer.rest.strip_prefix(OPEN) {
            lexer.rest = inside;
            let row = lexer.row(at, &mut table)?;
            table.push(row)?;
        } else {
            return Err(ParseFault::at(at, "expected a row here: a string in quotes, or a list in brackets"));
        }
    }
    let end = lexer.at();
    if let Some(second) = find(text, end..body.end) {
        let line = line_of(text, start);
        return Err(ParseFault::at(
            second,
            format!("this is a second grid, after the one on line {line}; keep only one"),
        ));
    }
    if text[body.start..start]
        .chars()
        .chain(lexer.rest.chars())
        .any(|ch| !ch.is_whitespace() && !",;".contains(ch))
    {
        notes.push(format!("took the list on line {} and skipped the text around it", line_of(text, start)));
    }
    Ok(table)
}

/// A string's value, and the value's byte offset if it is written without escapes.
type QuotedString<'t> = (Cow<'t, str>, Option<usize>);

struct ListLexer<'t> {
    text: &'t str,
    rest: &'t str,
}

impl<'t> ListLexer<'t> {
    fn at(&self) -> usize {
        offset_in(self.text, self.rest)
    }

    /// Moves to the next item and returns true, or moves past the end of the list. `opened` is the offset of the
    /// list's bracket.
    fn has_item(&mut self, opened: usize) -> Result<bool, ParseFault> {
        self.rest = skip_filler(self.rest);
        self.rest = skip_filler(self.rest.strip_prefix([',', ';']).unwrap_or(self.rest));
        if self.rest.is_empty() {
            return Err(ParseFault::at(opened, "this bracket is never closed"));
        }
        let after = self.rest.strip_prefix(CLOSE);
        self.rest = after.unwrap_or(self.rest);
        Ok(after.is_none())
    }

    fn row(&mut self, opened: usize, table: &mut TextTable) -> Result<TextRow, ParseFault> {
        let mut row = TextRow { at: opened, cells: Vec::new() };
        while self.has_item(opened)? {
            let at = self.at();
            if self.rest.starts_with(OPEN) {
                return Err(ParseFault::at(at, "the lists are nested too deeply; a grid is a list of rows"));
            }
            if let Some((cell, verbatim_at)) = self.string()? {
                table.push_cell(&mut row, &cell, verbatim_at.unwrap_or(at))?;
            } else {
                let end = self
                    .rest
                    .find(|ch: char| ch.is_whitespace() || ",;]}".contains(ch))
                    .unwrap_or(self.rest.len());
                table.push_cell(&mut row, &self.rest[..end], at)?;
                self.rest = &self.rest[end..];
            }
        }
        Ok(row)
    }

    fn string(&mut self) -> Result<Option<QuotedString<'t>>, ParseFault> {
        let Some((quotes, inside)) =
            [DOUBLE, SINGLE].into_iter().find_map(|quotes| Some((quotes, self.rest.strip_prefix(quotes)?)))
        else {
            return Ok(None);
        };
        let end = inside.find(|ch: char| ch == '\n' || quotes.contains(&ch));
        let Some((value, rest)) =
            end.and_then(|end| Some((&inside[..end], inside[end..].strip_prefix(quotes)?)))
        else {
            return Err(ParseFault::at(self.at(), "this string has no closing quote"));
        };
        self.rest = rest;
        let unescaped = value
            .contains('\\')
            .then(|| serde_json::from_str::<String>(&format!("\"{value}\"")).ok())
            .flatten();
        Ok(Some(match unescaped {
            Some(value) => (value.into(), None),
            None => (value.into(), Some(offset_in(self.text, value))),
        }))
    }
}

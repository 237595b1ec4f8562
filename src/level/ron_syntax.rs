//! Just enough of RON's grammar to tell RON from other text, to find its comments, and to straighten curly quotes.

use std::ops::Range;

use super::import::offset_in;

/// RON counts the left-to-right and right-to-left marks as white space. A stray byte order mark is skipped too.
const INVISIBLE: [char; 3] = ['\u{200e}', '\u{200f}', '\u{feff}'];

/// Whether `text` begins, after comments and attributes, with `Level(`, `Pack(`, `(field:` or `AnyName(field:`.
pub fn starts(text: &str) -> bool {
    starts_with_fields(skip_preamble(text))
}

fn starts_with_fields(text: &str) -> bool {
    let (word, rest) = split_name(text);
    let bracket = skip_comments(rest);
    let Some(inside) = bracket.strip_prefix('(') else { return false };
    let gap = &rest[..rest.len() - bracket.len()];
    let is_ours = matches!(word, "Level" | "Pack");
    // Any other word on a line of its own is a title.
    if !is_ours && gap.contains('\n') {
        return false;
    }
    let (field, after_field) = split_name(skip_comments(inside));
    let has_field = !field.is_empty() && skip_comments(after_field).starts_with(':');
    has_field || (is_ours && gap.is_empty())
}

/// Splits `text` into the identifier at its start, without any `r#`, and the rest.
pub fn split_name(text: &str) -> (&str, &str) {
    let (text, punctuation) = text.strip_prefix("r#").map_or((text, "_"), |raw| (raw, "_.+-"));
    let rest = text.trim_start_matches(|ch: char| ch.is_alphanumeric() || punctuation.contains(ch));
    text.split_at(text.len() - rest.len())
}

/// The offset where the RON in `body` begins. A title may come first, so the first 20 non-blank lines are tried.
pub fn find(text: &str, body: Range<usize>) -> Option<usize> {
    let lines = text[body.clone()].split('\n').filter(|line| !line.trim().is_empty()).take(20);
    let mut candidates = lines.map(|line| skip_preamble(&text[offset_in(text, line)..body.end]));
    candidates.find(|rest| starts_with_fields(rest)).map(|rest| offset_in(text, rest))
}

/// Skips comments and attributes such as `#![enable(implicit_some)]`.
pub fn skip_preamble(text: &str) -> &str {
    let mut text = skip_comments(text);
    while let Some(rest) = after_attribute(text) {
        text = skip_comments(rest);
    }
    text
}

fn after_attribute(mut text: &str) -> Option<&str> {
    for expected in ['#', '!', '['] {
        text = skip_comments(text.strip_prefix(expected)?);
    }
    while !text.starts_with(']') {
        text = skip_comments(&text[text.chars().next()?.len_utf8()..]);
    }
    Some(&text[1..])
}

/// Skips comments and white space.
pub fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|ch: char| ch.is_whitespace() || INVISIBLE.contains(&ch));
        match comment_length(text) {
            Some(length) => text = &text[length..],
            None => return text,
        }
    }
}

fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    if !text.starts_with("/*") {
        return None;
    }
    let mut depth = 1;
    let mut at = 2;
    while depth > 0 && at < text.len() {
        match text.as_bytes()[at..] {
            [b'/', b'*', ..] => {
                depth += 1;
                at += 2;
            }
            [b'*', b'/', ..] => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    Some(at)
}

/// The length of the `r"…"` or `r#"…"#` at the start of `text`. A raw identifier such as `r#name` is not a string.
fn raw_string_length(text: &str) -> Option<usize> {
    let raw = text.strip_prefix('r')?;
    let hashes = raw.len() - raw.trim_start_matches('#').len();
    let inside = raw[hashes..].strip_prefix('"')?;
    let closer = format!("\"{}", &raw[..hashes]);
    Some(inside.find(&closer).map_or(text.len(), |end| 2 + hashes + end + closer.len()))
}

/// Returns the comments in `text`, and a copy of `text` in which strings have straight quotes in place of curly
/// quotes. The copy is padded with spaces, so that every offset stays the same.
pub fn scan_comments_and_quotes(text: &str) -> (Vec<String>, String) {
    /// Further comments are joined to the last, so that a file of tiny comments can't fill the memory.
    const MAX_COMMENTS: usize = 100_000;
    let mut comments = Vec::<String>::new();
    let mut straightened = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if let Some(comment) = comment_length(rest) {
            length = comment;
            let is_full = comments.len() == MAX_COMMENTS;
            match comments.last_mut() {
                Some(last) if is_full => last.extend(["\n", &rest[..length]]),
                _ => comments.push(rest[..length].to_owned()),
            }
        } else if let Some(string) = raw_string_length(rest) {
            length = string;
        } else if matches!(first, '"' | '“' | '”' | '„') {
            let mut escaped = false;
            let close = rest.char_indices().skip(1).find(|&(_, ch)| {
                let closes = !escaped && (ch == '"' || (first != '"' && matches!(ch, '”' | '“')));
                escaped = !escaped && ch == '\\';
                closes
            });
            let Some((end, last)) = close else { return (comments, straightened + rest) };
            straightened.extend([&"  \""[3 - length..], &rest[length..end], &"\"  "[..last.len_utf8()]]);
            rest = &rest[end + last.len_utf8()..];
            continue;
        }
        straightened.push_str(if first == '\u{a0}' { "  " } else { &rest[..length] });
        rest = &rest[length..];
    }
    (comments, straightened)
}

//! Finding a link's code in text that a chat or a mail program has passed on.
//!
//! The compressed data says itself where it ends. So this need not find the end of a code that was wrapped over lines:
//! it takes all that might belong to the code.

use percent_encoding::percent_decode_str;

use super::ron_syntax;

/// An address within a scanner's address is percent-encoded once more for each scanner that it has passed.
const MOST_ENCODINGS: usize = 3;

/// What may be put into a code: line ends with indentation or `>`, Markdown's `\`, the `=` with which mail breaks a line,
/// a soft hyphen, and a space of no width.
fn is_inserted(ch: char) -> bool {
    ch.is_whitespace() || ">\\=\u{ad}\u{200b}".contains(ch)
}

/// The version and the Base64 of the first code in `text`. Words that follow the code may hang on to the Base64.
pub fn find_code(text: &str) -> Option<(u64, String)> {
    let decode = |text: String, _| percent_decode_str(&text).decode_utf8_lossy().into_owned();
    let mut text = (0..MOST_ENCODINGS).fold(text.trim().to_owned(), decode);
    // Proofpoint's scanner writes its escapes with `-` in place of `%`.
    if text.contains("-23km") {
        text = text.replace("-23km", "#km").replace("-5F", "_").replace("-2D", "-");
    }
    // A line may be wrapped anywhere, even within "km1-".
    text.retain(|ch| !is_inserted(ch));
    text.match_indices("km").find_map(|(at, _)| {
        let rest = &text[at + 2..];
        let (version, rest) = rest.split_at(rest.find(|ch: char| !ch.is_ascii_digit())?);
        let base64 = rest
            .strip_prefix('-')?
            .split(|ch: char| !ch.is_ascii_alphanumeric() && ch != '-' && ch != '_')
            .next()?;
        // Elsewhere than at the start or after a `#`, only zlib's first bytes tell a code from a word such as "km2-run".
        let is_code = at == 0
            || text[..at].ends_with('#')
            || ["eN", "eJ", "eA", "eF"].iter().any(|zlib| base64.starts_with(zlib));
        Some((version.parse().ok().filter(|_| is_code)?, base64.to_owned()))
    })
}

/// Whether `text` is meant to be a link, even a damaged link. A maze that only mentions a link is not.
pub fn looks_like_link(text: &str) -> bool {
    let text = text.trim();
    let is_address =
        !text.contains('\n') && ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme));
    let has_code = |text: &str| find_code(text).is_some();
    !ron_syntax::starts(text) && (is_address || (has_code(text) && !has_maze(text, has_code)))
}

fn has_maze(text: &str, has_code: impl Fn(&str) -> bool) -> bool {
    let is_row = |line: &&str| {
        let marks = || line.chars().filter(|&ch| !ch.is_whitespace() && !"\"',;[]".contains(ch));
        let tiles = marks().filter(|ch| "#.@█01+-|".contains(*ch)).count();
        // A row of dots or dashes alone could be any message's.
        2 * tiles > marks().count() && line.contains(['#', '@', '█', '1', '+'])
    };
    text.lines().filter(is_row).count() > 1
        || ron_syntax::find(text, 0..text.len()).is_some()
        || text.split("```").nth(1).is_some_and(|block| !has_code(block))
}

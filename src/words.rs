//! Small pieces of English that messages share, and the means to make a user's text safe to show.

use std::fmt::Display;

/// "1 move", "2 moves".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "b, a, c": for things in an order.
pub fn sequence<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// "a, b and c".
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<T> = items.into_iter().collect();
    match items.pop() {
        Some(last) if items.is_empty() => last.to_string(),
        Some(last) => format!("{} and {last}", sequence(items)),
        None => String::new(),
    }
}

/// "key a", "keys a and b".
pub fn named<T: Display>(noun: &str, items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    format!("{noun}{} {}", if items.len() == 1 { "" } else { "s" }, listed(items))
}

/// A clause as a sentence: with a capital and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut chars = clause.chars();
    let capital: String = chars.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{capital}{}{}", chars.as_str(), if clause.ends_with(['.', '?', '!']) { "" } else { "." })
}

/// Whether a character would control a terminal or reorder the text around it. Tabs and line ends don't count.
pub fn is_unprintable(ch: char) -> bool {
    match ch {
        '\t' | '\n' | '\r' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => ch.is_control(),
    }
}

/// A user's text, made safe for a terminal, an SVG or a label: each unprintable character shows as `�`.
pub fn printable(text: &str) -> String {
    let shown = |ch: char| match ch {
        '\t' | '\n' | '\r' => ' ',
        _ if is_unprintable(ch) => '\u{fffd}',
        _ => ch,
    };
    text.chars().map(shown).collect()
}

/// [`printable`], and cut to `most` characters with an ellipsis. It is cut between words, unless it begins with one
/// word that is too long.
pub fn brief(text: &str, most: usize) -> String {
    let Some((limit, next)) = text.char_indices().nth(most) else { return printable(text) };
    let words =
        text[..limit + next.len_utf8()].rsplit_once(char::is_whitespace).map(|(words, _)| words.trim_end());
    printable(words.filter(|words| !words.is_empty()).unwrap_or(&text[..limit])) + "…"
}

#[cfg(test)]
mod tests {
    use super::brief;

    #[test]
    fn text_is_cut_between_words_where_it_has_any() {
        let cut = [3, 7, 8, 11, 12].map(|most| brief("Über den Weg", most));
        assert_eq!(cut, ["Übe…", "Über…", "Über den…", "Über den…", "Über den Weg"]);
    }
}

//! Telling the lines of a grid from the title above it and the words below it.

use super::{
    legend::Legend,
    numbers::{TextLine, have_same_separators, numbers},
    stated::states_an_end,
    table::{cell_char, offset_in, too_tall},
};
use crate::{
    level::error::{ParseFault, line_of},
    maze::MAX_SIDE,
};

/// What a spreadsheet pads a short line with.
const PADDING: [char; 3] = [',', ';', '"'];

fn trim_padding(line: &str) -> &str {
    line.trim_matches(|ch: char| ch.is_whitespace() || PADDING.contains(&ch))
}

/// Whether the line is a comment, a CSV `sep=` line or a stated start or exit, or else has words and nothing that only
/// a row of a maze would have.
fn is_prose(line: &str, legend: &Legend) -> bool {
    let line = trim_padding(line);
    if line.starts_with("//") || line.starts_with("sep=") || states_an_end(line) {
        return true;
    }
    // A spreadsheet's row with a word in one cell is a row with a bad cell.
    let cells = || line.split([',', ';', '\t']);
    let is_tile =
        |word: &str| word.is_empty() || cell_char(word).is_some() || legend.tiles.contains_key(word);
    let are_cells =
        |cell: &&str| !trim_padding(cell).is_empty() && trim_padding(cell).split(' ').all(is_tile);
    if 2 * cells().filter(are_cells).count() > cells().count() {
        return false;
    }
    let unmarked = line.trim_start_matches('#');
    let is_heading = unmarked.len() < line.len() && unmarked.starts_with(' ');
    let line = if is_heading { unmarked } else { line };
    // A word has three letters or more, and not only letters that are tiles: those in the legend, and S, E and G.
    let is_word = |word: &str| {
        word.chars().nth(2).is_some() && !word.chars().all(|ch| legend.defines(ch) || "SEG".contains(ch))
    };
    let has_word = line.split(|ch: char| !ch.is_alphabetic()).any(is_word);
    let is_phrase = line.contains(' ')
        || line.ends_with(':')
        || line.chars().all(|ch| ch.is_alphabetic() && !ch.is_ascii());
    let walls = line.chars().filter(|&ch| legend.is_wall(ch) && !ch.is_alphanumeric()).count();
    let numbers =
        line.split('#').skip(1).filter(|rest| rest.starts_with(|ch: char| ch.is_ascii_digit())).count();
    has_word
        && is_phrase
        && walls <= numbers
        && !line.contains('@')
        && !line.trim_end_matches('.').contains("..")
}

/// Whether `line`, which a blank line sets off from the grid, could be a row like `row`. Otherwise `line` is a
/// title.
fn could_be_a_row(line: &str, row: &str, legend: &Legend) -> bool {
    let (line, row) = (trim_padding(line), trim_padding(row));
    let is_mark = |ch: char| legend.is_wall(ch) || ".@01".contains(ch);
    let is_as_wide = line.chars().count() == row.chars().count() && line.chars().any(is_mark);
    line.contains('@') || is_as_wide || have_same_separators(line, row)
}

/// Whether `line` is one word, which as a row above `rows` would bring a lock that has no key.
fn is_title_word(line: &str, rows: &[TextLine], legend: &Legend) -> bool {
    let word = trim_padding(line);
    let is_in_rows = |ch: char| legend.defines(ch) || rows.iter().any(|row| row.text.contains(ch));
    let is_lone_lock = |ch: char| {
        let key = ch.to_ascii_lowercase();
        ch != key && !is_in_rows(ch) && !is_in_rows(key) && !word.contains(key)
    };
    // Capitals that the rows have too are more likely the walls and the floor.
    let is_in_capitals = word.chars().all(|ch| ch.is_uppercase() && !is_in_rows(ch));
    let is_word = word.chars().skip(1).all(char::is_lowercase) || is_in_capitals;
    (3..=MAX_SIDE).contains(&word.len()) && is_word && word.chars().any(is_lone_lock)
}

/// The lines of the grid in `body`, which is a slice of `text`.
pub fn grid_lines<'t>(
    text: &'t str,
    body: &'t str,
    legend: &Legend,
    notes: &mut Vec<String>,
) -> Result<Vec<TextLine<'t>>, ParseFault> {
    let (mut lines, mut gap_from) = (Vec::new(), 0);
    let is_row_of_empty_cells = |line: &str| legend.tiles.contains_key("") && line.contains([',', ';', '\t']);
    for line in body.split('\n').filter(|line| !trim_padding(line).is_empty() || is_row_of_empty_cells(line))
    {
        let at = offset_in(body, line);
        // Twice the limit on rows leaves room for the text around the grid.
        if lines.len() == 2 * MAX_SIDE {
            return Err(too_tall(offset_in(text, line)));
        }
        lines.push(TextLine { text: line, gap: &body[gap_from..at] });
        gap_from = (at + line.len() + 1).min(body.len());
    }
    if lines.is_empty() {
        return Err(ParseFault::new("the grid is empty: the file has only separators"));
    }
    let number = |line: &TextLine| line_of(text, offset_in(text, line.text));
    let is_row = |line: &TextLine| !is_prose(line.text, legend);
    let (Some(mut first), Some(last)) = (lines.iter().position(is_row), lines.iter().rposition(is_row))
    else {
        return Err(ParseFault::at(offset_in(text, lines[0].text), "there is no grid here, only words"));
    };
    while first < last && !lines[first + 1].gap.is_empty() && numbers(lines[first].text).is_none() {
        let Some(next) = (first + 1..=last).find(|&next| is_row(&lines[next])) else { break };
        if could_be_a_row(lines[first].text, lines[last].text, legend) {
            break;
        }
        first = next;
    }
    first += usize::from(first == 0 && last > 0 && is_title_word(lines[0].text, &lines[1..=last], legend));
    match &lines[..first] {
        [] => {}
        [title] => notes.push(format!("skipped the title on line {}", number(title))),
        [top, .., bottom] => {
            notes.push(format!("skipped the text on lines {} to {}", number(top), number(bottom)))
        }
    }
    notes.extend(lines.get(last + 1).map(|below| format!("skipped the text from line {} on", number(below))));
    Ok(lines[first..=last].to_vec())
}

//! Lines of numbers above or below a grid, which give its size, or its start and exit.

use super::{legend::Legend, stated::StatedEnd, table::offset_in};
use crate::{level::error::line_of, maze::Tile};

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct TextLine<'t> {
    pub text: &'t str,
    /// The blank lines right above this line.
    pub gap: &'t str,
}

/// The one or two numbers of a size line.
pub type StatedSize = (usize, Option<usize>);

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|ch: char| ch.is_whitespace() || ",;x×()".contains(ch)).filter(|word| !word.is_empty())
}

pub fn have_same_separators(line: &str, row: &str) -> bool {
    let [own, other] = [line, row].map(|line| line.matches([',', ';', '\t']).count());
    own > 0 && own == other
}

/// The numbers of a line that holds only one number, or only one to three pairs (a size, a start and an exit). A word
/// with a leading 0 or more than four digits does not count as a number, since it may be a row of a matrix.
pub fn numbers(line: &str) -> Option<Vec<usize>> {
    let number = |word: &str| {
        word.parse().ok().filter(|_| word == "0" || (word.len() <= 4 && !word.starts_with(['0', '+'])))
    };
    let numbers: Vec<usize> = words(line).take(7).map(number).collect::<Option<_>>()?;
    let has_empty_cells = line.trim_matches(',').contains(",,");
    (matches!(numbers.len(), 1 | 2 | 4 | 6) && !has_empty_cells).then_some(numbers)
}

/// Parses a size such as "5 7", "5,7", "5x7" or "5".
fn size(line: &str) -> Option<StatedSize> {
    match numbers(line).filter(|numbers| !numbers.contains(&0))?[..] {
        [side] => Some((side, None)),
        [first, second] => Some((first, Some(second))),
        _ => None,
    }
}

/// Removes the lines with pairs of numbers above and below the grid, and returns the start and exit that they state. If
/// there is only one such line, it stays when it could be the grid's size or a row of a matrix.
pub fn take_ends(text: &str, lines: &mut Vec<TextLine>, notes: &mut Vec<String>) -> Vec<StatedEnd> {
    let row = lines[lines.len() / 2].text;
    let is_even = lines.iter().all(|line| words(line.text).count() == words(row).count());
    let is_of_numbers = row.contains(['0', '1']) || (is_even && row.contains(char::is_numeric));
    let has_pairs = |line: &&TextLine| {
        let numbers = numbers(line.text).unwrap_or_default();
        let is_like_a_row =
            (numbers.len() == words(row).count() && is_of_numbers) || have_same_separators(line.text, row);
        numbers.len() > 1 && !is_like_a_row && !numbers.starts_with(&[0, 1, 2, 3])
    };
    let has_size = size(lines[0].text).is_some() && lines.iter().skip(1).take(1).any(|line| has_pairs(&line));
    let above = usize::from(has_size) + lines[usize::from(has_size)..].iter().take_while(has_pairs).count();
    let below = lines.len() - lines[above..].iter().rev().take_while(has_pairs).count();
    let around = lines[..above].iter().chain(&lines[below..]);
    let with_offsets = |line: &TextLine| {
        let at = offset_in(text, line.text.trim_start());
        numbers(line.text).into_iter().flatten().map(move |number| (number, at))
    };
    let mut found: Vec<(usize, usize)> = around.clone().flat_map(with_offsets).collect();
    // A single line may be a size, or a row of a matrix that has lost a cell.
    let is_other = around.count() == 1
        && (found.iter().all(|&(number, _)| number <= 1) || (above == 1 && size(lines[0].text).is_some()));
    if found.is_empty() || is_other || above == below {
        return Vec::new();
    }
    *lines = lines[above..below].to_vec();
    notes.push(format!("skipped the numbers from line {} on", line_of(text, found[0].1)));
    let is_size = |height: usize, width: usize| {
        height == lines.len() && [words(row).count(), row.trim().chars().count()].contains(&width)
    };
    let (first, second) = (found[0].0, found[1].0);
    let size_numbers = match found.len() % 2 {
        0 if is_size(first, second) || is_size(second, first) => 2,
        odd => odd,
    };
    found.drain(..size_numbers);
    let pairs = [Tile::Start, Tile::Exit].into_iter().zip(found.chunks_exact(2));
    pairs.map(|(end, pair)| StatedEnd::new(end, text, pair[0].1, Some([pair[0].0, pair[1].0]))).collect()
}

/// Removes and returns a first line of one or two numbers, unless that line could as well be a row of the grid.
pub fn take_size_line<'t>(lines: &mut Vec<TextLine<'t>>, legend: &Legend) -> Option<(&'t str, StatedSize)> {
    let [first, second, ..] = lines[..] else { return None };
    let size = size(first.text)?;
    // Where the digits are, in the first 16 characters. Those cover any size line.
    let shape = |line: &str| line.trim().chars().map(|ch| ch.is_ascii_digit()).take(16).collect::<Vec<_>>();
    let is_tile = |ch: char| ch == '0' || ch == '1' || legend.defines(ch);
    let is_row = words(first.text).all(|word| legend.tiles.contains_key(word) || word.chars().all(is_tile));
    let fits = size.0 == lines.len() - 1 || size.1 == Some(lines.len() - 1);
    let is_size = if shape(first.text) == shape(second.text) {
        fits && !is_row
    } else {
        fits || (size.1.is_some() && !is_row)
    };
    is_size.then(|| (lines.remove(0).text, size))
}

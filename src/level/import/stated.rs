//! A start or an exit that is stated beside the grid, as in `start = (0, 3)`.
//!
//! Such numbers may count from 0 or 1, and be a row and a column or x and y. So they are never used as a cell. They
//! are found only so that a grid is not silently given other ends.

use std::ops::Range;

use super::table::offset_in;
use crate::{
    level::error::{ParseFault, line_of},
    maze::Tile,
};

const STARTS: [&str; 8] = ["start", "source", "src", "begin", "entrance", "entry", "origin", "player"];
const EXITS: [&str; 8] = ["goal", "exit", "end", "destination", "dest", "dst", "target", "finish"];
/// The words that may stand between a word for an end (the start or the exit) and its numbers.
const FILLERS: &str =
    "s ing x y r c i j row col column pos position point cell node coord coords coordinates at is new int";

pub struct StatedEnd {
    /// `Tile::Start` or `Tile::Exit`.
    pub end: Tile,
    /// The byte offset of the statement.
    pub at: usize,
    /// For messages: "line 3 states the start".
    pub description: String,
    pub numbers: Option<[usize; 2]>,
}

impl StatedEnd {
    pub fn new(end: Tile, text: &str, at: usize, numbers: Option<[usize; 2]>) -> Self {
        let description = format!("line {} states the {}", line_of(text, at), end.name());
        Self { end, at, description, numbers }
    }
}

/// The first statement of each end in the text before `grid`, and likewise in the text after it. Fails on a `"goal"`
/// field that states no exit, since only RON can name a goal.
pub fn around(text: &str, grid: Range<usize>) -> Result<Vec<StatedEnd>, ParseFault> {
    let mut stated = Vec::new();
    for part in [&text[..grid.start], &text[grid.end..]] {
        let found = [Tile::Start, Tile::Exit].map(|end| {
            find(part, end).map(|(word, numbers)| StatedEnd::new(end, text, offset_in(text, word), numbers))
        });
        if let (Some(goal), None) = (part.find("\"goal\""), &found[1]) {
            let message = "only a RON level can name its goal, so remove this";
            return Err(ParseFault::at(offset_in(text, part) + goal, message).with_fix("pass --goal instead"));
        }
        stated.extend(found.into_iter().flatten());
    }
    Ok(stated)
}

pub fn states_an_end(line: &str) -> bool {
    [Tile::Start, Tile::Exit].into_iter().any(|end| find(line, end).is_some())
}

/// Finds a word for `end` that two numbers follow within 120 bytes, and returns the word and the numbers. After the
/// name of a JSON field one number is enough, and is not returned.
fn find(part: &str, end: Tile) -> Option<(&str, Option<[usize; 2]>)> {
    let is_filler =
        |word: &str| word.is_empty() || FILLERS.split(' ').any(|filler| word.eq_ignore_ascii_case(filler));
    let names_end = |word: &str| {
        let names = if end == Tile::Start { STARTS } else { EXITS };
        names.iter().any(|name| {
            word.split_at_checked(name.len())
                .is_some_and(|(head, rest)| head.eq_ignore_ascii_case(name) && is_filler(rest))
        })
    };
    words(part).filter(|word| names_end(word)).find_map(|word| {
        let rest = &part[offset_in(part, word) + word.len()..];
        let near =
            words(&rest[..rest.floor_char_boundary(120)]).filter(|word| !is_filler(word) && !names_end(word));
        match near.map_while(|word| word.parse().ok()).collect::<Vec<usize>>()[..] {
            [first, second, ..] => Some((word, Some([first, second]))),
            [_] if rest.starts_with("\":") => Some((word, None)),
            _ => None,
        }
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|ch: char| !ch.is_alphanumeric()).filter(|word| !word.is_empty())
}

//! Deciding which tile each character of an imported grid stands for.

use std::collections::BTreeMap;

use super::{border::openings, legend::Legend, table::TextTable};
use crate::{
    level::{Form, error::ParseFault},
    maze::{Cell, Grid, Tile},
    words::listed,
};

const UNKNOWN_TILE_FIX: &str = "name others with --wall, --floor, --start and --exit";

/// How often each character occurs.
type CharacterCounts = BTreeMap<char, usize>;

/// The tile that each character stands for, and the form of the grid.
pub struct Meanings {
    pub form: Form,
    /// Why these meanings are probably wrong.
    pub doubt: Option<&'static str>,
    tiles: BTreeMap<char, Tile>,
    /// What was guessed, as clauses.
    guesses: Vec<String>,
}

impl Meanings {
    pub fn new(table: &TextTable, legend: &Legend) -> Self {
        let mut counts = CharacterCounts::new();
        table.chars().for_each(|ch| *counts.entry(ch).or_default() += 1);
        let has = |ch: char| counts.contains_key(&ch) && !legend.defines(ch);
        let total = |test: &dyn Fn(char) -> bool| -> usize {
            counts.iter().filter(|&(&ch, _)| test(ch)).map(|(_, count)| count).sum()
        };
        let digits = total(&|ch| ch.is_ascii_digit());
        let others = total(&|ch| !ch.is_ascii_digit() && !legend.defines(ch));
        let form = if digits > 0 && digits >= others && !has('@') {
            Form::Matrix
        } else if legend.start.is_some() || (has('S') && !has('@')) {
            Form::Drawing
        } else {
            Form::Tiles
        };
        let known =
            |&ch: &char| Some((ch, legend.tile_of(ch).or_else(|| default_tile(ch, form, legend, &counts))?));
        let tiles = counts.keys().filter_map(known).collect();
        let mut meanings = Self { form, doubt: None, tiles, guesses: Vec::new() };
        if form == Form::Matrix {
            meanings.choose_wall(table, legend);
        } else {
            meanings.find_floor(&counts);
            meanings.note_marks();
        }
        meanings
    }

    pub fn of(&self, ch: char) -> Option<Tile> {
        self.tiles.get(&ch).copied()
    }

    pub fn tiles(&self, table: &TextTable, at: usize, notes: &mut Vec<String>) -> Result<Grid, ParseFault> {
        let known = match self.form {
            Form::Matrix => "a matrix holds only 0 and 1",
            Form::Drawing => {
                "a drawing has walls, spaces or dots, a start and an exit, and with '@' for its start also keys and locks"
            }
            _ => {
                "the tiles are # for wall, . for floor, @ for the start, $ for an exit, keys a to z and locks A to Z"
            }
        };
        notes.splice(0..0, self.guesses.iter().cloned());
        table.tiles(at, |ch| self.of(ch), known, Some(UNKNOWN_TILE_FIX))
    }

    fn chars_of(&self, wanted: Tile) -> Vec<char> {
        self.tiles.iter().filter(|&(_, &tile)| tile == wanted).map(|(&ch, _)| ch).collect()
    }

    /// In a matrix 1 is floor, unless the user says otherwise, or the start and exit lie among 0s in a border of 1s.
    fn choose_wall(&mut self, table: &TextTable, legend: &Legend) {
        let legend_says_1_is_wall =
            legend.tile_of('1') == Some(Tile::Wall) || legend.tile_of('0') == Some(Tile::Floor);
        let legend_is_silent = legend.wall.is_none() && legend.floor.is_none();
        let is_walled =
            |grid: &Grid<char>| openings(grid, |ch| ch == '1').is_some() && table.chars().any(|ch| ch == '0');
        let walled = table.grid().filter(|grid| legend_is_silent && is_walled(grid));
        let border_says_1_is_wall = walled.as_ref().is_some_and(|grid| {
            let marks = grid.iter().filter(|&(_, ch)| self.of(ch).is_some()).map(|(cell, _)| cell);
            let ends: Vec<Cell> = marks.chain(legend.start_at).chain(legend.exit_at).collect();
            let is_among_zeros = |&end: &Cell| {
                grid.get(end) != Some('1') && end.neighbours().iter().any(|&next| grid.get(next) == Some('0'))
            };
            !ends.is_empty() && ends.iter().all(is_among_zeros)
        });
        let (wall, floor) =
            if legend_says_1_is_wall || border_says_1_is_wall { ('1', '0') } else { ('0', '1') };
        self.tiles.entry(wall).or_insert(Tile::Wall);
        self.tiles.entry(floor).or_insert(Tile::Floor);
        let why = if border_says_1_is_wall { ", as its border is all 1" } else { "" };
        self.guesses
            .push(format!("read as a 0/1 matrix, {} = floor{why}", listed(self.chars_of(Tile::Floor))));
        if walled.is_some() && !border_says_1_is_wall {
            let doubt = "1 is read as floor, but it runs around the border as a wall would";
            self.doubt = Some(doubt);
            self.guesses.push(format!("warning: {doubt}; if it is one, pass --wall 1"));
        }
    }

    /// If no character is floor yet and exactly one is left over, that character is the floor. A letter counts as left
    /// over if it occurs more than twice, and lacks the key or lock that would go with it.
    fn find_floor(&mut self, counts: &CharacterCounts) {
        let has = |wanted: Tile| self.tiles.values().any(|&tile| tile == wanted);
        let is_left_over = |&(&ch, &count): &(&char, &usize)| match self.of(ch) {
            // Among keymaze's own tiles, a character such as `~` is a tile that only RON can hold, not floor.
            None => {
                self.form == Form::Drawing
                    || self.of('@') != Some(Tile::Start)
                    || Tile::from_char(ch).is_none()
            }
            Some(Tile::Lock(key)) => count > 2 && !has(Tile::Key(key)),
            Some(Tile::Key(key)) => count > 2 && self.of('@') != Some(Tile::Start) && !has(Tile::Lock(key)),
            Some(_) => false,
        };
        let left_over: Vec<char> = counts.iter().filter(is_left_over).map(|(&ch, _)| ch).collect();
        if let [floor] = left_over[..]
            && !has(Tile::Floor)
            && (has(Tile::Wall) || has(Tile::Start))
        {
            self.tiles.insert(floor, Tile::Floor);
            self.guesses.push(format!("took {floor:?} as the floor"));
        }
    }

    /// Adds the note that says which characters were read as the start, the exit and keys.
    fn note_marks(&mut self) {
        let exits = self.chars_of(Tile::Exit);
        let is_plain = self.of(' ').is_none() && exits.iter().all(|&ch| ch == '$');
        if self.form == Form::Tiles && is_plain {
            return;
        }
        let marks = [(self.chars_of(Tile::Start), "start"), (exits, "exit")]
            .into_iter()
            .filter(|(chars, _)| !chars.is_empty());
        let marks: String = marks.map(|(chars, name)| format!(", {} = {name}", listed(chars))).collect();
        let has_keys = self.tiles.values().any(|tile| matches!(tile, Tile::Key(_)));
        let keys = if has_keys { ", other letters = keys and locks" } else { "" };
        self.guesses.insert(0, format!("read as a drawing{marks}{keys}"));
    }
}

/// The tile for a character that is not in the legend. `choose_wall` decides the digits of a matrix.
fn default_tile(ch: char, form: Form, legend: &Legend, counts: &CharacterCounts) -> Option<Tile> {
    let has = |ch: char| counts.contains_key(&ch) && !legend.defines(ch);
    // If `S` is only guessed to be the start, it is not safe to take other letters as keys and locks.
    let has_letters = form == Form::Tiles || (form == Form::Drawing && legend.start.is_some());
    let is_native = form == Form::Tiles && (has('$') || (has('@') && !has(' ')));
    match ch {
        'S' if form != Form::Tiles && legend.start.is_none() => Some(Tile::Start),
        'E' | 'G'
            if legend.exit.is_none() && !is_native && !(has_letters && has(ch.to_ascii_lowercase())) =>
        {
            Some(Tile::Exit)
        }
        _ if form == Form::Matrix => None,
        _ if legend.is_wall(ch) => Some(Tile::Wall),
        ' ' | '\u{a0}' | '.' => Some(Tile::Floor),
        '$' if legend.exit.is_none() => Some(Tile::Exit),
        _ => Tile::from_classic_char(ch)
            .filter(|_| form == Form::Tiles || (has_letters && ch.is_ascii_alphabetic())),
    }
}

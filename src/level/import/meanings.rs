//! Deciding which tile each character of an imported grid stands for.

use std::collections::BTreeMap;

use super::{border::openings, legend::Legend, table::TextTable};
use crate::{
    level::{Form, error::ParseFault},
    maze::{Cell, Grid, Tile},
    words::listed,
};

const UNKNOWN_TILE_FIX: &str = "say what it is with --legend FROM=TO, or --wall, --floor, --start and --exit";

/// How often each character occurs.
type CharacterCounts = BTreeMap<char, usize>;

/// The tile that each character stands for, and the form of the grid.
pub struct Meanings {
    pub form: Form,
    tiles: BTreeMap<char, Tile>,
    /// What was guessed, as clauses.
    guesses: Vec<String>,
}

impl Meanings {
    pub fn new(table: &TextTable, legend: &Legend) -> Self {
        let mut counts = CharacterCounts::new();
        table.chars().for_each(|ch| *counts.entry(ch).or_default() += 1);
        let named = |ch: char| legend.tiles.get(&table.symbol(ch)).copied();
        let has = |ch: char| counts.contains_key(&ch) && !legend.defines(ch);
        let total = |test: &dyn Fn(char) -> bool| -> usize {
            counts.iter().filter(|&(&ch, _)| test(ch)).map(|(_, count)| count).sum()
        };
        let digits = total(&|ch| ch.is_ascii_digit());
        let others = total(&|ch| !ch.is_ascii_digit() && named(ch).is_none());
        let form = if digits > 0 && digits >= others && !has('@') {
            Form::Matrix
        } else if legend.names(Tile::Start) || (has('S') && !has('@')) {
            Form::Drawing
        } else {
            Form::Tiles
        };
        let known = |&ch: &char| Some((ch, named(ch).or_else(|| default_tile(ch, form, legend, &counts))?));
        let mut meanings =
            Self { form, tiles: counts.keys().filter_map(known).collect(), guesses: Vec::new() };
        if counts.keys().all(|&ch| named(ch).is_some()) {
            return meanings;
        }
        if form == Form::Matrix {
            meanings.choose_wall(table, legend);
        } else {
            meanings.find_floor(table, &counts);
            meanings.note_marks(table, legend);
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

    pub fn symbols_of(&self, wanted: Tile, table: &TextTable) -> Vec<String> {
        self.tiles.iter().filter(|&(_, &tile)| tile == wanted).map(|(&ch, _)| table.symbol(ch)).collect()
    }

    /// In a matrix 1 is floor, unless the user says otherwise, or the start and exit lie among 0s in a border of 1s.
    fn choose_wall(&mut self, table: &TextTable, legend: &Legend) {
        let grid = table.grid().filter(|_| legend.is_silent_on_matrix() && table.chars().any(|ch| ch == '0'));
        let grid = grid.unwrap_or(Grid::filled(1, 1, ' '));
        let cells_of = |end: Tile| {
            let marks = grid.iter().filter(|&(_, ch)| self.of(ch) == Some(end)).map(|(cell, _)| cell);
            legend.given_cell(end).map_or_else(|| marks.collect(), |cell| vec![cell])
        };
        let (starts, exits) = (cells_of(Tile::Start), cells_of(Tile::Exit));
        let ends = [&starts[..], &exits].concat();
        let is_walled = openings(&grid, |ch| ch == '1').is_some();
        let is_among_zeros = |&end: &Cell| {
            grid.get(end) != Some('1') && end.neighbours().iter().any(|&next| grid.get(next) == Some('0'))
        };
        let is_by_border = is_walled && !ends.is_empty() && ends.iter().all(is_among_zeros);
        let is_by_legend =
            legend.tile_of('1') == Some(Tile::Wall) || legend.tile_of('0') == Some(Tile::Floor);
        let (wall, floor) = if is_by_legend || is_by_border { ('1', '0') } else { ('0', '1') };
        self.tiles.entry(wall).or_insert(Tile::Wall);
        self.tiles.entry(floor).or_insert(Tile::Floor);
        let why = if is_by_border { ", as its border is all 1" } else { "" };
        let floors = listed(self.symbols_of(Tile::Floor, table));
        self.guesses.push(format!("read as a 0/1 matrix, {floors} = floor{why}"));

        let joins_ends = |wall: char| {
            let open = grid.map(|ch| if ch == wall { Tile::Wall } else { Tile::Floor });
            let start = starts.first().filter(|&&start| open.tile(start) == Tile::Floor);
            let region = start.map_or(Vec::new(), |&start| open.region(start));
            exits.iter().any(|exit| region.binary_search(exit).is_ok())
        };
        let (doubt, other_wall) = match is_walled && !is_by_border {
            true => ("1 is read as floor, but it runs around the border as a wall would", '1'),
            false if joins_ends(floor) && !joins_ends(wall) => {
                ("it has a way through only the other way round", floor)
            }
            false => return,
        };
        self.guesses.push(format!("{doubt}; if {other_wall} is the wall, pass --wall {other_wall}"));
    }

    /// If no character is floor yet and exactly one is left over, that character is the floor. A letter counts as left
    /// over if it occurs more than twice, and lacks the key or lock that would go with it.
    fn find_floor(&mut self, table: &TextTable, counts: &CharacterCounts) {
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
            && table.symbol(floor) == floor.to_string()
            && !has(Tile::Floor)
            && (has(Tile::Wall) || has(Tile::Start))
        {
            self.tiles.insert(floor, Tile::Floor);
            self.guesses.push(format!("took {floor:?} as the floor"));
        }
    }

    /// Adds the note that says which characters were read as the start, the exit and keys.
    fn note_marks(&mut self, table: &TextTable, legend: &Legend) {
        let exits = self.symbols_of(Tile::Exit, table);
        if self.form == Form::Tiles && self.of(' ').is_none() && exits.iter().all(|exit| exit == "$") {
            return;
        }
        let marks = [(self.symbols_of(Tile::Start, table), "start"), (exits, "exit")]
            .into_iter()
            .filter(|(chars, _)| !chars.is_empty());
        let marks: String = marks.map(|(chars, name)| format!(", {} = {name}", listed(chars))).collect();
        let has_keys = self
            .tiles
            .iter()
            .any(|(&ch, _)| !legend.defines(ch) && self.of(ch).is_some_and(|tile| tile.letter().is_some()));
        let keys = if has_keys { ", other letters = keys and locks" } else { "" };
        self.guesses.insert(0, format!("read as a drawing{marks}{keys}"));
    }
}

/// The tile for a character that is not in the legend. `choose_wall` decides the digits of a matrix.
fn default_tile(ch: char, form: Form, legend: &Legend, counts: &CharacterCounts) -> Option<Tile> {
    let has = |ch: char| counts.contains_key(&ch) && !legend.defines(ch);
    // If `S` is only guessed to be the start, it is not safe to take other letters as keys and locks.
    let has_letters = form == Form::Tiles || (form == Form::Drawing && legend.names(Tile::Start));
    let is_native = form == Form::Tiles && (has('$') || (has('@') && !has(' ')));
    let is_lock = has_letters && has(ch.to_ascii_lowercase());
    match ch {
        'S' if form != Form::Tiles && !legend.names(Tile::Start) => Some(Tile::Start),
        'E' | 'G' if !(legend.names(Tile::Exit) || is_native || is_lock) => Some(Tile::Exit),
        _ if form == Form::Matrix => None,
        _ if legend.is_wall(ch) => Some(Tile::Wall),
        ' ' | '\u{a0}' | '.' => Some(Tile::Floor),
        '$' if !legend.names(Tile::Exit) => Some(Tile::Exit),
        _ => Tile::from_classic_char(ch)
            .filter(|_| form == Form::Tiles || (has_letters && ch.is_ascii_alphabetic())),
    }
}

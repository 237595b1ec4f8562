//! What the characters of an imported grid mean.

use super::{Form, Imported, Table};
use crate::{
    level::error::Fault,
    maze::{Cell, Tile},
    words::listed,
};

/// The characters that the user named. Each field may hold several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    pub wall: Option<String>,
    pub start: Option<String>,
    pub exit: Option<String>,
}

fn is_in(named: &Option<String>, ch: char) -> bool {
    named.as_ref().is_some_and(|named| named.contains(ch))
}

impl Legend {
    pub(super) fn is_wall(&self, ch: char) -> bool {
        if self.wall.is_some() { is_in(&self.wall, ch) } else { matches!(ch, '#' | '█') }
    }

    pub(super) fn names(&self, ch: char) -> bool {
        self.named(ch).is_some()
    }

    fn named(&self, ch: char) -> Option<Tile> {
        let names = [(&self.wall, Tile::Wall), (&self.start, Tile::Start), (&self.exit, Tile::Exit)];
        names.into_iter().find(|(named, _)| is_in(named, ch)).map(|(_, tile)| tile)
    }

    pub(super) fn apply(&self, table: &Table, notes: &mut Vec<String>) -> Result<(Imported, Form), Fault> {
        let at = table.rows.first().map_or(0, |row| row.at);
        let names: String =
            [&self.wall, &self.start, &self.exit].into_iter().flatten().map(String::as_str).collect();
        if let Some(twice) = names.chars().find(|&ch| names.matches(ch).count() > 1) {
            return Err(Fault::new(format!("{twice:?} is named twice among --wall, --start and --exit")));
        }
        for (flag, named) in [("--start", &self.start), ("--exit", &self.exit)] {
            if let Some(named) = named.as_ref().filter(|named| !table.chars().any(|ch| named.contains(ch))) {
                return Err(Fault::at(
                    at,
                    format!("there is no {} '{named}', which {flag} names", &flag[2..]),
                ));
            }
        }
        let has = |wanted: char| table.chars().any(|ch| ch == wanted);
        let digits = table.chars().filter(char::is_ascii_digit).count();
        if digits > 0
            && !has('@')
            && 2 * digits >= table.chars().filter(|&ch| !self.names(ch) || ch.is_ascii_digit()).count()
        {
            self.matrix(table, at, notes)
        } else if self.start.is_some() || (has('S') && !has('@')) {
            self.drawing(table, at, notes)
        } else {
            let meaning = |ch: char| {
                self.named(ch).or(self.is_wall(ch).then_some(Tile::Wall)).or(Tile::from_classic_char(ch))
            };
            let known = "the tiles are # for wall, . for floor, @ for the start, $ for an exit, keys a to z and locks A to Z";
            Ok((Imported::Tiles(table.tiles(at, meaning, known)?, at), Form::Tiles))
        }
    }

    fn matrix(&self, table: &Table, at: usize, notes: &mut Vec<String>) -> Result<(Imported, Form), Fault> {
        let (wall, floor) = if is_in(&self.wall, '1') { ('1', '0') } else { ('0', '1') };
        let meaning = |ch: char| {
            self.named(ch).or((ch == wall).then_some(Tile::Wall)).or((ch == floor).then_some(Tile::Floor))
        };
        let mut tiles = table.tiles(
            at,
            meaning,
            "a matrix holds only 0 and 1, unless --start or --exit names another",
        )?;
        let corners = [Cell::default(), tiles.last_cell()];
        notes.insert(0, format!("read as a 0/1 matrix, {floor} = floor"));
        if self.start.is_none() && self.exit.is_none() {
            if self.wall.is_none() && corners.iter().all(|&corner| tiles.tile(corner) == Tile::Wall) {
                notes.push("both corners are 0, so if 1 means wall, pass --wall 1".into());
            }
            return Ok((Imported::Corners(tiles), Form::Matrix));
        }
        // With one end named, the other keeps its corner.
        for ((named, tile, flag), corner) in
            [(&self.start, Tile::Start, "--start"), (&self.exit, Tile::Exit, "--exit")]
                .into_iter()
                .zip(corners)
        {
            match named {
                None if tiles.tile(corner) == Tile::Floor => tiles.set(corner, tile),
                None => {
                    return Err(Fault::at(
                        at,
                        format!("there is no {}: {corner} is taken; name it with {flag}", &flag[2..]),
                    ));
                }
                Some(_) => {}
            }
        }
        Ok((Imported::Tiles(tiles, at), Form::Matrix))
    }

    fn drawing(&self, table: &Table, at: usize, notes: &mut Vec<String>) -> Result<(Imported, Form), Fault> {
        // Only a start that the user named makes it safe to take other letters as keys and locks.
        let letters = self.start.is_some();
        let keyed = ['e', 'g'].map(|key| letters && table.chars().any(|ch| ch == key));
        let meaning = |ch: char| match ch {
            _ if self.names(ch) => self.named(ch),
            _ if self.is_wall(ch) => Some(Tile::Wall),
            ' ' | '\u{a0}' | '.' => Some(Tile::Floor),
            'S' if self.start.is_none() => Some(Tile::Start),
            'E' | 'G' if self.exit.is_none() && !keyed[usize::from(ch == 'G')] => Some(Tile::Exit),
            '$' if self.exit.is_none() => Some(Tile::Exit),
            _ => Tile::from_classic_char(ch).filter(|_| letters && ch.is_ascii_alphabetic()),
        };
        let known = "a drawing has walls, spaces or dots, a start and an exit; name others with --wall, --start and --exit, or write the start as '@' to have keys and locks";
        let tiles = table.tiles(at, meaning, known)?;
        let has_keys = tiles.iter().any(|(_, tile)| matches!(tile, Tile::Key(_)));
        let mut exits: Vec<char> = table.chars().filter(|&ch| meaning(ch) == Some(Tile::Exit)).collect();
        exits.sort_unstable();
        exits.dedup();
        if exits.is_empty() && !has_keys {
            return Err(Fault::at(
                at,
                "the drawing has no exit; mark it with 'E' or 'G', or name it with --exit",
            ));
        }
        let ending = if exits.is_empty() { String::new() } else { format!(", {} = exit", listed(exits)) };
        let keys = if has_keys { ", other letters = keys and locks" } else { "" };
        notes.insert(
            0,
            format!("read as a drawing, {} = start{ending}{keys}", self.start.as_deref().unwrap_or("S")),
        );
        Ok((Imported::Tiles(tiles, at), Form::Drawing))
    }
}

//! The user's legend for an imported grid: what its characters mean, and where its start and exit are.

use super::table::{TextTable, VARIATION_SELECTOR};
use crate::{
    level::error::ParseFault,
    maze::{Cell, Tile},
};

/// The values of `--wall`, `--floor` and the like. Each string may hold several characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    pub wall: Option<String>,
    pub floor: Option<String>,
    pub start: Option<String>,
    pub exit: Option<String>,
    pub start_at: Option<Cell>,
    pub exit_at: Option<Cell>,
}

/// What a legend can say that a character is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Wall,
    Floor,
    Start,
    Exit,
}

impl Meaning {
    pub const ALL: [Self; 4] = [Self::Wall, Self::Floor, Self::Start, Self::Exit];

    pub fn tile(self) -> Tile {
        match self {
            Self::Wall => Tile::Wall,
            Self::Floor => Tile::Floor,
            Self::Start => Tile::Start,
            Self::Exit => Tile::Exit,
        }
    }
}

impl Legend {
    /// Gives `ch` this meaning, and no other.
    pub fn name(&mut self, ch: char, meaning: Meaning) {
        let texts = [&mut self.wall, &mut self.floor, &mut self.start, &mut self.exit];
        for (other, text) in Meaning::ALL.into_iter().zip(texts) {
            let mut chars = text.take().unwrap_or_default().replace(ch, "");
            chars.extend((other == meaning).then_some(ch));
            *text = Some(chars).filter(|chars| !chars.is_empty());
        }
    }

    fn texts(&self) -> impl Iterator<Item = (Meaning, &str)> {
        let texts = Meaning::ALL.into_iter().zip([&self.wall, &self.floor, &self.start, &self.exit]);
        texts.filter_map(|(meaning, text)| Some((meaning, text.as_deref()?)))
    }

    pub(super) fn tile_of(&self, ch: char) -> Option<Tile> {
        self.texts().find(|(_, text)| text.contains(ch)).map(|(meaning, _)| meaning.tile())
    }

    pub(super) fn defines(&self, ch: char) -> bool {
        self.tile_of(ch).is_some()
    }

    pub(super) fn is_wall(&self, ch: char) -> bool {
        self.tile_of(ch).map_or(self.wall.is_none() && matches!(ch, '#' | '█'), |tile| tile == Tile::Wall)
    }

    pub(super) fn given_cell(&self, end: Tile) -> Option<Cell> {
        if end == Tile::Start { self.start_at } else { self.exit_at }
    }

    /// Fails if a character has two meanings, or if `table` lacks the legend's start or exit.
    pub(super) fn check(&self, table: &TextTable, at: usize) -> Result<(), ParseFault> {
        let names: String = self.texts().map(|(_, text)| text.replace(VARIATION_SELECTOR, "")).collect();
        if let Some(twice) = names.chars().find(|&ch| names.matches(ch).count() > 1) {
            return Err(ParseFault::new(format!(
                "{twice:?} is named twice among --wall, --floor, --start and --exit"
            )));
        }
        for (end, named) in [("start", &self.start), ("exit", &self.exit)] {
            if let Some(named) = named.as_ref().filter(|named| !table.chars().any(|ch| named.contains(ch))) {
                return Err(ParseFault::at(at, format!("there is no {end} '{named}', which --{end} names")));
            }
        }
        Ok(())
    }
}

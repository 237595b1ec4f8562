//! A level as plain details and tiles, which may not be playable yet, and its errors and warnings.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Level, LevelDetails};
use crate::maze::{Cell, Grid, Key, Maze, MazeError, Tile, Tokens};

/// A level that has not been validated, such as the editor's. [`RawLevel::level`] validates it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RawLevel {
    pub details: LevelDetails,
    pub tiles: Grid,
}

/// An error or a warning about a [`RawLevel`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelProblem {
    /// What is wrong, without the place.
    pub message: String,
    pub cell: Option<Cell>,
    /// The missing tile, if the problem is that a tile is missing.
    pub lacking: Option<Tile>,
}

impl LevelProblem {
    /// The message with its row and column, for a reader who sees no board.
    pub fn with_place(&self) -> String {
        self.cell.map_or_else(|| self.message.clone(), |cell| format!("{} ({cell})", self.message))
    }
}

impl RawLevel {
    pub fn level(&self) -> Result<Level, MazeError> {
        let maze = Maze::from_tiles(&self.tiles, self.details.goal)?;
        Ok(Level { details: self.details.clone(), maze: Arc::new(maze) })
    }

    /// The problems that keep this from being a [`Level`].
    pub fn errors(&self) -> Vec<LevelProblem> {
        let mut errors = Vec::new();
        let mut require = |tile: Tile, message: &str| {
            if self.tiles.find(tile).next().is_none() {
                errors.push(LevelProblem { message: message.into(), cell: None, lacking: Some(tile) });
            }
        };
        require(Tile::Start, "there is no start");
        if self.details.goal.is_some_and(|goal| goal.needs_exit()) {
            require(Tile::Exit, "the goal needs an exit, and there is none");
        }
        let tokens = || self.tiles.iter().filter(|(_, tile)| matches!(tile, Tile::Coin | Tile::Toll));
        if let Some((cell, _)) = tokens().nth(Tokens::MOST) {
            let message = MazeError::TooManyTokens { count: tokens().count(), cell }.to_string();
            errors.push(LevelProblem { message, cell: Some(cell), lacking: None });
        }
        errors
    }

    /// Problems that are allowed but are probably mistakes: a tile without its partner, such as a lock without its
    /// key.
    pub fn warnings(&self) -> Vec<LevelProblem> {
        let mut first_cells: FxHashMap<Tile, Cell> = FxHashMap::default();
        for (cell, tile) in self.tiles.iter().filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Wall)) {
            first_cells.entry(tile).or_insert(cell);
        }
        let locks = Key::all().map(|key| (Tile::Lock(key), Tile::Key(key), "no key, so it never opens"));
        let shutters =
            Key::all().map(|key| (Tile::Shutter(key), Tile::Key(key), "no key, so it never shuts"));
        let others = [
            (Tile::Toll, Tile::Coin, "no coin, so it never opens"),
            (Tile::Gate { starts_open: false }, Tile::Switch, "no switch, so it never opens"),
            (Tile::Gate { starts_open: true }, Tile::Switch, "no switch, so it never shuts"),
        ];
        let warning = |(tile, partner, consequence): (Tile, Tile, &str)| {
            let cell = *first_cells.get(&tile).filter(|_| !first_cells.contains_key(&partner))?;
            let article = if tile.letter().is_some() { "" } else { "a " };
            let message = format!("{article}{} has {consequence}", tile.name());
            Some(LevelProblem { message, cell: Some(cell), lacking: Some(partner) })
        };
        locks.chain(shutters).chain(others).filter_map(warning).collect()
    }
}

//! A level as it is written down, which may not be playable yet, and what is wrong with it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Level, LevelDetails};
use crate::maze::{Cell, Grid, Key, Maze, MazeError, Tile, Tokens};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RawLevel {
    pub details: LevelDetails,
    pub tiles: Grid,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelProblem {
    pub message: String,
    pub cell: Option<Cell>,
    /// The tile whose absence is the problem, if that is what it is.
    pub lacking: Option<Tile>,
}

impl RawLevel {
    pub fn level(&self) -> Result<Level, MazeError> {
        let maze = Maze::from_tiles(&self.tiles, self.details.goal)?;
        Ok(Level { details: self.details.clone(), maze: Arc::new(maze) })
    }

    /// What keeps this from being a level.
    pub fn errors(&self) -> Vec<LevelProblem> {
        let needs_exit = self.details.goal.is_some_and(|goal| goal.needs_exit());
        let needs = [
            (true, Tile::Start, "there is no start"),
            (needs_exit, Tile::Exit, "the goal needs an exit, and there is none"),
        ];
        let unmet =
            needs.into_iter().filter(|&(needed, tile, _)| needed && self.tiles.find(tile).next().is_none());
        let mut errors: Vec<LevelProblem> = unmet
            .map(|(_, tile, message)| LevelProblem {
                message: message.into(),
                cell: None,
                lacking: Some(tile),
            })
            .collect();
        let tokens = || self.tiles.iter().filter(|(_, tile)| matches!(tile, Tile::Coin | Tile::Toll));
        if let Some((cell, _)) = tokens().nth(Tokens::MOST) {
            let message = MazeError::TooManyTokens { count: tokens().count(), cell }.to_string();
            errors.push(LevelProblem { message, cell: Some(cell), lacking: None });
        }
        errors
    }

    /// What is allowed, but is probably a slip: a tile without the partner that works it.
    pub fn warnings(&self) -> Vec<LevelProblem> {
        let mut firsts: FxHashMap<Tile, Cell> = FxHashMap::default();
        for (cell, tile) in self.tiles.iter().filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Wall)) {
            firsts.entry(tile).or_insert(cell);
        }
        let locks = Key::all().map(|key| (Tile::Lock(key), Tile::Key(key), "no key, so it never opens"));
        let shutters =
            Key::all().map(|key| (Tile::Shutter(key), Tile::Key(key), "no key, so it never shuts"));
        let others = [
            (Tile::Toll, Tile::Coin, "no coin, so it never opens"),
            (Tile::Gate { starts_open: false }, Tile::Switch, "no switch, so it never opens"),
            (Tile::Gate { starts_open: true }, Tile::Switch, "no switch, so it never shuts"),
        ];
        let warning = |(tile, partner, lack): (Tile, Tile, &str)| {
            let cell = *firsts.get(&tile).filter(|_| !firsts.contains_key(&partner))?;
            let article = if tile.letter().is_some() { "" } else { "the " };
            let message = format!("{article}{} at {cell} has {lack}", tile.name());
            Some(LevelProblem { message, cell: Some(cell), lacking: Some(partner) })
        };
        locks.chain(shutters).chain(others).filter_map(warning).collect()
    }
}

//! A level as it is written down, which may not be playable yet, and what is wrong with it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Details, Level};
use crate::maze::{Cell, Grid, Key, KeySet, Maze, MazeError, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub details: Details,
    pub tiles: Grid,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub message: String,
    pub cell: Option<Cell>,
    /// The tile whose absence is the problem.
    pub lacking: Tile,
}

impl Sheet {
    pub fn level(&self) -> Result<Level, MazeError> {
        let maze = Maze::from_tiles(&self.tiles, self.details.goal)?;
        Ok(Level { details: self.details.clone(), maze: Arc::new(maze) })
    }

    /// What keeps this from being a level.
    pub fn errors(&self) -> Vec<Problem> {
        let needs_exit = self.details.goal.is_some_and(|goal| goal.needs_exit());
        let needs = [
            (true, Tile::Start, "there is no start"),
            (needs_exit, Tile::Exit, "the goal needs an exit, and there is none"),
        ];
        let unmet =
            needs.into_iter().filter(|&(needed, tile, _)| needed && self.tiles.find(tile).next().is_none());
        unmet.map(|(_, lacking, message)| Problem { message: message.into(), cell: None, lacking }).collect()
    }

    /// What is allowed, but is probably a slip.
    pub fn warnings(&self) -> Vec<Problem> {
        let (mut keys, mut locks) = (KeySet::NONE, [None; Key::COUNT]);
        for (cell, tile) in self.tiles.iter() {
            match tile {
                Tile::Key(key) => keys = keys.with(key),
                Tile::Lock(key) => locks[key.index()] = locks[key.index()].or(Some(cell)),
                _ => {}
            }
        }
        let keyless =
            Key::all().filter(|&key| !keys.has(key)).filter_map(|key| Some((key, locks[key.index()]?)));
        keyless
            .map(|(key, cell)| Problem {
                message: format!("lock {} at {cell} has no key, so it never opens", key.lock_letter()),
                cell: Some(cell),
                lacking: Tile::Key(key),
            })
            .collect()
    }
}

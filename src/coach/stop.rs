//! What a leg ends at, and what to call it.

use serde::{Deserialize, Serialize};

use crate::maze::{Cell, Maze, Tile, Trail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stop {
    pub cell: Cell,
    /// A key or an exit.
    pub tile: Tile,
    /// How many others like it there are.
    twins: usize,
}

impl Stop {
    pub(super) fn at(maze: &Maze, cell: Cell) -> Self {
        match maze.terrain().tile(cell) {
            _ if maze.is_exit(cell) => Self { cell, tile: Tile::Exit, twins: maze.exits().len() - 1 },
            tile => Self { cell, tile, twins: maze.terrain().find(tile).count() - 1 },
        }
    }

    pub(super) fn along(maze: &Maze, trail: &Trail) -> Vec<Self> {
        trail.stops().map(|step| Self::at(maze, step.to.cell)).collect()
    }

    /// "key c", "the exit".
    pub fn name(self) -> String {
        if let Tile::Key(key) = self.tile { format!("key {key}") } else { "the exit".into() }
    }

    /// Its name in a sentence that has already named `other`: "the other c" for a twin.
    pub fn name_beside(self, other: Self) -> String {
        let noun = if let Tile::Key(key) = self.tile { key.to_string() } else { "exit".into() };
        match self.twins {
            _ if self.tile != other.tile || self.cell == other.cell => self.name(),
            1 => format!("the other {noun}"),
            _ => format!("the {noun} at {}", self.cell),
        }
    }
}

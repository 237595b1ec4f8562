//! What a leg ends at, and what to call it.

use serde::{Deserialize, Serialize};

use crate::maze::{Cell, Held, Maze, State, Tile, Trail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stop {
    pub cell: Cell,
    /// A key, a coin, a toll or an exit.
    pub tile: Tile,
    held: Held,
    /// How many others like it there are.
    twins: usize,
}

impl Stop {
    pub(super) fn at(maze: &Maze, state: State) -> Self {
        let State { cell, held } = state;
        let (tile, count) = match maze.terrain().tile(cell) {
            _ if maze.is_exit(cell) => (Tile::Exit, maze.exits().len()),
            tile => (tile, maze.terrain().find(tile).count()),
        };
        Self { cell, tile, held, twins: count - 1 }
    }

    pub fn state(self) -> State {
        State { cell: self.cell, held: self.held }
    }

    pub(super) fn along(maze: &Maze, trail: &Trail) -> Vec<Self> {
        trail.stops().map(|step| Self::at(maze, step.to)).collect()
    }

    /// An only exit comes last in every order.
    pub(super) fn is_choice(self) -> bool {
        self.tile != Tile::Exit || self.twins > 0
    }

    /// "c", "coin", "exit".
    pub fn noun(self) -> String {
        self.tile.letter().map_or(self.tile.name(), |key| key.to_string())
    }

    /// "key c", "the exit", "the coin at row 1, column 2".
    pub fn name(self) -> String {
        match self.tile {
            Tile::Key(key) => format!("key {key}"),
            Tile::Coin | Tile::Toll if self.twins > 0 => format!("the {} at {}", self.noun(), self.cell),
            _ => format!("the {}", self.noun()),
        }
    }

    /// Its name in a sentence that has already named `other`: "the other c" for a twin.
    pub fn name_beside(self, other: Self) -> String {
        match self.twins {
            _ if self.tile != other.tile || self == other => self.name(),
            _ if self.cell == other.cell => format!("the same {} with the gates swapped", self.noun()),
            1 => format!("the other {}", self.noun()),
            _ => format!("the {} at {}", self.noun(), self.cell),
        }
    }
}

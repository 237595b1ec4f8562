//! What a leg ends at, and what to call it.

use crate::maze::{Cell, Maze, State, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub cell: Cell,
    /// A key or an exit.
    pub tile: Tile,
    /// How many others like it there are.
    twins: usize,
}

impl Stop {
    pub(super) fn at(maze: &Maze, before: State, after: State) -> Self {
        let (tile, like_it) = match after.keys.minus(before.keys).iter().next() {
            Some(key) => (Tile::Key(key), maze.terrain().find(Tile::Key(key)).count()),
            None => (Tile::Exit, maze.exits().len()),
        };
        Self { cell: after.cell, tile, twins: like_it - 1 }
    }

    pub(super) fn along<'a>(maze: &'a Maze, trail: &'a [State]) -> impl Iterator<Item = Self> + 'a {
        let arrivals = trail.windows(2).filter(|pair| maze.is_stop(pair[0], pair[1]));
        arrivals.map(|pair| Self::at(maze, pair[0], pair[1]))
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

//! The piece that a leg ends at.

use serde::{Deserialize, Serialize};

use crate::maze::{Cell, Maze, State, Tile, Trail};

/// One twin or exit is not another. Which way round the gates are makes no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stop {
    pub cell: Cell,
    /// A key, a coin, a toll or an exit.
    pub tile: Tile,
    /// How many others like it there are.
    pub(super) twins: usize,
}

impl Stop {
    /// `state` is the end of a leg.
    pub(super) fn at(maze: &Maze, state: State) -> Self {
        let (tile, count) = match maze.terrain().tile(state.cell) {
            _ if maze.goal().needs_exit() && maze.is_won(state) => (Tile::Exit, maze.exits().len()),
            tile => (tile, maze.terrain().find(tile).count()),
        };
        Self { cell: state.cell, tile, twins: count - 1 }
    }

    pub(super) fn along(maze: &Maze, trail: &Trail) -> Vec<Self> {
        trail.stops().map(|step| Self::at(maze, step.to)).collect()
    }

    /// An only exit comes last in every order.
    pub(super) fn is_choice(self) -> bool {
        self.tile != Tile::Exit || self.twins > 0
    }
}

//! Stops: the keys, coins, tolls and exits that a player chooses between. A leg is the way from one stop to the next.

use serde::{Deserialize, Serialize};

use crate::maze::{Cell, Maze, State, Tile, Trail};

/// A stop, identified by its cell. So two keys of one letter are different stops, and the gates make no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stop {
    pub cell: Cell,
    /// A key, a coin, a toll or an exit.
    pub tile: Tile,
    /// How many other cells have the same tile.
    pub(super) twins: usize,
}

impl Stop {
    /// `state` must be the end of a leg.
    pub(super) fn at(maze: &Maze, state: State) -> Self {
        let (tile, count) = match maze.terrain().tile(state.cell) {
            _ if maze.goal().needs_exit() && maze.is_won(state) => (Tile::Exit, maze.exits().len()),
            tile => (tile, maze.terrain().find(tile).count()),
        };
        Self { cell: state.cell, tile, twins: count - 1 }
    }

    pub(super) fn along(maze: &Maze, trail: &Trail) -> impl Iterator<Item = Self> {
        trail.stops().map(|step| Self::at(maze, step.to))
    }

    /// False for a level's only exit, which comes last in every order.
    pub(super) fn is_choice(self) -> bool {
        self.tile != Tile::Exit || self.twins > 0
    }
}

/// Two stops that can each come next from the state `from`. Only `better` lies on a shortest way to the win.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StopPair {
    pub from: State,
    pub worse: Stop,
    pub better: Stop,
}

//! The mazes that the fast engines can take.

use std::ops::Deref;

use crate::maze::{Inventory, Key, KeySet, Maze, Tile, Tokens};

/// A maze of walls, floor, keys and locks. Its moves can all be walked back, and its keys only help.
#[derive(Clone, Copy)]
pub struct ClassicMaze<'m>(&'m Maze);

#[derive(Clone, Copy)]
pub(super) enum ClassicTile {
    Floor,
    Wall,
    Key(Key),
    Lock(Key),
}

impl ClassicTile {
    pub(super) fn of(tile: Tile) -> Self {
        match tile {
            Tile::Floor | Tile::Start | Tile::Exit => Self::Floor,
            Tile::Wall => Self::Wall,
            Tile::Key(key) => Self::Key(key),
            Tile::Lock(key) => Self::Lock(key),
            Tile::Arrow(_)
            | Tile::Shutter(_)
            | Tile::Coin
            | Tile::Toll
            | Tile::Switch
            | Tile::Gate { .. }
            | Tile::Ice => unreachable!("a `Classic` has no such tile"),
        }
    }
}

/// The keys held after stepping on a classic tile, or `None` if it is shut.
pub(super) fn keys_on(tile: Tile, held: KeySet) -> Option<KeySet> {
    tile.enter(Inventory::only(held), Tokens::NONE).ok().map(|after| after.keys)
}

impl<'m> ClassicMaze<'m> {
    pub fn of(maze: &'m Maze) -> Option<Self> {
        maze.is_classic().then_some(Self(maze))
    }

    pub fn maze(self) -> &'m Maze {
        self.0
    }
}

impl Deref for ClassicMaze<'_> {
    type Target = Maze;

    fn deref(&self) -> &Maze {
        self.0
    }
}

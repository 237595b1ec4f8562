//! What each tile amounts to from one state on.

use crate::maze::{Cell, Inventory, Kind, Maze, Tile};

/// Replaces a tile that will never change anything again by floor or a wall: a lock whose key is held or missing, a
/// paid toll, a switch with no gate, and so on.
pub struct TileSimplifier<'m> {
    pub maze: &'m Maze,
    held: Inventory,
    has_toll_to_pay: bool,
    has_switch_and_gate: bool,
}

impl<'m> TileSimplifier<'m> {
    pub fn new(maze: &'m Maze, held: Inventory) -> Self {
        let is_unpaid_toll =
            |&cell: &Cell| maze.terrain().tile(cell) == Tile::Toll && !held.taken.meets(maze.token_at(cell));
        let has = |is_it: fn(&Tile) -> bool| maze.terrain().rows().flatten().any(is_it);
        let has_switch_and_gate = maze.kinds().contains(&Kind::Switches)
            && has(|tile| *tile == Tile::Switch)
            && has(|tile| matches!(tile, Tile::Gate { .. }));
        Self { maze, held, has_toll_to_pay: maze.tokens().iter().any(is_unpaid_toll), has_switch_and_gate }
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        let Self { maze, held, .. } = *self;
        let tile = maze.terrain().tile(cell);
        let can_change = match tile {
            Tile::Floor | Tile::Start | Tile::Exit if maze.goal().needs_exit() && maze.is_exit(cell) => {
                return Tile::Exit;
            }
            Tile::Floor | Tile::Start | Tile::Exit => return Tile::Floor,
            Tile::Wall | Tile::Arrow(_) | Tile::Ice => return tile,
            Tile::Key(key) | Tile::Lock(key) | Tile::Shutter(key) => maze.keys().minus(held.keys).has(key),
            Tile::Coin | Tile::Toll => self.has_toll_to_pay && !held.taken.meets(maze.token_at(cell)),
            Tile::Switch | Tile::Gate { .. } => self.has_switch_and_gate,
        };
        match can_change {
            true => tile,
            false if tile.enter(held, maze.token_at(cell)).is_ok() => Tile::Floor,
            false => Tile::Wall,
        }
    }
}

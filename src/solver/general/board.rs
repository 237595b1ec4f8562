//! The maze as the general searches want it: one array with a rim of walls, and every move worked out once.
//!
//! Walls, arrows and ice do the same whatever is held. So where a move would end is known beforehand, and
//! only the tile there can have a say: if it is shut, the move ends one cell short.

use crate::maze::{Cell, Direction, Inventory, KeySet, Maze, Tile, Tokens};

/// An index into the board.
pub type CellIndex = usize;

/// Where a blocked move leads: a corner of the rim.
pub const NOWHERE: CellIndex = 0;

/// How cells are numbered. One column of rim serves both sides.
#[derive(Clone, Copy)]
pub struct CellNumbering {
    stride: usize,
}

impl CellNumbering {
    pub fn place(self, cell: Cell) -> CellIndex {
        (cell.row + 1) as usize * self.stride + (cell.col + 1) as usize
    }
}

pub struct IndexedMaze<'m> {
    pub maze: &'m Maze,
    pub layout: CellNumbering,
    tiles: Vec<(Tile, Tokens)>,
    /// For each place and each of `Direction::ALL`, where the move ends unless that tile is shut.
    hops: Vec<[u32; 4]>,
}

impl<'m> IndexedMaze<'m> {
    pub fn whole(maze: &'m Maze) -> Self {
        Self::new(maze, |_, tile| tile)
    }

    /// With floor for what can't bear on winning.
    pub fn lean(maze: &'m Maze) -> Self {
        Self::changed(maze, |_, tile| tile)
    }

    /// A lean board with other changes too.
    pub fn changed(maze: &'m Maze, change: impl Fn(Cell, Tile) -> Tile) -> Self {
        let bearing = RelevantParts::of(maze);
        Self::new(maze, |cell, tile| if bearing.includes(tile) { change(cell, tile) } else { Tile::Floor })
    }

    fn new(maze: &'m Maze, change: impl Fn(Cell, Tile) -> Tile) -> Self {
        let stride = maze.terrain().width() + 1;
        let size = stride * (maze.terrain().height() + 2) + 1;
        let tiles = vec![(Tile::Wall, Tokens::NONE); size];
        let mut board =
            Self { maze, layout: CellNumbering { stride }, tiles, hops: vec![[NOWHERE as u32; 4]; size] };
        for (row, tiles) in (0..).zip(maze.terrain().rows()) {
            for (col, &tile) in (0..).zip(tiles) {
                let cell = Cell::new(row, col);
                let place = board.place(cell);
                board.tiles[place].0 = change(cell, tile);
            }
        }
        for (index, &cell) in maze.tokens().iter().enumerate() {
            let place = board.place(cell);
            board.tiles[place].1 = Tokens::nth(index);
        }
        for &exit in maze.exits().iter().filter(|&&exit| maze.goal().needs_exit() && !maze.is_wall(exit)) {
            let place = board.place(exit);
            board.tiles[place].0 = Tile::Exit;
        }
        // A slide ends where the same move from the next cell does, so that one is worked out first.
        for place in stride + 1..size - stride {
            board.note_hop(place, Direction::Up);
            board.note_hop(place, Direction::Left);
        }
        for place in (stride + 1..size - stride).rev() {
            board.note_hop(place, Direction::Down);
            board.note_hop(place, Direction::Right);
        }
        board
    }

    #[inline]
    fn note_hop(&mut self, place: CellIndex, direction: Direction) {
        let next = self.beside(place, direction);
        if !self.tile(place).bars(direction) && !self.tile(next).bars(direction) {
            let onward = self.hop(next, direction);
            let slides_on = self.tile(next) == Tile::Ice && onward != NOWHERE;
            self.hops[place][direction.index()] = if slides_on { onward } else { next } as u32;
        }
    }

    /// How many places there are.
    pub fn size(&self) -> usize {
        self.tiles.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.tiles.as_slice()) + size_of_val(self.hops.as_slice())
    }

    pub fn place(&self, cell: Cell) -> CellIndex {
        self.layout.place(cell)
    }

    pub fn cell(&self, place: CellIndex) -> Cell {
        let CellNumbering { stride } = self.layout;
        Cell::new((place / stride) as i32 - 1, (place % stride) as i32 - 1)
    }

    pub fn tile(&self, place: CellIndex) -> Tile {
        self.tiles[place].0
    }

    #[inline]
    pub fn beside(&self, place: CellIndex, direction: Direction) -> CellIndex {
        let (rows, cols) = direction.offset();
        place.wrapping_add_signed(rows as isize * self.layout.stride as isize + cols as isize)
    }

    #[inline]
    pub fn hop(&self, place: CellIndex, direction: Direction) -> CellIndex {
        self.hops[place][direction.index()] as CellIndex
    }

    /// Whether stepping there always works, changes nothing and wins nothing.
    #[inline]
    pub fn is_plain(&self, place: CellIndex) -> bool {
        matches!(self.tile(place), Tile::Floor | Tile::Arrow(_) | Tile::Ice)
    }

    /// `Maze::step`, but for the end of play. A move that is blocked stays where it is.
    #[inline(always)]
    pub fn step(&self, place: CellIndex, held: Inventory, direction: Direction) -> (CellIndex, Inventory) {
        let to = self.hop(place, direction);
        if to == NOWHERE {
            return (place, held);
        }
        let (tile, token) = self.tiles[to];
        match if self.is_plain(to) { Ok(held) } else { tile.enter(held, token) } {
            Ok(after) => (to, after),
            Err(_) => (self.beside(to, direction.opposite()), held),
        }
    }

    #[inline]
    pub fn wins(&self, place: CellIndex, held: Inventory) -> bool {
        self.maze.wins(held.keys, self.tile(place) == Tile::Exit)
    }
}

/// What can bear on winning: not a coin without any toll, a switch without any gate, or a key that is
/// neither asked for nor tied to anything. Each of those would double the states for nothing.
pub struct RelevantParts {
    keys: KeySet,
    coins: bool,
    switches: bool,
}

impl RelevantParts {
    pub fn of(maze: &Maze) -> Self {
        Self {
            keys: maze.required().union(maze.locks()).union(maze.shutters()),
            coins: maze.tokens().iter().any(|&cell| maze.terrain().tile(cell) == Tile::Toll),
            switches: maze.terrain().rows().flatten().any(|tile| matches!(tile, Tile::Gate { .. })),
        }
    }

    fn includes(&self, tile: Tile) -> bool {
        match tile {
            Tile::Key(key) => self.keys.has(key),
            Tile::Coin => self.coins,
            Tile::Switch => self.switches,
            _ => true,
        }
    }

    /// What the same moves would have gathered on the lean board.
    pub fn of_held(&self, held: Inventory) -> Inventory {
        let coins = if self.coins { held } else { Inventory::NOTHING };
        Inventory { keys: held.keys.common(self.keys), flipped: held.flipped && self.switches, ..coins }
    }
}

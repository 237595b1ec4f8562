//! Any maze laid out for fast searches: one array with a border of walls, and every move worked out once.
//!
//! Walls, arrows and ice do the same whatever is held. So where a move would end is known beforehand, and only
//! the tile there can change that: if the tile is shut, the move ends one cell short.

use crate::{
    maze::{Cell, Direction, Inventory, KeySet, Maze, State, Tile, Tokens},
    solver::byte_bfs::ArrayMaze,
};

/// A cell's position in an [`IndexedMaze`], called `pos`.
pub type CellIndex = usize;

/// Where a blocked move leads: a corner of the border.
pub const NOWHERE: CellIndex = 0;

/// How cells are numbered. One column of border serves both sides.
#[derive(Clone, Copy)]
pub struct CellNumbering {
    stride: usize,
}

impl CellNumbering {
    pub fn pos(self, cell: Cell) -> CellIndex {
        (cell.row + 1) as usize * self.stride + (cell.col + 1) as usize
    }
}

pub struct IndexedMaze<'m> {
    pub maze: &'m Maze,
    pub numbering: CellNumbering,
    /// Each tile, and for a coin or a toll, its bit in [`Inventory::taken`].
    tiles: Vec<(Tile, Tokens)>,
    /// For each position and each of `Direction::ALL`, where the move ends unless the tile there is shut.
    destinations: Vec<[u32; 4]>,
}

impl<'m> IndexedMaze<'m> {
    /// The maze with every tile as it is.
    pub fn whole(maze: &'m Maze) -> Self {
        Self::new(maze, |_, tile| tile)
    }

    /// The maze with floor for every tile that can't affect winning: see [`RelevantParts`].
    pub fn reduced(maze: &'m Maze) -> Self {
        Self::changed(maze, |_, tile| tile)
    }

    /// Like [`Self::reduced`], with `change` applied to the tiles that remain.
    pub fn changed(maze: &'m Maze, change: impl Fn(Cell, Tile) -> Tile) -> Self {
        let relevant = RelevantParts::of(maze);
        Self::new(maze, |cell, tile| if relevant.includes(tile) { change(cell, tile) } else { Tile::Floor })
    }

    fn new(maze: &'m Maze, change: impl Fn(Cell, Tile) -> Tile) -> Self {
        let stride = maze.terrain().width() + 1;
        let size = stride * (maze.terrain().height() + 2) + 1;
        let tiles = vec![(Tile::Wall, Tokens::NONE); size];
        let mut indexed = Self {
            maze,
            numbering: CellNumbering { stride },
            tiles,
            destinations: vec![[NOWHERE as u32; 4]; size],
        };
        for (row, tiles) in (0..).zip(maze.terrain().rows()) {
            for (col, &tile) in (0..).zip(tiles) {
                let cell = Cell::new(row, col);
                let pos = indexed.pos(cell);
                indexed.tiles[pos].0 = change(cell, tile);
            }
        }
        for (index, &cell) in maze.tokens().iter().enumerate() {
            let pos = indexed.pos(cell);
            indexed.tiles[pos].1 = Tokens::nth(index);
        }
        for &exit in maze.exits().iter().filter(|&&exit| maze.goal().needs_exit() && !maze.is_wall(exit)) {
            let pos = indexed.pos(exit);
            indexed.tiles[pos].0 = Tile::Exit;
        }
        // A slide ends where the same move from the next cell ends, so the next cell is worked out first.
        for pos in stride + 1..size - stride {
            indexed.fill_destination(pos, Direction::Up);
            indexed.fill_destination(pos, Direction::Left);
        }
        for pos in (stride + 1..size - stride).rev() {
            indexed.fill_destination(pos, Direction::Down);
            indexed.fill_destination(pos, Direction::Right);
        }
        indexed
    }

    #[inline]
    fn fill_destination(&mut self, pos: CellIndex, direction: Direction) {
        let next = self.beside(pos, direction);
        if !self.tile(pos).bars(direction) && !self.tile(next).bars(direction) {
            let onward = self.destination(next, direction);
            let slides_on = self.tile(next) == Tile::Ice && onward != NOWHERE;
            self.destinations[pos][direction.index()] = if slides_on { onward } else { next } as u32;
        }
    }

    /// How many positions there are, the border included.
    pub fn size(&self) -> usize {
        self.tiles.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.tiles.as_slice()) + size_of_val(self.destinations.as_slice())
    }

    pub fn pos(&self, cell: Cell) -> CellIndex {
        self.numbering.pos(cell)
    }

    pub fn cell(&self, pos: CellIndex) -> Cell {
        let CellNumbering { stride } = self.numbering;
        Cell::new((pos / stride) as i32 - 1, (pos % stride) as i32 - 1)
    }

    pub fn tile(&self, pos: CellIndex) -> Tile {
        self.tiles[pos].0
    }

    #[inline]
    pub fn beside(&self, pos: CellIndex, direction: Direction) -> CellIndex {
        let (rows, cols) = direction.offset();
        pos.wrapping_add_signed(rows as isize * self.numbering.stride as isize + cols as isize)
    }

    #[inline]
    pub fn destination(&self, pos: CellIndex, direction: Direction) -> CellIndex {
        self.destinations[pos][direction.index()] as CellIndex
    }

    /// Whether stepping on `pos` always works, changes nothing and wins nothing.
    #[inline]
    pub fn is_plain(&self, pos: CellIndex) -> bool {
        matches!(self.tile(pos), Tile::Floor | Tile::Arrow(_) | Tile::Ice)
    }

    /// Like `Maze::step`, except that play goes on after a win, and a blocked move returns the same state.
    #[inline(always)]
    pub fn step(&self, pos: CellIndex, held: Inventory, direction: Direction) -> (CellIndex, Inventory) {
        let to = self.destination(pos, direction);
        if to == NOWHERE {
            return (pos, held);
        }
        let (tile, token) = self.tiles[to];
        match if self.is_plain(to) { Ok(held) } else { tile.enter(held, token) } {
            Ok(after) => (to, after),
            Err(_) => (self.beside(to, direction.opposite()), held),
        }
    }

    #[inline]
    pub fn wins(&self, pos: CellIndex, held: Inventory) -> bool {
        self.maze.wins(held.keys, self.tile(pos) == Tile::Exit)
    }
}

impl ArrayMaze for IndexedMaze<'_> {
    const MAY_SLIDE: bool = true;

    fn stride(&self) -> usize {
        self.numbering.stride
    }

    fn map_tiles(&self, mark: impl Fn(Tile) -> u8) -> Vec<u8> {
        self.tiles.iter().map(|&(tile, _)| mark(tile)).collect()
    }

    fn tile(&self, pos: CellIndex) -> Tile {
        self.tile(pos)
    }

    #[inline]
    fn destinations(&self, state: u32) -> [usize; 4] {
        let pos = (state % self.destinations.len() as u32) as usize;
        self.destinations[pos].map(|to| state as usize - pos + to as usize)
    }

    #[inline]
    fn step(&self, pos: CellIndex, held: Inventory, direction: Direction) -> (CellIndex, Inventory) {
        self.step(pos, held, direction)
    }

    fn wins(&self, pos: CellIndex, held: Inventory) -> bool {
        self.wins(pos, held)
    }
}

/// Whether there are so few keys left for the maze's size that a search over cells is quick. It is a rule of thumb.
pub fn has_few_keys(maze: &Maze, from: State) -> bool {
    let keys = maze.keys().minus(from.held.keys).len();
    keys <= 2 || (maze.terrain().area() as u64) << keys <= 1 << 17
}

/// The tiles that can affect winning. Left out are coins without any toll, switches without any gate, and keys
/// that are not useful. Each would double the states for nothing.
pub struct RelevantParts {
    keys: KeySet,
    coins: bool,
    switches: bool,
}

impl RelevantParts {
    pub fn of(maze: &Maze) -> Self {
        Self {
            keys: maze.useful_keys(),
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

    /// What the moves that gathered `held` would have gathered in [`IndexedMaze::reduced`].
    pub fn of_held(&self, held: Inventory) -> Inventory {
        let coins = if self.coins { held } else { Inventory::NOTHING };
        Inventory { keys: held.keys.common(self.keys), flipped: held.flipped && self.switches, ..coins }
    }
}

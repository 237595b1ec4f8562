//! A classic maze (only walls, floor, keys and locks) for fast searches: an array of one byte a cell, walled all round.
//!
//! The border makes a step an addition that can't leave the array. The stride is odd, so the parity of a
//! position is its colour on a chessboard, and every step changes that colour.

use crate::{
    maze::{Cell, Direction, Inventory, Key, KeySet, Maze, Tile, Tokens},
    solver::byte_bfs::ArrayMaze,
};

/// A cell's position in [`FlatMaze::codes`], called `pos`.
pub type FlatIndex = usize;

pub const FLOOR: u8 = 0;
pub const WALL: u8 = 1;
pub const EXIT: u8 = 2;
/// The codes of key `a` and lock `A`. The other letters follow.
const KEY: u8 = 32;
const LOCK: u8 = 64;

/// What stepping on a cell does for someone who holds a given key set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StepResult {
    Free,
    Shut,
    /// The step picks up a new key, or wins on an exit.
    Target,
}

pub struct FlatMaze<'m> {
    pub maze: &'m Maze,
    /// The difference in position between a cell and the cell below.
    pub stride: usize,
    pub codes: Vec<u8>,
}

impl<'m> FlatMaze<'m> {
    /// `None` unless the maze is classic.
    pub fn of(maze: &'m Maze) -> Option<Self> {
        if !maze.is_classic() {
            return None;
        }
        let terrain = maze.terrain();
        let stride = stride(maze);
        let mut codes = vec![WALL; size(maze)];
        for (row, tiles) in terrain.rows().enumerate() {
            let codes = &mut codes[(row + 1) * stride + 1..];
            // Walls and floor first, without a branch: the processor can't predict which comes next.
            for (code, &tile) in codes.iter_mut().zip(tiles) {
                *code = u8::from(tile == Tile::Wall);
            }
            let cells = codes.iter_mut().zip(tiles);
            for (code, &tile) in cells.filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Wall)) {
                *code = match tile {
                    Tile::Floor | Tile::Start | Tile::Exit => FLOOR,
                    Tile::Wall => WALL,
                    Tile::Key(key) => KEY + key.index() as u8,
                    Tile::Lock(key) => LOCK + key.index() as u8,
                    _ => unreachable!("a classic maze has no other tile"),
                };
            }
        }
        let mut flat = Self { maze, stride, codes };
        for &exit in maze.exits().iter().filter(|&&exit| maze.goal().needs_exit() && !maze.is_wall(exit)) {
            let pos = flat.pos(exit);
            flat.codes[pos] = EXIT;
        }
        Some(flat)
    }

    pub fn pos(&self, cell: Cell) -> FlatIndex {
        (cell.row + 1) as usize * self.stride + (cell.col + 1) as usize
    }

    pub fn cell(&self, pos: FlatIndex) -> Cell {
        Cell::new((pos / self.stride) as i32 - 1, (pos % self.stride) as i32 - 1)
    }

    /// The four neighbours, in the order of `Direction::ALL`.
    pub fn neighbours(&self, pos: FlatIndex) -> [FlatIndex; 4] {
        [pos - self.stride, pos + self.stride, pos - 1, pos + 1]
    }

    pub fn tile(&self, pos: FlatIndex) -> Tile {
        tile_of(self.codes[pos])
    }

    /// The keys held after stepping on `pos`, which must not be shut.
    pub fn keys_after(&self, pos: FlatIndex, held: KeySet) -> KeySet {
        keys_on(self.tile(pos), held).unwrap_or(held)
    }

    /// A table by code, with `rule` worked out once for each code in this maze. Every other code gets the value `wall`.
    pub fn by_code<T: Copy>(&self, wall: T, rule: impl Fn(Tile) -> T) -> [T; 256] {
        let mut table = [wall; 256];
        let keys = self.maze.keys().iter().map(|key| KEY + key.index() as u8);
        let locks = self.maze.locks().iter().map(|key| LOCK + key.index() as u8);
        for code in [FLOOR, EXIT].into_iter().chain(keys).chain(locks) {
            table[code as usize] = rule(tile_of(code));
        }
        table
    }

    /// What a step onto each code does for someone who holds `held`.
    pub fn step_results(&self, held: KeySet) -> [StepResult; 256] {
        self.by_code(StepResult::Shut, |tile| match keys_on(tile, held) {
            None => StepResult::Shut,
            Some(after) if after != held || (tile == Tile::Exit && self.maze.wins(held, true)) => {
                StepResult::Target
            }
            Some(_) => StepResult::Free,
        })
    }
}

fn stride(maze: &Maze) -> usize {
    (maze.terrain().width() + 1) | 1
}

/// How many positions the maze has, with its border.
fn size(maze: &Maze) -> usize {
    stride(maze) * (maze.terrain().height() + 2) + 2
}

/// An upper bound on the states that a search of a classic maze can reach.
pub fn max_states(maze: &Maze, held: KeySet) -> u64 {
    (size(maze) as u64) << maze.useful_keys().minus(held).len()
}

/// Whether visiting every state of a classic maze is likely to beat the `contracted` search. The limits are rules of
/// thumb.
pub fn suits_bfs(maze: &Maze, held: KeySet) -> bool {
    let letters = maze.useful_keys().minus(held).len();
    let states = max_states(maze, held);
    // Every key and lock tile stays a node of the graph, so hundreds of them make contraction slow.
    let crowded = || maze.terrain().rows().flatten().filter(|tile| tile.letter().is_some()).count() > 200;
    letters <= 2 || states <= 1 << 17 || (states <= 1 << 27 && crowded())
}

impl ArrayMaze for FlatMaze<'_> {
    const MAY_SLIDE: bool = false;

    fn stride(&self) -> usize {
        self.stride
    }

    fn map_tiles(&self, mark: impl Fn(Tile) -> u8) -> Vec<u8> {
        let useful = self.maze.useful_keys();
        let marks = self.by_code(mark(Tile::Wall), |tile| match tile {
            Tile::Key(key) if !useful.has(key) => mark(Tile::Floor),
            _ => mark(tile),
        });
        self.codes.iter().map(|&code| marks[code as usize]).collect()
    }

    fn tile(&self, pos: FlatIndex) -> Tile {
        self.tile(pos)
    }

    fn destinations(&self, state: u32) -> [usize; 4] {
        self.neighbours(state as usize)
    }

    fn step(&self, pos: FlatIndex, held: Inventory, direction: Direction) -> (FlatIndex, Inventory) {
        let to = self.neighbours(pos)[direction.index()];
        self.tile(to).enter(held, Tokens::NONE).map_or((pos, held), |after| (to, after))
    }

    fn wins(&self, pos: FlatIndex, held: Inventory) -> bool {
        self.maze.wins(held.keys, self.codes[pos] == EXIT)
    }
}

/// The keys held after stepping on a classic tile, or `None` if the tile is shut.
pub fn keys_on(tile: Tile, held: KeySet) -> Option<KeySet> {
    tile.enter(Inventory::only(held), Tokens::NONE).ok().map(|after| after.keys)
}

fn tile_of(code: u8) -> Tile {
    match code {
        FLOOR => Tile::Floor,
        WALL => Tile::Wall,
        EXIT => Tile::Exit,
        LOCK.. => Tile::Lock(Key::nth((code - LOCK) as usize)),
        _ => Tile::Key(Key::nth((code - KEY) as usize)),
    }
}

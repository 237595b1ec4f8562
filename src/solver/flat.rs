//! The maze as the tuned searches want it: one byte a cell, in one array, with a rim of walls.
//!
//! The rim makes a step an addition with no bounds to think about. The stride is odd, so a place's
//! parity is its colour on the chessboard, and every step changes it.

use super::classic::{ClassicMaze, ClassicTile, keys_on};
use crate::maze::{Cell, Key, KeySet, Maze, Tile};

/// An index into [`FlatMaze::codes`].
pub type FlatIndex = usize;

pub const FLOOR: u8 = 0;
pub const WALL: u8 = 1;
pub const EXIT: u8 = 2;
const KEY: u8 = 32;
const LOCK: u8 = 64;

/// What stepping on a cell does for someone who holds a given key set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StepResult {
    Free,
    Shut,
    /// It picks up a new key, or wins on an exit.
    Target,
}

pub struct FlatMaze<'m> {
    pub maze: &'m Maze,
    pub stride: usize,
    pub codes: Vec<u8>,
}

impl<'m> FlatMaze<'m> {
    pub fn new(classic: ClassicMaze<'m>) -> Self {
        let maze = classic.maze();
        let terrain = maze.terrain();
        let stride = (terrain.width() + 1) | 1;
        let mut codes = vec![WALL; stride * (terrain.height() + 2) + 2];
        for (row, tiles) in terrain.rows().enumerate() {
            let codes = &mut codes[(row + 1) * stride + 1..];
            // Walls and floor first, without a branch: the processor can't guess which comes next.
            for (code, &tile) in codes.iter_mut().zip(tiles) {
                *code = u8::from(tile == Tile::Wall);
            }
            let cells = codes.iter_mut().zip(tiles);
            for (code, &tile) in cells.filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Wall)) {
                *code = match ClassicTile::of(tile) {
                    ClassicTile::Floor => FLOOR,
                    ClassicTile::Wall => WALL,
                    ClassicTile::Key(key) => KEY + key.index() as u8,
                    ClassicTile::Lock(key) => LOCK + key.index() as u8,
                };
            }
        }
        let mut flat = Self { maze, stride, codes };
        for &exit in maze.exits().iter().filter(|&&exit| maze.goal().needs_exit() && !maze.is_wall(exit)) {
            let place = flat.place(exit);
            flat.codes[place] = EXIT;
        }
        flat
    }

    pub fn place(&self, cell: Cell) -> FlatIndex {
        (cell.row + 1) as usize * self.stride + (cell.col + 1) as usize
    }

    pub fn cell(&self, place: FlatIndex) -> Cell {
        Cell::new((place / self.stride) as i32 - 1, (place % self.stride) as i32 - 1)
    }

    /// In the order of `Direction::ALL`.
    pub fn around(&self, place: FlatIndex) -> [FlatIndex; 4] {
        [place - self.stride, place + self.stride, place - 1, place + 1]
    }

    pub fn tile(&self, place: FlatIndex) -> Tile {
        tile_of(self.codes[place])
    }

    /// The keys held after stepping on `place`, which must not be shut.
    pub fn keys_after(&self, place: FlatIndex, held: KeySet) -> KeySet {
        keys_on(self.tile(place), held).unwrap_or(held)
    }

    /// A table with `rule` worked out once for each code in this maze.
    pub fn by_code<T: Copy>(&self, wall: T, rule: impl Fn(Tile) -> T) -> [T; 256] {
        let mut table = [wall; 256];
        let keys = self.maze.keys().iter().map(|key| KEY + key.index() as u8);
        let locks = self.maze.locks().iter().map(|key| LOCK + key.index() as u8);
        for code in [FLOOR, EXIT].into_iter().chain(keys).chain(locks) {
            table[code as usize] = rule(tile_of(code));
        }
        table
    }

    pub fn entries(&self, held: KeySet) -> [StepResult; 256] {
        self.by_code(StepResult::Shut, |tile| match keys_on(tile, held) {
            None => StepResult::Shut,
            Some(after) if after != held || (tile == Tile::Exit && self.maze.wins(held, true)) => {
                StepResult::Target
            }
            Some(_) => StepResult::Free,
        })
    }

    /// The keys that the goal asks for or that open something. Holding any other changes nothing.
    pub fn useful_keys(&self) -> KeySet {
        self.maze.keys().common(self.maze.required().union(self.maze.locks()))
    }

    /// At most so many can be reached.
    pub fn states(&self, held: KeySet) -> u64 {
        (self.codes.len() as u64) << self.useful_keys().minus(held).len()
    }

    /// Whether visiting every state beats contracting the corridors first.
    pub fn suits_bfs(&self, held: KeySet) -> bool {
        let letters = self.useful_keys().minus(held).len();
        let states = self.states(held);
        // Contraction pays by the key and lock tile, so hundreds of those spoil it.
        let crowded = || self.codes.iter().filter(|&&code| code >= KEY).count() > 200;
        letters <= 2 || states <= 1 << 17 || (states <= 1 << 27 && crowded())
    }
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

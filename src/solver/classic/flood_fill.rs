//! Whether a classic maze (only walls, floor, keys and locks) can be won at all, and if not, why.
//!
//! Moves can be walked back and keys only help, so no search over key sets is needed. A flood fill from the
//! start, which passes each lock once its key has been reached, finds everything that can ever be reached. That
//! takes linear time.

use rustc_hash::FxHashMap;

use super::flat_maze::{FLOOR, FlatIndex, FlatMaze, WALL, keys_on};
use crate::{
    maze::{Cell, Grid, Key, KeySet, Kind, Maze, Tile},
    solver::{MissingTarget, Unsolvable},
};

/// The cells and keys that can be reached from the start, and whether they are enough to win.
pub struct FloodFill {
    reached: Vec<bool>,
    keys: KeySet,
    pub wins: bool,
}

impl FloodFill {
    /// Why walls and locks alone keep `maze` from being won, if they do. A classic maze can have no other
    /// reason. In any other maze, every route could also be walked with floor for the other tiles, so the
    /// reason holds there too.
    pub fn blocked_by_walls_and_locks(maze: &Maze) -> Option<Unsolvable> {
        let classic = maze.without(&Kind::ALL);
        let flat = FlatMaze::of(&classic)?;
        let flood = Self::over(&flat);
        (!flood.wins).then(|| flood.explain(&flat))
    }

    /// The cells that can ever be stood on, if play went on after a win.
    pub fn reachable(flat: &FlatMaze) -> Grid<bool> {
        let maze = flat.maze;
        let flood = Self::over(flat);
        Grid::from_fn(maze.terrain().width(), maze.terrain().height(), |cell| {
            flood.reached[flat.pos(cell)] && !maze.is_wall(cell)
        })
    }

    pub fn over(flat: &FlatMaze) -> Self {
        let start = flat.pos(flat.maze.start().cell);
        // Walls are marked as reached beforehand, which saves a test for them in the loop.
        let mut reached: Vec<bool> = flat.codes.iter().map(|&code| code == WALL).collect();
        let (mut keys, mut has_exit) = (KeySet::NONE, false);
        let mut waiting: [Vec<u32>; Key::COUNT] = Default::default();
        // A position is never on the stack twice at the same time, so this size is enough.
        let mut stack = vec![start as u32; flat.codes.len() + 1];
        let mut height = usize::from(!reached[start]);
        reached[start] = true;
        while height > 0 {
            height -= 1;
            let pos = stack[height] as FlatIndex;
            if flat.codes[pos] != FLOOR {
                let tile = flat.tile(pos);
                match (keys_on(tile, keys), tile) {
                    (None, Tile::Lock(key)) => {
                        waiting[key.index()].push(pos as u32);
                        continue;
                    }
                    (Some(after), Tile::Key(key)) => {
                        keys = after;
                        for lock in waiting[key.index()].drain(..) {
                            stack[height] = lock;
                            height += 1;
                        }
                    }
                    _ => has_exit |= tile == Tile::Exit,
                }
            }
            for next in flat.neighbours(pos) {
                stack[height] = next as u32;
                height += usize::from(!std::mem::replace(&mut reached[next], true));
            }
        }
        waiting.iter().flatten().for_each(|&lock| reached[lock as FlatIndex] = false);
        Self { reached, keys, wins: flat.codes[start] != WALL && flat.maze.wins(keys, has_exit) }
    }

    /// Says why the maze can't be won. Starts at a key or exit that the goal needs and that was not reached, finds a
    /// lock that every way there passes, goes on to that lock's key, and so on. The chain ends at a wall, at a lock
    /// with no key, or in a cycle.
    pub(super) fn explain(&self, flat: &FlatMaze) -> Unsolvable {
        let maze = flat.maze;
        if maze.is_wall(maze.start().cell) {
            return Unsolvable { cause: MissingTarget::StartIsWall, culprits: vec![maze.start().cell] };
        }
        if maze.goal().needs_exit() && maze.exits().iter().all(|&exit| maze.is_wall(exit)) {
            return Unsolvable { cause: MissingTarget::ExitIsWall, culprits: maze.exits().to_vec() };
        }
        let because = |cause: MissingTarget, tiles: Vec<Tile>| {
            let positions = |tile: Tile| (0..flat.codes.len()).filter(move |&pos| flat.tile(pos) == tile);
            let culprits: Vec<Cell> =
                tiles.into_iter().flat_map(positions).map(|pos| flat.cell(pos)).collect();
            Unsolvable { cause, culprits }
        };
        let shut = maze.locks().minus(self.keys);
        let mut barriers = Barriers { flat, reached: FxHashMap::default() };
        let mut wanted = maze.required().minus(self.keys).iter().next().map_or(Tile::Exit, Tile::Key);
        // Each key or exit that is wanted, and the lock that it lies behind.
        let mut chain: Vec<(Tile, Key)> = Vec::new();
        loop {
            if let Some(first) = chain.iter().position(|link| link.0 == wanted) {
                let cycle = &chain[first..];
                let tiles = cycle.iter().flat_map(|&(tile, lock)| [tile, Tile::Lock(lock)]).collect();
                return because(MissingTarget::LockedIn(cycle.iter().map(|link| link.1).collect()), tiles);
            }
            if barriers.bars_way(KeySet::NONE, wanted) {
                let Some(&(behind, lock)) = chain.last() else {
                    return because(MissingTarget::WalledOff(wanted), vec![wanted]);
                };
                let cause = match maze.keys().has(lock) {
                    true => MissingTarget::BehindLockOfWalledKey(behind, lock),
                    false => MissingTarget::BehindKeylessLock(behind, lock),
                };
                return because(cause, vec![wanted, behind, Tile::Lock(lock)]);
            }
            let own = shut.iter().filter(|&key| wanted == Tile::Key(key));
            let Some(lock) =
                own.chain(shut.iter()).find(|&key| barriers.bars_way(KeySet::NONE.with(key), wanted))
            else {
                let locks = barriers.minimal_barrier(shut, wanted);
                let tiles = std::iter::once(wanted).chain(locks.iter().map(Tile::Lock)).collect();
                return because(MissingTarget::BehindAnyOf(wanted, locks), tiles);
            };
            chain.push((wanted, lock));
            wanted = Tile::Key(lock);
        }
    }
}

/// Finds what can be reached with the locks of some letters shut and all other locks open.
struct Barriers<'a, 'm> {
    flat: &'a FlatMaze<'m>,
    /// For each set of shut letters, the keys and the exit that are within reach.
    reached: FxHashMap<KeySet, Vec<Tile>>,
}

impl Barriers<'_, '_> {
    /// Whether walls and the `shut` locks leave no way to `wanted`.
    fn bars_way(&mut self, shut: KeySet, wanted: Tile) -> bool {
        let flat = self.flat;
        let reached = self.reached.entry(shut).or_insert_with(|| {
            let mut stack = vec![flat.pos(flat.maze.start().cell)];
            let (mut seen, mut reached) = (vec![false; flat.codes.len()], Vec::new());
            while let Some(pos) = stack.pop() {
                match flat.tile(pos) {
                    Tile::Wall => continue,
                    Tile::Lock(key) if shut.has(key) => continue,
                    tile @ (Tile::Key(_) | Tile::Exit) if !reached.contains(&tile) => reached.push(tile),
                    _ => {}
                }
                let neighbours = flat.neighbours(pos).into_iter();
                stack.extend(neighbours.filter(|&next| !std::mem::replace(&mut seen[next], true)));
            }
            reached
        });
        !reached.contains(&wanted)
    }

    /// A subset of `shut` that still bars the way to `wanted`, and from which no letter can be dropped.
    fn minimal_barrier(&mut self, shut: KeySet, wanted: Tile) -> KeySet {
        shut.iter().fold(shut, |needed, key| {
            let without = needed.minus(KeySet::NONE.with(key));
            if self.bars_way(without, wanted) { without } else { needed }
        })
    }
}

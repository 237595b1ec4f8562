//! Whether a classic maze can be won at all, and if not, why.
//!
//! Moves can be walked back and keys only help, so no search over key sets is needed: flood from the
//! start, and let the water through each lock once its key has been reached. That takes linear time.

use rustc_hash::FxHashMap;

use super::{
    ClassicMaze, MissingTarget, Unsolvable,
    classic::keys_on,
    flat::{FLOOR, FlatIndex, FlatMaze, WALL},
};
use crate::maze::{Cell, Grid, Key, KeySet, Tile};

pub struct FloodFill {
    wet: Vec<bool>,
    keys: KeySet,
    pub wins: bool,
}

impl FloodFill {
    /// Why the maze can't be won, if it can't.
    pub fn obstacle(maze: ClassicMaze) -> Option<Unsolvable> {
        let flat = FlatMaze::new(maze);
        let flood = Self::over(&flat);
        (!flood.wins).then(|| flood.explain(&flat))
    }

    /// The cells that can ever be stood on, if play went on after a win.
    pub fn reachable(maze: ClassicMaze) -> Grid<bool> {
        let flat = FlatMaze::new(maze);
        let flood = Self::over(&flat);
        Grid::from_fn(maze.terrain().width(), maze.terrain().height(), |cell| {
            flood.wet[flat.place(cell)] && !maze.is_wall(cell)
        })
    }

    pub(super) fn over(flat: &FlatMaze) -> Self {
        let start = flat.place(flat.maze.start().cell);
        // Walls count as wet from the first, which saves asking about them.
        let mut wet: Vec<bool> = flat.codes.iter().map(|&code| code == WALL).collect();
        let (mut keys, mut exit) = (KeySet::NONE, false);
        let mut waiting: [Vec<u32>; Key::COUNT] = Default::default();
        // A place is on the stack at most once at a time.
        let (mut stack, mut height) = (vec![start as u32; flat.codes.len() + 1], usize::from(!wet[start]));
        wet[start] = true;
        while height > 0 {
            height -= 1;
            let place = stack[height] as FlatIndex;
            if flat.codes[place] != FLOOR {
                let tile = flat.tile(place);
                match (keys_on(tile, keys), tile) {
                    (None, Tile::Lock(key)) => {
                        waiting[key.index()].push(place as u32);
                        continue;
                    }
                    (Some(after), Tile::Key(key)) => {
                        keys = after;
                        for lock in waiting[key.index()].drain(..) {
                            (stack[height], height) = (lock, height + 1);
                        }
                    }
                    _ => exit |= tile == Tile::Exit,
                }
            }
            for next in flat.around(place) {
                stack[height] = next as u32;
                height += usize::from(!std::mem::replace(&mut wet[next], true));
            }
        }
        waiting.iter().flatten().for_each(|&lock| wet[lock as FlatIndex] = false);
        Self { wet, keys, wins: flat.codes[start] != WALL && flat.maze.wins(keys, exit) }
    }

    /// Follows the blame from something that the goal needs, through a lock that every way to it passes to that
    /// lock's key, and so on, until it ends at a wall, at a lock with no key, or in a circle.
    pub(super) fn explain(&self, flat: &FlatMaze) -> Unsolvable {
        let maze = flat.maze;
        if maze.is_wall(maze.start().cell) {
            return Unsolvable { obstacle: MissingTarget::StartIsWall, culprits: vec![maze.start().cell] };
        }
        if maze.goal().needs_exit() && maze.exits().iter().all(|&exit| maze.is_wall(exit)) {
            return Unsolvable { obstacle: MissingTarget::ExitIsWall, culprits: maze.exits().to_vec() };
        }
        let because = |obstacle: MissingTarget, tiles: Vec<Tile>| {
            let places = |tile: Tile| (0..flat.codes.len()).filter(move |&place| flat.tile(place) == tile);
            let culprits: Vec<Cell> =
                tiles.into_iter().flat_map(places).map(|place| flat.cell(place)).collect();
            Unsolvable { obstacle, culprits }
        };
        let shut = maze.locks().minus(self.keys);
        let mut barriers = Barriers { flat, reached: FxHashMap::default() };
        let mut wanted = maze.required().minus(self.keys).iter().next().map_or(Tile::Exit, Tile::Key);
        // Each thing that is wanted, and the lock that it lies behind.
        let mut chain: Vec<(Tile, Key)> = Vec::new();
        loop {
            if let Some(first) = chain.iter().position(|link| link.0 == wanted) {
                let circle = &chain[first..];
                let tiles = circle.iter().flat_map(|&(tile, lock)| [tile, Tile::Lock(lock)]).collect();
                return because(MissingTarget::LockedIn(circle.iter().map(|link| link.1).collect()), tiles);
            }
            if barriers.bar(KeySet::NONE, wanted) {
                let Some(&(behind, lock)) = chain.last() else {
                    return because(MissingTarget::WalledOff(wanted), vec![wanted]);
                };
                let obstacle = match maze.keys().has(lock) {
                    true => MissingTarget::BehindLockOfWalledKey(behind, lock),
                    false => MissingTarget::BehindKeylessLock(behind, lock),
                };
                return because(obstacle, vec![wanted, behind, Tile::Lock(lock)]);
            }
            let own = shut.iter().filter(|&key| wanted == Tile::Key(key));
            let Some(lock) = own.chain(shut.iter()).find(|&key| barriers.bar(KeySet::NONE.with(key), wanted))
            else {
                let locks = barriers.fewest_that_bar(shut, wanted);
                let tiles = std::iter::once(wanted).chain(locks.iter().map(Tile::Lock)).collect();
                return because(MissingTarget::BehindAnyOf(wanted, locks), tiles);
            };
            chain.push((wanted, lock));
            wanted = Tile::Key(lock);
        }
    }
}

/// What can be reached with some letters of lock shut and all others open.
struct Barriers<'a, 'm> {
    flat: &'a FlatMaze<'m>,
    /// For each set of shut letters, the keys and the exit that are within reach.
    reached: FxHashMap<KeySet, Vec<Tile>>,
}

impl Barriers<'_, '_> {
    /// Whether walls and the `shut` locks leave no way to `wanted`.
    fn bar(&mut self, shut: KeySet, wanted: Tile) -> bool {
        let flat = self.flat;
        let reached = self.reached.entry(shut).or_insert_with(|| {
            let mut stack = vec![flat.place(flat.maze.start().cell)];
            let (mut seen, mut reached) = (vec![false; flat.codes.len()], Vec::new());
            while let Some(place) = stack.pop() {
                match flat.tile(place) {
                    Tile::Wall => continue,
                    Tile::Lock(key) if shut.has(key) => continue,
                    tile @ (Tile::Key(_) | Tile::Exit) if !reached.contains(&tile) => reached.push(tile),
                    _ => {}
                }
                let around = flat.around(place).into_iter();
                stack.extend(around.filter(|&next| !std::mem::replace(&mut seen[next], true)));
            }
            reached
        });
        !reached.contains(&wanted)
    }

    /// Those of `shut`, which together bar the way, of which none can be spared.
    fn fewest_that_bar(&mut self, shut: KeySet, wanted: Tile) -> KeySet {
        shut.iter().fold(shut, |needed, key| {
            let without = needed.minus(KeySet::NONE.with(key));
            if self.bar(without, wanted) { without } else { needed }
        })
    }
}

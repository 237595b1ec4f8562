//! Whether a classic maze can be won at all, and if not, why.
//!
//! Moves can be walked back and keys only help, so no search over key sets is needed: flood from the
//! start, and let the water through each lock once its key has been reached. That takes linear time.

use std::collections::VecDeque;

use super::{
    Classic, Unsolvable,
    classic::keys_on,
    flat::{FLOOR, Flat, Place, WALL},
};
use crate::{
    maze::{Cell, Grid, Key, KeySet, Tile},
    words::listed,
};

pub struct Flood {
    wet: Vec<bool>,
    keys: KeySet,
    pub wins: bool,
}

impl Flood {
    /// Why the maze can't be won, if it can't.
    pub fn obstacle(maze: Classic) -> Option<Unsolvable> {
        let flat = Flat::new(maze);
        let flood = Self::over(&flat);
        (!flood.wins).then(|| flood.explain(&flat))
    }

    /// The cells that can ever be stood on, if play went on after a win.
    pub fn reachable(maze: Classic) -> Grid<bool> {
        let flat = Flat::new(maze);
        let flood = Self::over(&flat);
        Grid::from_fn(maze.terrain().width(), maze.terrain().height(), |cell| {
            flood.wet[flat.place(cell)] && !maze.is_wall(cell)
        })
    }

    pub(super) fn over(flat: &Flat) -> Self {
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
            let place = stack[height] as Place;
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
        waiting.iter().flatten().for_each(|&lock| wet[lock as Place] = false);
        Self { wet, keys, wins: flat.codes[start] != WALL && flat.maze.wins(keys, exit) }
    }

    /// Follows the blame from something that the goal needs, through the lock in front of it to that
    /// lock's key, and so on, until it ends at a wall, at a lock with no key, or in a circle.
    pub(super) fn explain(&self, flat: &Flat) -> Unsolvable {
        let maze = flat.maze;
        let because = |reason: String, culprits: Vec<Cell>| Unsolvable { reason, culprits };
        if maze.is_wall(maze.start().cell) {
            return because("the start is a wall".into(), vec![maze.start().cell]);
        }
        if maze.goal().needs_exit() && maze.exits().iter().all(|&exit| maze.is_wall(exit)) {
            return because("the exit is a wall".into(), maze.exits().to_vec());
        }
        let forced = Forced::new(flat, self.keys);
        let mut wanted = maze.required().minus(self.keys).iter().next().map_or(Tile::Exit, Tile::Key);
        let mut chain: Vec<(Tile, Cell, Cell)> = Vec::new();
        loop {
            if let Some(first) = chain.iter().position(|link| link.0 == wanted) {
                let circle = &chain[first..];
                let mut letters: Vec<char> = circle.iter().map(|link| link.0.to_char()).collect();
                letters.sort_unstable();
                let reason = match letters[..] {
                    [key] => format!("key {key} lies behind lock {}", key.to_ascii_uppercase()),
                    _ => format!("keys {} lock each other in", listed(letters)),
                };
                return because(reason, circle.iter().flat_map(|link| [link.1, link.2]).collect());
            }
            let places: Vec<Place> =
                (0..flat.codes.len()).filter(|&place| flat.tile(place) == wanted).collect();
            let Some((place, lock, key)) = forced.lock_before(flat, &places, wanted) else {
                let mut culprits: Vec<Cell> = places.iter().map(|&place| flat.cell(place)).collect();
                let Some(&(behind, cell, lock)) = chain.last() else {
                    return because(format!("{} is walled off", name(wanted)), culprits);
                };
                culprits.extend([cell, lock]);
                let ending = if places.is_empty() { "which has no key" } else { "whose key is walled off" };
                let lock = wanted.to_char().to_ascii_uppercase();
                return because(format!("{} lies behind lock {lock}, {ending}", name(behind)), culprits);
            };
            chain.push((wanted, flat.cell(place), flat.cell(lock)));
            wanted = Tile::Key(key);
        }
    }
}

fn name(tile: Tile) -> String {
    if let Tile::Key(key) = tile { format!("key {key}") } else { "the exit".into() }
}

/// The way to each cell that forces the fewest locks.
struct Forced {
    held: KeySet,
    locks: Vec<u32>,
    parent: Vec<u32>,
}

impl Forced {
    fn new(flat: &Flat, held: KeySet) -> Self {
        let start = flat.place(flat.maze.start().cell);
        let (mut locks, mut parent) = (vec![u32::MAX; flat.codes.len()], vec![0; flat.codes.len()]);
        locks[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(place) = queue.pop_front() {
            for next in flat.around(place) {
                if flat.codes[next] != WALL && locks[next] == u32::MAX {
                    let shut = keys_on(flat.tile(next), held).is_none();
                    (locks[next], parent[next]) = (locks[place] + u32::from(shut), place as u32);
                    if shut { queue.push_back(next) } else { queue.push_front(next) }
                }
            }
        }
        Self { held, locks, parent }
    }

    /// The easiest of `places`, and the lock to blame for it: its own if that is in the way, or the first.
    fn lock_before(&self, flat: &Flat, places: &[Place], wanted: Tile) -> Option<(Place, Place, Key)> {
        let reachable = places.iter().filter(|&&place| self.locks[place] != u32::MAX);
        let place = *reachable.min_by_key(|&&place| self.locks[place])?;
        let way =
            std::iter::successors(Some(place), |&at| (self.locks[at] > 0).then(|| self.parent[at] as Place));
        let mut blamed = None;
        for at in way {
            if let Tile::Lock(key) = flat.tile(at)
                && !self.held.has(key)
            {
                blamed = Some((place, at, key));
                if wanted == Tile::Key(key) {
                    break;
                }
            }
        }
        blamed
    }
}

//! Which pieces (tiles other than wall and floor) a generated level gets.

use super::{floor_plan::FloorPlan, rng::SeededRng};
use crate::maze::{Direction, Grid, Key, KeySet, Kind, Kinds, Tile};

/// The keys among the first pieces, unless more letters are pinned. With up to six keys, a solve is very quick.
const FIRST_KEYS: usize = 6;

/// What the search has to place.
pub struct PieceList {
    /// The pieces that are moved about together.
    pub first: Vec<Tile>,
    /// The keys and locks that are then added one at a time, in this order.
    pub later: Vec<Tile>,
}

impl PieceList {
    /// A start, exit, key or lock that the designer has pinned (fixed in place) in `plan` is left out. Every
    /// pinned letter gets its key, and counts towards `keys`.
    pub fn new(plan: &FloorPlan, keys: usize, kinds: Kinds, has_exit: bool) -> Self {
        let (mut first, mut later) = (vec![Tile::Start], Vec::new());
        first.extend((has_exit || keys < 2).then_some(Tile::Exit));
        let pinned: KeySet = plan.bare.rows().flatten().filter_map(|tile| tile.letter()).collect();
        let others = (0..Key::COUNT).map(Key::nth).filter(|&key| !pinned.has(key));
        let letters: Vec<Key> = pinned.iter().chain(others).take(keys.max(pinned.len())).collect();
        // The first pieces must make a level, so they need the key of every pinned lock or shutter.
        let first_keys = letters.len().min(FIRST_KEYS).max(pinned.len());
        // Two keys in three have a lock, or one in two where other tiles bar the way as well.
        let locks_for = |keys: usize| if kinds.is_empty() { (2 * keys).div_ceil(3) } else { keys / 2 };
        for (index, &key) in letters.iter().enumerate() {
            let list = if index < first_keys { &mut first } else { &mut later };
            list.push(Tile::Key(key));
            list.extend(letters[locks_for(index)..locks_for(index + 1)].iter().copied().map(Tile::Lock));
        }
        first.retain(|&piece| !plan.is_pinned(piece));
        later.retain(|&piece| !plan.is_pinned(piece));
        for kind in kinds.iter() {
            first.extend(match kind {
                Kind::Arrows => [Direction::Up, Direction::Left, Direction::Right].map(Tile::Arrow).into(),
                Kind::Shutters => {
                    let can_shut =
                        letters[..first_keys].iter().filter(|key| key.index() < Tile::SHUTTER_LETTERS);
                    can_shut.rev().take(2).copied().map(Tile::Shutter).collect()
                }
                Kind::Coins => vec![Tile::Coin, Tile::Coin, Tile::Toll, Tile::Toll, Tile::Toll],
                Kind::Switches => vec![
                    Tile::Switch,
                    Tile::Gate { starts_open: false },
                    Tile::Gate { starts_open: true },
                    Tile::Gate { starts_open: false },
                ],
                Kind::Ice => vec![Tile::Ice; (plan.floor.len() / 6).clamp(3, 16)],
            });
        }
        Self { first, later }
    }

    pub fn count(&self) -> usize {
        self.first.len() + self.later.len()
    }
}

/// A random piece of the same sort: an arrow points any way, a gate starts open or shut, and a lock takes the letter
/// of any key in `tiles` that has no lock.
pub fn varied(piece: Tile, tiles: &Grid, rng: &mut SeededRng) -> Tile {
    match piece {
        Tile::Arrow(_) => Tile::Arrow(rng.pick(&Direction::ALL)),
        Tile::Gate { .. } => Tile::Gate { starts_open: rng.below(2) == 0 },
        Tile::Lock(_) => {
            let (mut keys, mut locks) = (KeySet::NONE, KeySet::NONE);
            for &tile in tiles.rows().flatten() {
                match tile {
                    Tile::Key(key) => keys = keys.with(key),
                    Tile::Lock(key) => locks = locks.with(key),
                    _ => {}
                }
            }
            let letters: Vec<Key> = keys.minus(locks).iter().collect();
            if letters.is_empty() { piece } else { Tile::Lock(rng.pick(&letters)) }
        }
        other => other,
    }
}

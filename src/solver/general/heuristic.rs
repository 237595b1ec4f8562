//! The heuristic of A*: a lower bound on the moves that win from a state.
//!
//! It is the exact answer to an easier maze, in which every lock, shutter, toll and gate is open or shut as
//! suits each move: the shortest tour from the cell through the missing keys to an exit. Every real move is a
//! move in the easier maze too, so the bound falls by at most 1 a move, which is what A* needs.

use super::indexed_maze::{CellIndex, IndexedMaze, NOWHERE};
use crate::{
    maze::{Direction, Key, KeySet, Maze, Tile},
    solver::{Budget, BudgetExceeded},
};

/// The bound where not even the easier maze can be won. It is small enough to be added up three times.
pub const NEVER: u32 = u32::MAX / 4;

/// The table of tours doubles with every key. Leaving keys out only lowers the bound.
const MOST_KEYS: usize = 14;

/// Both tables have a column for each of `keys`, and a last column for the exit.
pub struct Heuristic {
    keys: Vec<Key>,
    /// A row for each position: the moves from there to the column's key or exit.
    moves: Vec<u32>,
    /// A row for each set of missing keys: the rest of the tour, if it goes to the column's key or exit first.
    tours: Vec<u32>,
}

impl Heuristic {
    pub fn new(indexed: &IndexedMaze, held: KeySet, budget: &Budget) -> Result<Self, BudgetExceeded> {
        Self::with(indexed, held, |ice, direction| may_stop(indexed, ice, direction), budget)
    }

    /// A heuristic that holds even if arrows or ice become floor: it has no arrows, and slides end anywhere.
    pub fn loose(maze: &Maze, held: KeySet, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let indexed =
            IndexedMaze::changed(
                maze,
                |_, tile| if matches!(tile, Tile::Arrow(_)) { Tile::Floor } else { tile },
            );
        Self::with(&indexed, held, |_, _| true, budget)
    }

    fn with(
        indexed: &IndexedMaze,
        held: KeySet,
        may_stop: impl Fn(CellIndex, Direction) -> bool,
        budget: &Budget,
    ) -> Result<Self, BudgetExceeded> {
        let keys: Vec<Key> = indexed.maze.required().minus(held).iter().take(MOST_KEYS).collect();
        let columns = keys.len() + 1;
        let mut targets: Vec<Vec<CellIndex>> = vec![Vec::new(); columns];
        for pos in 0..indexed.size() {
            let column = match indexed.tile(pos) {
                Tile::Key(key) => keys.iter().position(|&wanted| wanted == key),
                Tile::Exit => Some(keys.len()),
                _ => None,
            };
            if let Some(column) = column {
                targets[column].push(pos);
            }
        }

        let bytes = indexed.bytes() + 4 * columns * (indexed.size() + (1 << keys.len()));
        budget.check(bytes)?;
        let mut moves = vec![0; indexed.size() * columns];
        // Only the exit's column can be empty: then the goal needs no exit, and its distance is 0 everywhere.
        for (column, positions) in targets.iter().enumerate().filter(|(_, positions)| !positions.is_empty()) {
            budget.check(bytes)?;
            for (row, distance) in
                moves.chunks_exact_mut(columns).zip(moves_to(indexed, positions, &may_stop))
            {
                row[column] = distance;
            }
        }

        let between = |positions: &[CellIndex], column: usize| {
            positions.iter().map(|pos| moves[pos * columns + column]).min().unwrap_or(NEVER)
        };
        let from_key: Vec<Vec<u32>> = targets[..keys.len()]
            .iter()
            .map(|positions| (0..columns).map(|column| between(positions, column)).collect())
            .collect();
        let mut tours = vec![NEVER; columns << keys.len()];
        tours[keys.len()] = 0;
        for missing in 1..1usize << keys.len() {
            for first in (0..keys.len()).filter(|first| missing >> first & 1 == 1) {
                let rest = &tours[(missing ^ 1 << first) * columns..][..columns];
                tours[missing * columns + first] = least_sum(&from_key[first], rest);
            }
        }
        Ok(Self { keys, moves, tours })
    }

    /// The part of the bound that depends on the keys alone, to be passed to [`Self::at`].
    #[inline]
    pub fn tours(&self, held: KeySet) -> &[u32] {
        let missing = self.keys.iter().rev().fold(0, |bits, &key| bits << 1 | usize::from(!held.has(key)));
        let columns = self.keys.len() + 1;
        &self.tours[missing * columns..][..columns]
    }

    #[inline]
    pub fn at(&self, pos: CellIndex, tours: &[u32]) -> u32 {
        least_sum(&self.moves[pos * tours.len()..][..tours.len()], tours)
    }

    pub fn bytes(&self) -> usize {
        4 * (self.moves.len() + self.tours.len())
    }
}

#[inline]
fn least_sum(first: &[u32], second: &[u32]) -> u32 {
    first.iter().zip(second).fold(NEVER, |least, (a, b)| least.min(a + b))
}

/// The moves from every position to the nearest of `targets`, by a search backward from the targets.
fn moves_to(
    indexed: &IndexedMaze,
    targets: &[CellIndex],
    may_stop: impl Fn(CellIndex, Direction) -> bool,
) -> Vec<u32> {
    let mut moves = vec![NEVER; indexed.size()];
    let mut queue = Vec::with_capacity(indexed.size());
    for &target in targets {
        moves[target] = 0;
        queue.push(target);
    }
    let mut head = 0;
    while let Some(&end) = queue.get(head) {
        head += 1;
        for direction in Direction::ALL {
            if indexed.tile(end) == Tile::Ice && !may_stop(end, direction) {
                continue;
            }
            // The move came from the cell behind, or from any farther cell across ice.
            let mut from = indexed.beside(end, direction.opposite());
            while indexed.destination(from, direction) != NOWHERE {
                // If a slide can end on `from`, and `from` is as near, the cells behind are found from there.
                if moves[from] <= moves[end] && may_stop(from, direction) {
                    break;
                }
                if moves[from] == NEVER {
                    moves[from] = moves[end] + 1;
                    queue.push(from);
                }
                if indexed.tile(from) != Tile::Ice {
                    break;
                }
                from = indexed.beside(from, direction.opposite());
            }
        }
    }
    moves
}

/// Whether anything can end a slide on this cell of ice.
fn may_stop(indexed: &IndexedMaze, ice: CellIndex, direction: Direction) -> bool {
    let ahead = indexed.tile(indexed.beside(ice, direction));
    ahead.bars(direction)
        || matches!(ahead, Tile::Lock(_) | Tile::Shutter(_) | Tile::Toll | Tile::Gate { .. })
}

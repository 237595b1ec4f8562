//! A number of moves that no win from a state can beat.
//!
//! It is the exact answer to an easier maze, in which every lock, shutter, toll and gate is open or shut
//! as suits each move: the shortest tour from the cell through the missing keys to an exit. Every real move
//! is a move there too, so the estimate falls by at most 1 a move, which is what A* needs.

use super::board::{CellIndex, IndexedMaze, NOWHERE};
use crate::{
    maze::{Direction, Key, KeySet, Maze, Tile},
    solver::{Budget, BudgetExceeded},
};

/// Not even the easier maze can be won. Three of these can be added up.
pub const NEVER: u32 = u32::MAX / 4;

/// The tours double with every key. Leaving keys out only lowers the estimate.
const MOST_KEYS: usize = 14;

/// Both tables have a column for each of `keys`, and a last one for the end.
pub struct Heuristic {
    keys: Vec<Key>,
    /// A row for each place: the moves to there.
    moves: Vec<u32>,
    /// A row for each set of missing keys: the moves from there, if that is where the tour goes first.
    tours: Vec<u32>,
}

impl Heuristic {
    pub fn new(board: &IndexedMaze, held: KeySet, budget: &Budget) -> Result<Self, BudgetExceeded> {
        Self::with(board, held, |ice, direction| may_stop(board, ice, direction), budget)
    }

    /// One that also holds with any arrows and ice as floor: it has no arrows, and a slide may end anywhere.
    pub fn loose(maze: &Maze, held: KeySet, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let board =
            IndexedMaze::changed(
                maze,
                |_, tile| if matches!(tile, Tile::Arrow(_)) { Tile::Floor } else { tile },
            );
        Self::with(&board, held, |_, _| true, budget)
    }

    fn with(
        board: &IndexedMaze,
        held: KeySet,
        may_stop: impl Fn(CellIndex, Direction) -> bool,
        budget: &Budget,
    ) -> Result<Self, BudgetExceeded> {
        let keys: Vec<Key> = board.maze.required().minus(held).iter().take(MOST_KEYS).collect();
        let columns = keys.len() + 1;
        let mut targets: Vec<Vec<CellIndex>> = vec![Vec::new(); columns];
        for place in 0..board.size() {
            let column = match board.tile(place) {
                Tile::Key(key) => keys.iter().position(|&wanted| wanted == key),
                Tile::Exit => Some(keys.len()),
                _ => None,
            };
            if let Some(column) = column {
                targets[column].push(place);
            }
        }

        let bytes = board.bytes() + 4 * columns * (board.size() + (1 << keys.len()));
        budget.check(bytes)?;
        let mut moves = vec![0; board.size() * columns];
        // Only the end can have no place: then the goal needs no exit, and it is everywhere.
        for (column, places) in targets.iter().enumerate().filter(|(_, places)| !places.is_empty()) {
            budget.check(bytes)?;
            for (row, distance) in moves.chunks_exact_mut(columns).zip(moves_to(board, places, &may_stop)) {
                row[column] = distance;
            }
        }

        let between = |places: &[CellIndex], column: usize| {
            places.iter().map(|place| moves[place * columns + column]).min().unwrap_or(NEVER)
        };
        let from_key: Vec<Vec<u32>> = targets[..keys.len()]
            .iter()
            .map(|places| (0..columns).map(|column| between(places, column)).collect())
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

    /// The half of the estimate that depends on the keys alone.
    #[inline]
    pub fn tours(&self, held: KeySet) -> &[u32] {
        let missing = self.keys.iter().rev().fold(0, |bits, &key| bits << 1 | usize::from(!held.has(key)));
        let columns = self.keys.len() + 1;
        &self.tours[missing * columns..][..columns]
    }

    #[inline]
    pub fn at(&self, place: CellIndex, tours: &[u32]) -> u32 {
        least_sum(&self.moves[place * tours.len()..][..tours.len()], tours)
    }

    pub fn bytes(&self) -> usize {
        4 * (self.moves.len() + self.tours.len())
    }
}

#[inline]
fn least_sum(first: &[u32], second: &[u32]) -> u32 {
    first.iter().zip(second).fold(NEVER, |least, (a, b)| least.min(a + b))
}

/// The moves from every place to the nearest of `targets`, by a search backward from those.
fn moves_to(
    board: &IndexedMaze,
    targets: &[CellIndex],
    may_stop: impl Fn(CellIndex, Direction) -> bool,
) -> Vec<u32> {
    let mut moves = vec![NEVER; board.size()];
    let mut queue = Vec::with_capacity(board.size());
    for &target in targets {
        moves[target] = 0;
        queue.push(target);
    }
    let mut head = 0;
    while let Some(&end) = queue.get(head) {
        head += 1;
        for direction in Direction::ALL {
            if board.tile(end) == Tile::Ice && !may_stop(end, direction) {
                continue;
            }
            // The move came from the cell behind, or from any farther one across ice.
            let mut from = board.beside(end, direction.opposite());
            while board.hop(from, direction) != NOWHERE {
                // Whatever lies behind ice that is as near is found from there.
                if moves[from] <= moves[end] && may_stop(from, direction) {
                    break;
                }
                if moves[from] == NEVER {
                    moves[from] = moves[end] + 1;
                    queue.push(from);
                }
                if board.tile(from) != Tile::Ice {
                    break;
                }
                from = board.beside(from, direction.opposite());
            }
        }
    }
    moves
}

/// Whether anything can end a slide on this cell of ice.
fn may_stop(board: &IndexedMaze, ice: CellIndex, direction: Direction) -> bool {
    let ahead = board.tile(board.beside(ice, direction));
    ahead.bars(direction)
        || matches!(ahead, Tile::Lock(_) | Tile::Shutter(_) | Tile::Toll | Tile::Gate { .. })
}

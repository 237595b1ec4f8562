//! Why there is no win from a state, as far as a look at every state that follows it can prove.

use serde::{Deserialize, Serialize};

use super::{board::IndexedMaze, chart::DistanceTable};
use crate::{
    maze::{Cell, Direction, Grid, Key, KeySet, Maze, State, Tile},
    solver::{Budget, BudgetExceeded, MissingTarget, Unsolvable},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnsolvableReason {
    /// These can never be reached.
    Keys(KeySet),
    Exit,
    /// Each can be had, but never both.
    Pair(Key, Key),
    /// Any two keys can be had, but never all.
    AllKeys,
    /// Every key can be had, and the exit reached, but not the exit with every key.
    ExitWithKeys,
    /// The budget ended before more was known.
    Unknown,
}

impl UnsolvableReason {
    /// There is no win from `state`.
    pub fn at(maze: &Maze, state: State, budget: &Budget) -> Self {
        let board = IndexedMaze::lean(maze);
        let Ok(chart) = DistanceTable::of_wins(&board, state, budget) else { return Self::Unknown };
        let mut rings: Vec<KeySet> = chart.layers().map(|held| held.keys).collect();
        rings.sort_unstable();
        rings.dedup();
        let can_hold = |keys: KeySet| rings.iter().any(|ring| ring.covers(keys));
        let required = maze.required();

        let lost: KeySet = required.iter().filter(|&key| !can_hold(KeySet::NONE.with(key))).collect();
        if !lost.is_empty() {
            return Self::Keys(lost);
        }
        if maze.goal().needs_exit() && !chart.states().any(|(place, _)| board.tile(place) == Tile::Exit) {
            return Self::Exit;
        }
        let mut pairs = required.iter().flat_map(|a| required.iter().map(move |b| (a, b)));
        match pairs.find(|&(a, b)| !can_hold(KeySet::from_iter([a, b]))) {
            Some((a, b)) => Self::Pair(a, b),
            None if can_hold(required) => Self::ExitWithKeys,
            None => Self::AllKeys,
        }
    }

    pub fn explain(self, maze: &Maze) -> Unsolvable {
        let cells = |keys: KeySet| keys.iter().flat_map(|key| maze.terrain().find(Tile::Key(key))).collect();
        let culprits: Vec<Cell> = match self {
            Self::Keys(keys) => cells(keys),
            Self::Pair(a, b) => cells(KeySet::from_iter([a, b])),
            Self::AllKeys => cells(maze.required()),
            Self::Exit | Self::ExitWithKeys => maze.exits().to_vec(),
            Self::Unknown => Vec::new(),
        };
        Unsolvable { obstacle: MissingTarget::Lack(self), culprits }
    }
}

/// The cells that can ever be stood on or slid over.
pub fn reachable(maze: &Maze, budget: &Budget) -> Result<Grid<bool>, BudgetExceeded> {
    let board = IndexedMaze::lean(maze);
    let mut stood = vec![false; board.size()];
    for (place, _) in DistanceTable::of_wins(&board, maze.start(), budget)?.states() {
        stood[place] = true;
    }
    let mut reached = maze.terrain().map(|_| false);
    for place in (0..board.size()).filter(|&place| stood[place]) {
        reached.set(board.cell(place), true);
        for direction in Direction::ALL.into_iter().filter(|&way| !board.tile(place).bars(way)) {
            let mut next = board.beside(place, direction);
            while board.tile(next) == Tile::Ice && !stood[next] {
                reached.set(board.cell(next), true);
                next = board.beside(next, direction);
            }
        }
    }
    Ok(reached)
}

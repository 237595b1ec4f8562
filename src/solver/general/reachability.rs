//! What can be reached in a maze with any tiles, and so why there is no win. Every answer is exact, because a
//! [`DistanceTable`] visits every state that can follow.

use super::{
    distance_table::DistanceTable,
    indexed_maze::{IndexedMaze, has_few_keys},
};
use crate::{
    maze::{Cell, Direction, Grid, KeySet, Maze, State, Tile},
    solver::{Budget, BudgetExceeded, MissingTarget, Unsolvable, UnsolvableReason, contracted},
};

impl UnsolvableReason {
    /// Finds the reason why there is no win from `state`, which must have none.
    pub fn at(maze: &Maze, state: State, budget: &Budget) -> Self {
        // With many keys, a visit to every state would take long, and most often run out of memory.
        if !has_few_keys(maze, state)
            && let Some(reason) = contracted::plain_reason(maze, state, budget)
        {
            return reason;
        }
        let indexed = IndexedMaze::reduced(maze);
        let Ok(table) = DistanceTable::of_wins(&indexed, state, budget) else { return Self::Unknown };
        let mut key_sets: Vec<KeySet> = table.inventories().map(|held| held.keys).collect();
        key_sets.sort_unstable();
        key_sets.dedup();
        let can_hold = |keys: KeySet| key_sets.iter().any(|set| set.covers(keys));
        let required = maze.required();

        let lost: KeySet = required.iter().filter(|&key| !can_hold(KeySet::NONE.with(key))).collect();
        if !lost.is_empty() {
            return Self::Keys(lost);
        }
        if maze.goal().needs_exit() && !table.states().any(|(pos, _)| indexed.tile(pos) == Tile::Exit) {
            return Self::Exit;
        }
        let mut pairs = required.iter().flat_map(|a| required.iter().map(move |b| (a, b)));
        match pairs.find(|&(a, b)| !can_hold(KeySet::from_iter([a, b]))) {
            Some((a, b)) => Self::Pair(a, b),
            None if can_hold(required) => Self::ExitWithKeys,
            None => Self::AllKeys,
        }
    }

    /// Adds the cells that the reason points to.
    pub fn explain(self, maze: &Maze) -> Unsolvable {
        let cells = |keys: KeySet| keys.iter().flat_map(|key| maze.terrain().find(Tile::Key(key))).collect();
        let culprits: Vec<Cell> = match self {
            Self::Keys(keys) => cells(keys),
            Self::Pair(a, b) | Self::NeverBoth(a, b) => cells(KeySet::from_iter([a, b])),
            Self::NoExitAfter(key) => cells(KeySet::NONE.with(key)),
            Self::AllKeys => cells(maze.required()),
            Self::Exit | Self::ExitWithKeys => maze.exits().to_vec(),
            Self::Unknown => Vec::new(),
        };
        Unsolvable { cause: MissingTarget::FoundBySearch(self), culprits }
    }
}

/// The cells that can ever be stood on or slid over.
pub fn reachable(maze: &Maze, budget: &Budget) -> Result<Grid<bool>, BudgetExceeded> {
    let indexed = IndexedMaze::reduced(maze);
    let mut stood = vec![false; indexed.size()];
    for (pos, _) in DistanceTable::of_wins(&indexed, maze.start(), budget)?.states() {
        stood[pos] = true;
    }
    let mut reached = maze.terrain().map(|_| false);
    for pos in (0..indexed.size()).filter(|&pos| stood[pos]) {
        reached.set(indexed.cell(pos), true);
        for direction in Direction::ALL.into_iter().filter(|&direction| !indexed.tile(pos).bars(direction)) {
            let mut next = indexed.beside(pos, direction);
            while indexed.tile(next) == Tile::Ice && !stood[next] {
                reached.set(indexed.cell(next), true);
                next = indexed.beside(next, direction);
            }
        }
    }
    Ok(reached)
}

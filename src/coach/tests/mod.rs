//! The coach's tests, and the helpers that they share.

mod advice;
mod claims;
mod explanations;
mod plans;
mod searches;
mod twists;

use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::{
    maze::{Cell, Key, KeySet, Maze, State, Tile, Trail, samples::*},
    solver::{self, Budget, DistanceCache},
};

fn trail(maze: &Maze, moves: &str) -> Trail {
    maze.walk(&moves.parse().unwrap()).unwrap()
}

fn next_states(maze: &Maze, state: State) -> impl Iterator<Item = State> {
    maze.steps(state).map(|step| step.to)
}

fn reviewed(maze: &Maze, trail: &Trail) -> Comparison {
    review(maze, trail, &DistanceCache::default(), &Budget::default()).unwrap()
}

fn critique(maze: &Maze) -> Option<Critique> {
    let outcome = solver::solve(maze, &Budget::default());
    Some(Critique::new(maze, outcome.route()?, &DistanceCache::default(), &Budget::default()))
}

fn advice(maze: &Maze, trail: &Trail) -> Advice {
    hint(maze, trail, &DistanceCache::default(), &Budget::default()).unwrap()
}

fn onward(maze: &Maze, trail: &Trail) -> Hint {
    let Advice::Hint(hint) = advice(maze, trail) else { panic!("stuck") };
    hint
}

/// The cells joined to `from` when only walls and the `shut` locks are in the way.
fn flood(maze: &Maze, from: Cell, shut: KeySet) -> HashSet<Cell> {
    let (mut seen, mut open) = (HashSet::new(), vec![from]);
    while let Some(cell) = open.pop() {
        let is_shut = matches!(maze.terrain().tile(cell), Tile::Lock(key) if shut.has(key));
        if !is_shut && !maze.is_wall(cell) && seen.insert(cell) {
            open.extend(cell.neighbours());
        }
    }
    seen
}

fn classic_or_mixed(side: usize, letters: usize) -> impl Strategy<Value = Maze> {
    prop_oneof![1 => any_maze(side, letters), 2 => any_mixed_maze(side, letters.min(3))]
}

/// A maze from rows with slashes between them.
fn grid(rows: &str) -> Maze {
    maze(&rows.split('/').collect::<Vec<_>>())
}

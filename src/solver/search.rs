//! The solver's entry points. A maze of only walls, floor, keys and locks goes to `classic`, any other to `general`.

use super::{
    Budget, BudgetExceeded, Engine, Legs, Outcome, ParBounds, SearchReport,
    classic::{self, ClassicLegSearch, FlatMaze},
    general::{self, LegSearch},
};
use crate::maze::{Maze, State};

/// Solves the maze from its start.
pub fn solve(maze: &Maze, budget: &Budget) -> Outcome {
    search(maze, maze.start(), Engine::Auto, budget).outcome
}

/// Par alone, or `None` if the maze can't be won. Unless the maze is classic, this skips the search for the reason.
pub fn par(maze: &Maze, budget: &Budget) -> Result<Option<usize>, BudgetExceeded> {
    if !maze.is_classic() {
        return general::par(maze, budget);
    }
    match solve(maze, budget) {
        Outcome::Undecided { .. } => Err(BudgetExceeded),
        outcome => Ok(outcome.par()),
    }
}

/// Solves the maze from `from`, which must be a state that can be reached from the start.
pub fn search(maze: &Maze, from: State, engine: Engine, budget: &Budget) -> SearchReport {
    search_watched(maze, from, engine, budget, &drop)
}

/// Like [`search`]. A long search also calls `watch` whenever its bounds on par get closer.
pub fn search_watched(
    maze: &Maze,
    from: State,
    engine: Engine,
    budget: &Budget,
    watch: &dyn Fn(ParBounds),
) -> SearchReport {
    let search = if maze.is_classic() { classic::search } else { general::search };
    search(maze, from, engine, budget, watch)
}

/// The fastest search of this maze for legs: shortest walks to the next key, coin, toll or win.
pub fn leg_search(maze: &Maze) -> Box<dyn Legs + '_> {
    match FlatMaze::of(maze) {
        Some(flat) => Box::new(ClassicLegSearch::new(flat)),
        None => Box::new(LegSearch::new(maze)),
    }
}

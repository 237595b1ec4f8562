//! The distances of a maze with any tiles, read from one [`DistanceTable`] that all questions share.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Distance, Distances};
use crate::{
    maze::{Maze, State},
    solver::{
        Budget, BudgetExceeded, Leg, Legs, MovesTo,
        general::{DistanceTable, IndexedMaze, LegSearch, RelevantParts},
    },
};

/// Keeps the table of the maze that was last asked about.
#[derive(Default)]
pub struct DistanceCache(Mutex<Option<(Maze, Arc<DistanceTable>)>>);

impl DistanceCache {
    /// The table of `maze`. A thread that asks during a build waits, and doesn't build a second table.
    fn table_of(&self, maze: &Maze, budget: &Budget) -> Result<Arc<DistanceTable>, BudgetExceeded> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = last.as_ref().filter(|(cached, _)| cached == maze) {
            return Ok(table.clone());
        }
        *last = None;
        let table = Arc::new(DistanceTable::of_wins(&IndexedMaze::reduced(maze), maze.start(), budget)?);
        *last = Some((maze.clone(), table.clone()));
        Ok(table)
    }
}

pub struct TableDistances<'m> {
    leg_search: LegSearch<'m>,
    /// The legs (shortest walks to the next key, coin, toll or win) from each state, kept because callers ask again.
    legs: FxHashMap<State, Vec<Leg>>,
    relevant: RelevantParts,
    table: Arc<DistanceTable>,
    budget: Budget,
}

impl<'m> TableDistances<'m> {
    pub fn new(maze: &'m Maze, cache: &DistanceCache, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let table = cache.table_of(maze, budget)?;
        Ok(Self {
            leg_search: LegSearch::new(maze),
            legs: FxHashMap::default(),
            relevant: RelevantParts::of(maze),
            table,
            budget: budget.clone(),
        })
    }
}

impl<'m> Distances<'m> for TableDistances<'m> {
    fn maze(&self) -> &'m Maze {
        self.leg_search.indexed.maze
    }

    fn moves_left(&mut self, state: State) -> Result<Distance, BudgetExceeded> {
        let moves = self.table.moves_left(State { held: self.relevant.of_held(state.held), ..state });
        Ok(moves.map_or(Distance::Stuck, Distance::Moves))
    }

    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.legs.entry(from).or_insert_with(|| self.leg_search.legs(from)).clone()
    }

    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, BudgetExceeded> {
        self.leg_search.moves_to(from, stop, &self.budget)
    }

    fn check_budget(&self, other_bytes: usize) -> Result<(), BudgetExceeded> {
        // The legs from one state count as 512 bytes.
        self.budget
            .check(other_bytes + self.legs.len() * 512 + self.table.bytes() + self.leg_search.indexed.bytes())
    }
}

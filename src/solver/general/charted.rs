//! The distances of a maze with any tiles, read from one chart that all the questions about it share.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{
    LegSearch,
    board::{IndexedMaze, RelevantParts},
    chart::DistanceTable,
};
use crate::{
    maze::{Maze, State},
    solver::{Budget, BudgetExceeded, Distance, Distances, Leg, Legs, MovesTo},
};

/// Keeps the chart of the maze that was last asked about.
#[derive(Default)]
pub struct DistanceCache(Mutex<Option<(Maze, Arc<DistanceTable>)>>);

impl DistanceCache {
    /// Whoever asks while a chart is being made waits for it, and doesn't make a second.
    fn of(&self, maze: &Maze, budget: &Budget) -> Result<Arc<DistanceTable>, BudgetExceeded> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, chart)) = last.as_ref().filter(|(charted, _)| charted == maze) {
            return Ok(chart.clone());
        }
        *last = None;
        let chart = Arc::new(DistanceTable::of_wins(&IndexedMaze::lean(maze), maze.start(), budget)?);
        *last = Some((maze.clone(), chart.clone()));
        Ok(chart)
    }
}

pub struct TableDistances<'m> {
    rambler: LegSearch<'m>,
    /// The critique asks for those of the same stops again and again.
    legs: FxHashMap<State, Vec<Leg>>,
    bearing: RelevantParts,
    chart: Arc<DistanceTable>,
    budget: Budget,
}

impl<'m> TableDistances<'m> {
    pub fn new(maze: &'m Maze, charts: &DistanceCache, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let chart = charts.of(maze, budget)?;
        Ok(Self {
            rambler: LegSearch::new(maze),
            legs: FxHashMap::default(),
            bearing: RelevantParts::of(maze),
            chart,
            budget: budget.clone(),
        })
    }
}

impl<'m> Distances<'m> for TableDistances<'m> {
    fn maze(&self) -> &'m Maze {
        self.rambler.board.maze
    }

    fn moves_left(&mut self, state: State) -> Result<Distance, BudgetExceeded> {
        let left = self.chart.left(State { held: self.bearing.of_held(state.held), ..state });
        Ok(left.map_or(Distance::Stuck, Distance::Moves))
    }

    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.legs.entry(from).or_insert_with(|| self.rambler.legs(from)).clone()
    }

    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, BudgetExceeded> {
        self.rambler.moves_to(from, stop, &self.budget)
    }

    fn check_budget(&self, other_bytes: usize) -> Result<(), BudgetExceeded> {
        self.budget
            .check(other_bytes + self.legs.len() * 512 + self.chart.bytes() + self.rambler.board.bytes())
    }
}

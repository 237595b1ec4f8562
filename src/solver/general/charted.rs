//! The distances of a maze with any tiles, read from one chart that all the questions about it share.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{
    Rambler,
    board::{Bearing, Board},
    chart::Chart,
};
use crate::{
    maze::{Maze, State},
    solver::{Budget, Distances, Left, Leg, MovesTo, Spent, Walks},
};

/// Keeps the chart of the maze that was last asked about.
#[derive(Default)]
pub struct Charts(Mutex<Option<(Maze, Arc<Chart>)>>);

impl Charts {
    /// Whoever asks while a chart is being made waits for it, and doesn't make a second.
    fn of(&self, maze: &Maze, budget: &Budget) -> Result<Arc<Chart>, Spent> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, chart)) = last.as_ref().filter(|(charted, _)| charted == maze) {
            return Ok(chart.clone());
        }
        *last = None;
        let chart = Arc::new(Chart::of_wins(&Board::lean(maze), maze.start(), budget)?);
        *last = Some((maze.clone(), chart.clone()));
        Ok(chart)
    }
}

pub struct Charted<'m> {
    rambler: Rambler<'m>,
    /// The critique asks for those of the same stops again and again.
    legs: FxHashMap<State, Vec<Leg>>,
    bearing: Bearing,
    chart: Arc<Chart>,
    budget: Budget,
}

impl<'m> Charted<'m> {
    pub fn new(maze: &'m Maze, charts: &Charts, budget: &Budget) -> Result<Self, Spent> {
        let chart = charts.of(maze, budget)?;
        Ok(Self {
            rambler: Rambler::new(maze),
            legs: FxHashMap::default(),
            bearing: Bearing::of(maze),
            chart,
            budget: budget.clone(),
        })
    }
}

impl<'m> Distances<'m> for Charted<'m> {
    fn maze(&self) -> &'m Maze {
        self.rambler.board.maze
    }

    fn moves_left(&mut self, state: State) -> Result<Left, Spent> {
        let left = self.chart.left(State { held: self.bearing.of_held(state.held), ..state });
        Ok(left.map_or(Left::Stuck, Left::Moves))
    }

    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.legs.entry(from).or_insert_with(|| self.rambler.legs(from)).clone()
    }

    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, Spent> {
        self.rambler.moves_to(from, stop, &self.budget)
    }

    fn check_budget(&self, other_bytes: usize) -> Result<(), Spent> {
        self.budget
            .check(other_bytes + self.legs.len() * 512 + self.chart.bytes() + self.rambler.board.bytes())
    }
}

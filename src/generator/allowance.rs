//! A limit on searching that is counted in states and not in time, so that it ends at the same point everywhere.

use std::cell::Cell;

use crate::{
    maze::Maze,
    solver::{self, Budget, BudgetExceeded, Engine, Outcome},
};

/// For one search. It is within the game's budget, which has to give the command line's levels.
const MEMORY: usize = 384 << 20;
/// Preparing a search costs about as much as so many states for each cell.
const STATES_A_CELL: usize = 2;

pub struct Allowance {
    pub budget: Budget,
    states: Cell<usize>,
}

impl Allowance {
    pub fn unlimited(budget: &Budget) -> Self {
        Self { budget: budget.clone(), states: Cell::new(usize::MAX) }
    }

    /// Does `work` within an allowance. If that ends before the budget does, there is no result and no error.
    pub fn within<T>(
        states: usize,
        budget: &Budget,
        work: impl FnOnce(&Self) -> Result<Option<T>, BudgetExceeded>,
    ) -> Result<Option<T>, BudgetExceeded> {
        let allowance = Self { budget: budget.with_memory(MEMORY), states: Cell::new(states) };
        match work(&allowance) {
            Err(BudgetExceeded) if allowance.states.get() == 0 || budget.has_memory(MEMORY) => {
                budget.check(0).map(|()| None)
            }
            result => result,
        }
    }

    /// Never undecided.
    pub fn solve(&self, maze: &Maze) -> Result<Outcome, BudgetExceeded> {
        let search = solver::search(maze, maze.start(), Engine::Auto, &self.budget);
        let cost = search.states + STATES_A_CELL * maze.terrain().area();
        self.states.set(self.states.get().saturating_sub(cost));
        match search.outcome {
            Outcome::Undecided { .. } => Err(BudgetExceeded),
            _ if self.states.get() == 0 => Err(BudgetExceeded),
            outcome => Ok(outcome),
        }
    }
}

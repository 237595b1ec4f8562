//! Distances by one search for each state that is asked about.
//!
//! That is slower than a table of all states, but works wherever `solve` does. Every part of a shortest route
//! is a shortest route too, so one search answers for all the states along its route.

use rustc_hash::FxHashMap;

use super::{Distance, Distances};
use crate::{
    maze::{Maze, Route, State, Step},
    solver::{Budget, BudgetExceeded, Engine, Leg, Legs, MovesTo, Outcome, leg_search, search},
};

pub struct SearchedDistances<'m> {
    maze: &'m Maze,
    leg_search: Box<dyn Legs + 'm>,
    budget: Budget,
    /// Every state on a shortest route that was found, with the route's next step.
    known: FxHashMap<State, (Distance, Option<Step>)>,
}

impl<'m> SearchedDistances<'m> {
    /// `optimal` is a shortest route from the start.
    pub fn new(maze: &'m Maze, optimal: &Route, budget: &Budget) -> Self {
        let mut distances =
            Self { maze, leg_search: leg_search(maze), budget: budget.clone(), known: FxHashMap::default() };
        distances.remember(maze.start(), optimal);
        distances
    }

    fn remember(&mut self, from: State, route: &Route) {
        let trail = self.maze.follow(from, route);
        for (made, state) in trail.states().enumerate() {
            self.known
                .entry(state)
                .or_insert((Distance::Moves(trail.len() - made), trail.steps.get(made).copied()));
        }
    }
}

impl<'m> Distances<'m> for SearchedDistances<'m> {
    fn maze(&self) -> &'m Maze {
        self.maze
    }

    fn is_table(&self) -> bool {
        false
    }

    fn moves_left(&mut self, state: State) -> Result<Distance, BudgetExceeded> {
        if !self.known.contains_key(&state) {
            self.budget.check(0)?;
            match search(self.maze, state, Engine::Auto, &self.budget).outcome {
                Outcome::Solved(route) => self.remember(state, &route),
                Outcome::Unsolvable(_) => drop(self.known.insert(state, (Distance::Stuck, None))),
                Outcome::Undecided { .. } => return Err(BudgetExceeded),
            }
        }
        Ok(self.known[&state].0)
    }

    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.leg_search.legs(from)
    }

    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, BudgetExceeded> {
        self.leg_search.moves_to(from, stop, &self.budget)
    }

    fn check_budget(&self, other_bytes: usize) -> Result<(), BudgetExceeded> {
        self.budget.check(other_bytes)
    }

    /// Ignores `rank`: choosing among several steps would take a search for each.
    fn optimal_step(
        &mut self,
        from: State,
        _rank: &dyn Fn(&Step) -> usize,
    ) -> Result<Option<Step>, BudgetExceeded> {
        self.moves_left(from)?;
        Ok(self.known[&from].1)
    }
}

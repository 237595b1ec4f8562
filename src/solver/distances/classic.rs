//! The fewest moves that win a classic maze from every cell, worked out for one key set at a time.
//!
//! Whoever holds a key set next picks up a new key or steps on a winning exit. So if the distance is known at each of
//! those targets, one breadth-first spread from them gives the exact distance everywhere else. With few keys, the
//! distance at a key comes from the same spread for the key set that includes the key, and so on. With many keys, it
//! comes from the A* of [`GraphSearch`].

use rustc_hash::FxHashMap;

use super::{Distance, Distances};
use crate::{
    maze::{KeySet, Maze, State, Tile},
    solver::{
        Budget, BudgetExceeded, Leg, Legs, MovesTo,
        classic::{ClassicLegSearch, DistanceField, FlatMaze, FloodFill, suits_bfs},
        contracted::GraphSearch,
    },
};

pub struct ClassicDistances<'m> {
    leg_search: ClassicLegSearch<'m>,
    budget: Budget,
    /// A classic maze can be won from everywhere or from nowhere.
    is_solvable: bool,
    /// Whether the distances at keys come from `graph_search`, which is made when first needed.
    uses_graph_search: bool,
    graph_search: Option<GraphSearch>,
    fields: FxHashMap<KeySet, DistanceField>,
    /// The answers that `graph_search` has given.
    searched: FxHashMap<State, usize>,
}

impl<'m> ClassicDistances<'m> {
    pub fn new(flat: FlatMaze<'m>, budget: &Budget) -> Self {
        // Even a key that changes nothing doubles the key sets, and so the fields. Two such keys are put up with.
        let has_few_keys =
            suits_bfs(flat.maze, KeySet::NONE) && flat.maze.keys().len() <= flat.maze.useful_keys().len() + 2;
        Self::with(flat, !has_few_keys, budget)
    }

    pub fn with(flat: FlatMaze<'m>, uses_graph_search: bool, budget: &Budget) -> Self {
        Self {
            is_solvable: FloodFill::over(&flat).wins,
            leg_search: ClassicLegSearch::new(flat),
            budget: budget.clone(),
            uses_graph_search,
            graph_search: None,
            fields: FxHashMap::default(),
            searched: FxHashMap::default(),
        }
    }

    fn remaining(&mut self, state: State) -> Result<usize, BudgetExceeded> {
        let maze = self.maze();
        if maze.is_won(state) {
            return Ok(0);
        }
        let keys = state.held.keys;
        if !self.fields.contains_key(&keys) {
            if self.uses_graph_search && matches!(maze.terrain().tile(state.cell), Tile::Key(_)) {
                return self.search_from_key(state);
            }
            self.check_budget(0)?;
            let mut seeds = Vec::new();
            for target in self.leg_search.targets(keys) {
                let needs_search = self.uses_graph_search && !maze.is_won(target);
                let moves = if needs_search { self.search_from_key(target) } else { self.remaining(target) };
                seeds.push((target.cell, moves?));
            }
            self.fields.insert(keys, DistanceField::spread(&self.leg_search.flat, keys, seeds));
        }
        Ok(self.fields[&keys].at(state.cell).expect("a solvable classic maze can be won from everywhere"))
    }

    fn search_from_key(&mut self, on_key: State) -> Result<usize, BudgetExceeded> {
        if let Some(&moves) = self.searched.get(&on_key) {
            return Ok(moves);
        }
        let maze = self.maze();
        let graph_search = match &mut self.graph_search {
            Some(graph_search) => graph_search,
            none => {
                none.insert(GraphSearch::new(maze, maze.start(), &self.budget)?.expect("the maze can be won"))
            }
        };
        let moves = graph_search.remaining(on_key.cell, on_key.held.keys, &self.budget)?;
        self.searched.insert(on_key, moves);
        Ok(moves)
    }
}

impl<'m> Distances<'m> for ClassicDistances<'m> {
    fn maze(&self) -> &'m Maze {
        self.leg_search.maze()
    }

    fn moves_left(&mut self, state: State) -> Result<Distance, BudgetExceeded> {
        if self.is_solvable { self.remaining(state).map(Distance::Moves) } else { Ok(Distance::Stuck) }
    }

    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.leg_search.legs(from)
    }

    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, BudgetExceeded> {
        self.leg_search.moves_to(from, stop, &self.budget)
    }

    fn check_budget(&self, other_bytes: usize) -> Result<(), BudgetExceeded> {
        self.budget.check(other_bytes + (self.fields.len() + 1) * self.leg_search.flat.codes.len() * 4)
    }
}

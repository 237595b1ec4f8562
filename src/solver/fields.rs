//! The fewest moves that win from *every* cell, for one key set at a time.
//!
//! Whoever holds a key set next picks up a new key or steps on a winning exit. So if the distance is
//! known at each of those, one breadth-first spread from them gives it everywhere else. With few keys
//! the distance at a key comes from the field of the larger set, and so on up; with many, from the
//! contracted search. Either way one memo and one budget serve every question about the maze.

use rustc_hash::FxHashMap;

use super::{
    Budget, BudgetExceeded, ClassicMaze, Distance, Distances, FloodFill, Leg, Legs, MovesTo,
    contracted::GraphSearch,
    flat::{FlatIndex, FlatMaze, StepResult},
    legs::ClassicLegSearch,
};
use crate::maze::{Cell, KeySet, Maze, State, Tile};

const FAR: u32 = u32::MAX;

/// Moves to go, for each cell that someone with one key set can stand on or step to.
struct DistanceField {
    stride: usize,
    moves: Vec<u32>,
}

impl DistanceField {
    /// `cell` is in the grid or next to it.
    fn at(&self, cell: Cell) -> Option<usize> {
        let moves = self.moves[(cell.row + 1) as usize * self.stride + (cell.col + 1) as usize];
        (moves != FAR).then_some(moves as usize)
    }

    /// Spreads from `seeds` over the cells that are free to `held`. Each seed joins the queue when the
    /// spread has come as far as the seed's own value.
    fn spread(flat: &FlatMaze, held: KeySet, mut seeds: Vec<(Cell, usize)>) -> Self {
        let (entries, mut moves) = (flat.entries(held), vec![FAR; flat.codes.len()]);
        seeds.sort_unstable_by_key(|&(_, value)| std::cmp::Reverse(value));
        let (mut layer, mut next, mut value): (Vec<FlatIndex>, Vec<FlatIndex>, usize) =
            (Vec::new(), Vec::new(), 0);
        loop {
            if layer.is_empty() {
                let Some(&(_, lowest)) = seeds.last() else { break };
                value = lowest;
            }
            while let Some((cell, _)) = seeds.pop_if(|seed| seed.1 == value) {
                moves[flat.place(cell)] = value as u32;
                layer.push(flat.place(cell));
            }
            value += 1;
            for place in layer.drain(..) {
                for neighbour in flat.around(place) {
                    if entries[flat.codes[neighbour] as usize] == StepResult::Free && moves[neighbour] == FAR
                    {
                        moves[neighbour] = value as u32;
                        next.push(neighbour);
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
        Self { stride: flat.stride, moves }
    }
}

pub(super) fn moves_to(flat: &FlatMaze, from: State, stop: State) -> MovesTo {
    let field = DistanceField::spread(flat, from.held.keys, vec![(stop.cell, 0)]);
    Box::new(move |state| field.at(state.cell))
}

/// The distances of a classic maze.
pub struct ClassicDistances<'m> {
    walker: ClassicLegSearch<'m>,
    budget: Budget,
    /// A classic maze can be won from everywhere or from nowhere.
    is_solvable: bool,
    contracts: bool,
    planner: Option<GraphSearch>,
    fields: FxHashMap<KeySet, DistanceField>,
    /// What the planner has said.
    planned: FxHashMap<State, usize>,
}

impl<'m> ClassicDistances<'m> {
    pub fn new(maze: ClassicMaze<'m>, budget: &Budget) -> Self {
        let walker = ClassicLegSearch::new(maze);
        // Fields tell every key set apart, also by keys that open nothing.
        let few =
            walker.flat.suits_bfs(KeySet::NONE) && maze.keys().len() <= walker.flat.useful_keys().len() + 2;
        Self::with(walker, !few, budget)
    }

    pub(super) fn with(walker: ClassicLegSearch<'m>, contracts: bool, budget: &Budget) -> Self {
        Self {
            is_solvable: FloodFill::over(&walker.flat).wins,
            walker,
            budget: budget.clone(),
            contracts,
            planner: None,
            fields: FxHashMap::default(),
            planned: FxHashMap::default(),
        }
    }

    fn remaining(&mut self, state: State) -> Result<usize, BudgetExceeded> {
        let maze = self.walker.maze();
        if maze.is_won(state) {
            return Ok(0);
        }
        if !self.fields.contains_key(&state.held.keys) {
            if self.contracts && matches!(maze.terrain().tile(state.cell), Tile::Key(_)) {
                return self.plan(state);
            }
            self.check_budget(0)?;
            let targets = self.walker.targets(state.held.keys).into_iter();
            let seeds = targets.map(|to| Ok((to.cell, self.beyond(to)?))).collect::<Result<_, _>>()?;
            self.fields
                .insert(state.held.keys, DistanceField::spread(&self.walker.flat, state.held.keys, seeds));
        }
        Ok(self.fields[&state.held.keys]
            .at(state.cell)
            .expect("a solvable classic maze can be won from everywhere"))
    }

    /// From the end of a leg. With many keys this needs no field.
    fn beyond(&mut self, end: State) -> Result<usize, BudgetExceeded> {
        if self.contracts && !self.walker.maze().is_won(end) { self.plan(end) } else { self.remaining(end) }
    }

    fn plan(&mut self, on_key: State) -> Result<usize, BudgetExceeded> {
        if let Some(&moves) = self.planned.get(&on_key) {
            return Ok(moves);
        }
        let flat = &self.walker.flat;
        let planner = match &mut self.planner {
            Some(planner) => planner,
            none => none.insert(GraphSearch::new(flat, flat.maze.start(), &self.budget)?),
        };
        let moves = planner.remaining(flat.place(on_key.cell), on_key.held.keys, &self.budget)?;
        self.planned.insert(on_key, moves);
        Ok(moves)
    }
}

impl<'m> Distances<'m> for ClassicDistances<'m> {
    fn maze(&self) -> &'m Maze {
        self.walker.maze()
    }

    fn moves_left(&mut self, state: State) -> Result<Distance, BudgetExceeded> {
        if self.is_solvable { self.remaining(state).map(Distance::Moves) } else { Ok(Distance::Stuck) }
    }

    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.walker.legs(from)
    }

    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, BudgetExceeded> {
        self.walker.moves_to(from, stop, &self.budget)
    }

    fn check_budget(&self, other_bytes: usize) -> Result<(), BudgetExceeded> {
        self.budget.check(other_bytes + (self.fields.len() + 1) * self.walker.flat.codes.len() * 4)
    }
}

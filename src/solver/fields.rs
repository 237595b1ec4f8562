//! The fewest moves that win from *every* cell, for one key set at a time.
//!
//! Whoever holds a key set next picks up a new key or steps on a winning exit. So if the distance is
//! known at each of those, one breadth-first spread from them gives it everywhere else. With few keys
//! the distance at a key comes from the field of the larger set, and so on up; with many, from the
//! contracted search. Either way one memo and one budget serve every question about the maze.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    Budget, Spent, Walker,
    contracted::Planner,
    flat::{Entry, Flat, Place},
};
use crate::maze::{Cell, Direction, KeySet, Maze, Route, State};

const FAR: u32 = u32::MAX;

/// Moves to go, for each cell that someone with one key set can stand on or step to.
pub struct Field {
    stride: usize,
    moves: Vec<u32>,
}

impl Field {
    /// `cell` is in the grid or next to it.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        let moves = self.moves[(cell.row + 1) as usize * self.stride + (cell.col + 1) as usize];
        (moves != FAR).then_some(moves as usize)
    }

    /// The moves from `cell` that bring the win one nearer.
    pub fn best_moves(&self, cell: Cell) -> impl Iterator<Item = Direction> + '_ {
        let nearer = self.at(cell).and_then(|moves| moves.checked_sub(1));
        Direction::ALL.into_iter().filter(move |&step| nearer.is_some() && self.at(cell.step(step)) == nearer)
    }

    /// Spreads from `seeds` over the cells that are free to `held`. Each seed joins the queue when the
    /// spread has come as far as the seed's own value.
    fn spread(flat: &Flat, held: KeySet, mut seeds: Vec<(Cell, usize)>) -> Self {
        let (entries, mut moves) = (flat.entries(held), vec![FAR; flat.codes.len()]);
        seeds.sort_unstable_by_key(|&(_, value)| std::cmp::Reverse(value));
        let (mut layer, mut next, mut value): (Vec<Place>, Vec<Place>, usize) = (Vec::new(), Vec::new(), 0);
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
                    if entries[flat.codes[neighbour] as usize] == Entry::Free && moves[neighbour] == FAR {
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

/// Answers "how far from the win?" for any reachable state of a solvable maze.
pub struct Distances<'m> {
    pub walker: Walker<'m>,
    budget: Budget,
    planner: Option<Planner>,
    fields: FxHashMap<KeySet, Rc<Field>>,
}

impl<'m> Distances<'m> {
    pub fn new(maze: &'m Maze, budget: &Budget) -> Result<Self, Spent> {
        let walker = Walker::new(maze);
        // Fields tell every key set apart, also by keys that open nothing.
        let few =
            walker.flat.suits_bfs(KeySet::NONE) && maze.keys().len() <= walker.flat.useful_keys().len() + 2;
        Self::with(walker, !few, budget)
    }

    pub(super) fn with(walker: Walker<'m>, contract: bool, budget: &Budget) -> Result<Self, Spent> {
        let planner =
            contract.then(|| Planner::new(&walker.flat, walker.maze().start(), budget)).transpose()?;
        Ok(Self { walker, budget: budget.clone(), planner, fields: FxHashMap::default() })
    }

    pub fn maze(&self) -> &'m Maze {
        self.walker.maze()
    }

    pub fn check_budget(&self, other_bytes: usize) -> Result<(), Spent> {
        self.budget.check(other_bytes + (self.fields.len() + 1) * self.walker.flat.codes.len() * 4)
    }

    /// The fewest moves that win from `state`.
    pub fn remaining(&mut self, state: State) -> Result<usize, Spent> {
        if self.maze().is_won(state) {
            return Ok(0);
        }
        self.field(state.keys)?.at(state.cell).ok_or(Spent)
    }

    /// The fewest moves that win from the end of a leg. With many keys this needs no field.
    pub fn beyond(&mut self, end: State) -> Result<usize, Spent> {
        match &mut self.planner {
            Some(planner) if !self.walker.flat.maze.is_won(end) => {
                planner.remaining(self.walker.flat.place(end.cell), end.keys, &self.budget)
            }
            _ => self.remaining(end),
        }
    }

    pub fn field(&mut self, held: KeySet) -> Result<Rc<Field>, Spent> {
        if let Some(field) = self.fields.get(&held) {
            return Ok(field.clone());
        }
        self.check_budget(0)?;
        let targets = self.walker.targets(held).into_iter();
        let seeds = targets.map(|to| Ok((to.cell, self.beyond(to)?))).collect::<Result<_, _>>()?;
        let field = Rc::new(self.field_to(held, seeds));
        self.fields.insert(held, field.clone());
        Ok(field)
    }

    /// A field towards chosen keys or exits only, each with the moves that remain from it.
    pub fn field_to(&self, held: KeySet, seeds: Vec<(Cell, usize)>) -> Field {
        Field::spread(&self.walker.flat, held, seeds)
    }

    /// A shortest route from `state`. Where several moves are optimal it takes the one to the cell
    /// that `liking` rates highest, and else goes straight on.
    pub fn route(&mut self, mut state: State, liking: impl Fn(State) -> bool) -> Result<Route, Spent> {
        let (maze, mut route) = (self.maze(), Route::default());
        while !maze.is_won(state) {
            let field = self.field(state.keys)?;
            let steps =
                field.best_moves(state.cell).filter_map(|step| Some((step, maze.step(state, step).ok()?)));
            let (step, next) = steps
                .max_by_key(|&(step, next)| (liking(next), route.0.last() == Some(&step)))
                .ok_or(Spent)?;
            route.0.push(step);
            state = next;
        }
        Ok(route)
    }
}

//! Finds legs in a maze with any tiles. A leg is a shortest walk to the next stop (a key, coin, toll or win).
//!
//! Within a leg only the gates can change, so a breadth-first search has two states for each cell, called slots.

use super::{
    distance_table::{DistanceTable, StateRole},
    indexed_maze::{CellIndex, IndexedMaze},
};
use crate::{
    maze::{Direction, Inventory, Maze, Route, State},
    solver::{Budget, BudgetExceeded, Leg, Legs, MovesTo},
};

pub struct LegSearch<'m> {
    pub indexed: IndexedMaze<'m>,
    /// For each slot that the last search reached, the slot before it and the move from there.
    came_by: Vec<Option<(u32, Direction)>>,
    start: usize,
}

fn slot(pos: CellIndex, held: Inventory) -> usize {
    2 * pos + usize::from(held.flipped)
}

impl<'m> LegSearch<'m> {
    pub fn new(maze: &'m Maze) -> Self {
        let indexed = IndexedMaze::whole(maze);
        Self { came_by: vec![None; 2 * indexed.size()], indexed, start: 0 }
    }

    fn search(&mut self, from: State, only_nearest: bool) -> Vec<Leg> {
        let indexed = &self.indexed;
        self.came_by.fill(None);
        self.start = slot(indexed.pos(from.cell), from.held);
        let mut legs: Vec<Leg> = Vec::new();
        let mut queue = vec![(indexed.pos(from.cell), from.held, 1)];
        let mut head = 0;
        while let Some(&(pos, held, moves)) = queue.get(head) {
            head += 1;
            if only_nearest && legs.first().is_some_and(|nearest| moves > nearest.moves) {
                break;
            }
            for direction in Direction::ALL {
                let (to, after) = indexed.step(pos, held, direction);
                let next = slot(to, after);
                if next == self.start || self.came_by[next].is_some() {
                    continue;
                }
                self.came_by[next] = Some((slot(pos, held) as u32, direction));
                if held.is_same_leg(after) && !indexed.wins(to, after) {
                    queue.push((to, after, moves + 1));
                } else {
                    legs.push(Leg { to: State { cell: indexed.cell(to), held: after }, moves });
                }
            }
        }
        legs
    }
}

impl Legs for LegSearch<'_> {
    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.search(from, false)
    }

    fn nearest(&mut self, from: State) -> Vec<Leg> {
        self.search(from, true)
    }

    fn moves_to(&self, from: State, stop: State, budget: &Budget) -> Result<MovesTo, BudgetExceeded> {
        let indexed = &self.indexed;
        let role = |pos, held| match (pos, held) == (indexed.pos(stop.cell), stop.held) {
            true => StateRole::End,
            false if from.held.is_same_leg(held) && !indexed.wins(pos, held) => StateRole::Passage,
            false => StateRole::Outside,
        };
        let table = DistanceTable::new(indexed, from, role, budget)?;
        Ok(Box::new(move |state| table.moves_left(state)))
    }

    fn route_to(&self, stop: State) -> Route {
        let (mut at, mut moves) = (slot(self.indexed.pos(stop.cell), stop.held), Vec::new());
        while let Some((before, direction)) = self.came_by[at] {
            moves.push(direction);
            at = before as usize;
        }
        moves.into_iter().rev().collect()
    }
}

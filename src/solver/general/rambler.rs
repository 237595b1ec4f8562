//! Walks from one stop to the next, with any tiles. On the way only the gates can change, so a leg has
//! two states a cell.

use super::{
    board::{CellIndex, IndexedMaze},
    chart::{DistanceTable, StateRole},
};
use crate::{
    maze::{Direction, Inventory, Maze, Route, State},
    solver::{Budget, BudgetExceeded, Leg, Legs, MovesTo},
};

pub struct LegSearch<'m> {
    pub(super) board: IndexedMaze<'m>,
    /// For each slot that the last search reached, the slot before it and the move from there.
    came_by: Vec<Option<(u32, Direction)>>,
    start: usize,
}

fn slot(place: CellIndex, held: Inventory) -> usize {
    2 * place + usize::from(held.flipped)
}

impl<'m> LegSearch<'m> {
    pub fn new(maze: &'m Maze) -> Self {
        let board = IndexedMaze::whole(maze);
        Self { came_by: vec![None; 2 * board.size()], board, start: 0 }
    }

    fn legs_within(&mut self, from: State, only_nearest: bool) -> Vec<Leg> {
        let board = &self.board;
        self.came_by.fill(None);
        self.start = slot(board.place(from.cell), from.held);
        let mut legs: Vec<Leg> = Vec::new();
        let mut queue = vec![(board.place(from.cell), from.held, 1)];
        let mut head = 0;
        while let Some(&(place, held, moves)) = queue.get(head) {
            head += 1;
            if only_nearest && legs.first().is_some_and(|nearest| moves > nearest.moves) {
                break;
            }
            for direction in Direction::ALL {
                let (to, after) = board.step(place, held, direction);
                let next = slot(to, after);
                if next == self.start || self.came_by[next].is_some() {
                    continue;
                }
                self.came_by[next] = Some((slot(place, held) as u32, direction));
                if held.is_same_leg(after) && !board.wins(to, after) {
                    queue.push((to, after, moves + 1));
                } else {
                    legs.push(Leg { to: State { cell: board.cell(to), held: after }, moves });
                }
            }
        }
        legs
    }
}

impl Legs for LegSearch<'_> {
    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.legs_within(from, false)
    }

    fn nearest(&mut self, from: State) -> Vec<Leg> {
        self.legs_within(from, true)
    }

    fn moves_to(&self, from: State, stop: State, budget: &Budget) -> Result<MovesTo, BudgetExceeded> {
        let board = &self.board;
        let role = |place, held| match (place, held) == (board.place(stop.cell), stop.held) {
            true => StateRole::End,
            false if from.held.is_same_leg(held) && !board.wins(place, held) => StateRole::Passage,
            false => StateRole::Outside,
        };
        let chart = DistanceTable::new(board, from, role, budget)?;
        Ok(Box::new(move |state| chart.left(state)))
    }

    fn route_to(&self, stop: State) -> Route {
        let (mut at, mut moves) = (slot(self.board.place(stop.cell), stop.held), Vec::new());
        while let Some((before, direction)) = self.came_by[at] {
            moves.push(direction);
            at = before as usize;
        }
        moves.into_iter().rev().collect()
    }
}

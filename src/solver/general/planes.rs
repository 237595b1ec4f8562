//! A value for every state, without hashing states.
//!
//! Each `Inventory` that a search reaches gets a plane, with a value for every place. A state is an index into
//! the planes laid end to end, so only a move that changes what is held looks anything up.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::board::{CellIndex, IndexedMaze};
use crate::{
    maze::{Direction, Inventory, Route},
    solver::{Budget, BudgetExceeded},
};

pub struct VisitedStates<T> {
    /// What a new plane starts as.
    blank: Vec<T>,
    pub values: Vec<T>,
    layers: Vec<Inventory>,
    beginnings: FxHashMap<Inventory, u32>,
}

/// So that 32 bits can number four moves for each state.
const MOST_STATES: usize = 1 << 30;

impl<T: Copy> VisitedStates<T> {
    pub fn new(blank: Vec<T>) -> Self {
        Self { blank, values: Vec::new(), layers: Vec::new(), beginnings: FxHashMap::default() }
    }

    /// The index of a state, with a new plane if it needs one.
    #[inline]
    pub fn index(
        &mut self,
        place: CellIndex,
        held: Inventory,
        budget: &Budget,
    ) -> Result<usize, BudgetExceeded> {
        let beginning = self.values.len();
        match self.beginnings.entry(held) {
            Entry::Occupied(known) => return Ok(*known.get() as usize + place),
            Entry::Vacant(new) => new.insert(beginning as u32),
        };
        let end = beginning + self.blank.len();
        if end > MOST_STATES {
            return Err(BudgetExceeded);
        }
        if end > self.values.capacity() {
            budget.check(self.bytes() + size_of_val(self.blank.as_slice()))?;
        }
        self.values.extend_from_slice(&self.blank);
        self.layers.push(held);
        Ok(beginning + place)
    }

    pub fn get(&self, place: CellIndex, held: Inventory) -> Option<T> {
        Some(self.values[*self.beginnings.get(&held)? as usize + place])
    }

    #[inline]
    pub fn place(&self, index: usize) -> CellIndex {
        (index as u32 % self.blank.len() as u32) as CellIndex
    }

    #[inline]
    pub fn state(&self, index: usize) -> (CellIndex, Inventory) {
        (self.place(index), self.layers[(index as u32 / self.blank.len() as u32) as usize])
    }

    /// Each `Inventory` that was reached, with its plane.
    pub fn iter(&self) -> impl Iterator<Item = (Inventory, &[T])> {
        self.layers.iter().copied().zip(self.values.chunks(self.blank.len()))
    }

    pub fn bytes(&self) -> usize {
        (self.values.len() + self.blank.len()) * size_of::<T>() + self.layers.len() * 64
    }

    /// The moves from the first of `nodes` to the one numbered `last`.
    pub fn route(&self, board: &IndexedMaze, nodes: &[SearchNode], last: usize) -> Route {
        let (mut node, mut moves) = (last, Vec::new());
        while node > 0 {
            let parent = nodes[node].parent as usize;
            let (place, held) = self.state(nodes[parent].index as usize);
            let after = self.state(nodes[node].index as usize);
            moves.extend(Direction::ALL.into_iter().find(|&way| board.step(place, held, way) == after));
            node = parent;
        }
        moves.into_iter().rev().collect()
    }
}

/// A state that a search has found, and the number of the node that found it.
#[derive(Clone, Copy, Default)]
pub struct SearchNode {
    pub index: u32,
    pub parent: u32,
}

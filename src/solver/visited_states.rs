//! A value for every state that a search reaches, without hashing states.
//!
//! Each `Inventory` that the search reaches gets a plane: an array with a value for every position. A state is
//! an index into the planes laid end to end, so only a move that changes the inventory looks anything up.

use rustc_hash::FxHashMap;

use super::{Budget, BudgetExceeded};
use crate::maze::Inventory;

pub struct VisitedStates<T> {
    /// What a new plane starts as.
    blank: Vec<T>,
    pub values: Vec<T>,
    /// The inventory of each plane.
    inventories: Vec<Inventory>,
    offsets: FxHashMap<Inventory, u32>,
    may_fill_memory: bool,
}

/// Few enough that a state's index fits 32 bits, and their bytes fit a browser's memory.
const MOST_STATES: usize = 1 << 30;

impl<T: Copy> VisitedStates<T> {
    pub fn new(blank: Vec<T>) -> Self {
        Self {
            blank,
            values: Vec::new(),
            inventories: Vec::new(),
            offsets: FxHashMap::default(),
            may_fill_memory: false,
        }
    }

    /// For a search whose memory is mostly the planes. While they are still small, they reserve all the room that they
    /// may get. So they never have to double, and can fill the memory limit.
    pub fn filling_memory(blank: Vec<T>) -> Self {
        Self { may_fill_memory: true, ..Self::new(blank) }
    }

    /// The index of a state. Adds the state's plane if it is new.
    #[inline(always)]
    pub fn index(&mut self, pos: usize, held: Inventory, budget: &Budget) -> Result<usize, BudgetExceeded> {
        match self.offsets.get(&held) {
            Some(&offset) => Ok(offset as usize + pos),
            None => Ok(self.add_plane(held, budget)? + pos),
        }
    }

    /// Returns the offset of the new plane.
    #[inline(never)]
    fn add_plane(&mut self, held: Inventory, budget: &Budget) -> Result<usize, BudgetExceeded> {
        let offset = self.values.len();
        let end = offset + self.blank.len();
        if end > MOST_STATES {
            return Err(BudgetExceeded);
        }
        if end > self.values.capacity() {
            budget.check(self.bytes() + size_of_val(self.blank.as_slice()))?;
            let room = (budget.max_memory() / 8 * 7 / size_of::<T>()).min(MOST_STATES);
            if self.may_fill_memory && end > room / 16 {
                // If the system refuses, the planes go on doubling, and the check above stops them in time.
                self.values.try_reserve_exact(room.saturating_sub(offset)).ok();
            }
        }
        self.values.extend_from_slice(&self.blank);
        self.inventories.push(held);
        self.offsets.insert(held, offset as u32);
        Ok(offset)
    }

    pub fn get(&self, pos: usize, held: Inventory) -> Option<T> {
        Some(self.values[*self.offsets.get(&held)? as usize + pos])
    }

    #[inline]
    pub fn pos(&self, index: usize) -> usize {
        (index as u32 % self.blank.len() as u32) as usize
    }

    #[inline]
    pub fn state(&self, index: usize) -> (usize, Inventory) {
        (self.pos(index), self.inventories[(index as u32 / self.blank.len() as u32) as usize])
    }

    /// Each `Inventory` that was reached, with its plane.
    pub fn iter(&self) -> impl Iterator<Item = (Inventory, &[T])> {
        self.inventories.iter().copied().zip(self.values.chunks(self.blank.len()))
    }

    pub fn bytes(&self) -> usize {
        (self.values.len() + self.blank.len()) * size_of::<T>() + self.inventories.len() * 64
    }

    /// Checks the budget of a search that holds planes from [`Self::filling_memory`], and `other_bytes` more.
    pub fn check_with(&self, other_bytes: usize, budget: &Budget) -> Result<(), BudgetExceeded> {
        // A plane's entries in `inventories` and `offsets` take about 32 bytes.
        budget.without_memory(size_of_val(&self.values[..])).check(self.inventories.len() * 32 + other_bytes)
    }
}

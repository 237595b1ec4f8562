//! The fewest moves to an end, such as a win, from every state that can be reached.
//!
//! A forward search finds the states and the moves between them. A backward search spreads from the ends
//! along those moves in reverse, breadth-first, so it reaches each state at its exact distance. A state that
//! the backward search never reaches is stuck.
//!
//! Most moves are routine: they start off the ice, reach their usual destination, and change nothing. A routine
//! move can be made with any inventory with which both its cells are reached, so it needn't be stored for each
//! state. The forward search stores only the other moves, each as a [`ReverseEdge`].

use super::indexed_maze::{CellIndex, CellNumbering, IndexedMaze, NOWHERE};
use crate::{
    maze::{Direction, Inventory, State, Tile},
    solver::{Budget, BudgetExceeded, visited_states::VisitedStates},
};

const UNREACHED: u32 = u32::MAX;
const STUCK: u32 = u32::MAX - 1;

/// How many states are expanded between two checks of the budget.
const BATCH: usize = 4096;

/// How a table treats a state: as a passage to go on from, as an end at distance 0, or as left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StateRole {
    Passage,
    End,
    Outside,
}

pub struct DistanceTable {
    numbering: CellNumbering,
    distances: VisitedStates<u32>,
}

impl DistanceTable {
    /// The table whose ends are the wins.
    pub fn of_wins(indexed: &IndexedMaze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let role = |pos, held| if indexed.wins(pos, held) { StateRole::End } else { StateRole::Passage };
        Self::new(indexed, from, role, budget)
    }

    /// `role` must give `Passage` after any move from a passage onto a plain tile (floor, arrow or ice).
    pub fn new(
        indexed: &IndexedMaze,
        from: State,
        role: impl Fn(CellIndex, Inventory) -> StateRole,
        budget: &Budget,
    ) -> Result<Self, BudgetExceeded> {
        let mut builder = TableBuilder {
            indexed,
            budget,
            neighbours: Neighbours::of(indexed),
            distances: VisitedStates::new(vec![UNREACHED; indexed.size()]),
            first_edges: Vec::new(),
            edges: vec![ReverseEdge::default()],
            ends: Vec::new(),
            passages: 0,
        };
        builder.search_forward(from, role)?;
        builder.search_backward()?;
        Ok(Self { numbering: indexed.numbering, distances: builder.distances })
    }

    /// `None` if no end can be reached from `state`.
    pub fn moves_left(&self, state: State) -> Option<usize> {
        let moves = self.distances.get(self.numbering.pos(state.cell), state.held)?;
        (moves < STUCK).then_some(moves as usize)
    }

    /// Every state that was reached.
    pub fn states(&self) -> impl Iterator<Item = (CellIndex, Inventory)> {
        self.distances.iter().flat_map(|(held, plane)| {
            (0..plane.len()).filter(|&pos| plane[pos] != UNREACHED).map(move |pos| (pos, held))
        })
    }

    /// Every inventory that was reached.
    pub fn inventories(&self) -> impl Iterator<Item = Inventory> {
        self.distances.iter().map(|(held, _)| held)
    }

    pub fn bytes(&self) -> usize {
        self.distances.bytes()
    }
}

/// The moves from and to one position, by direction. The position itself stands in for a missing move.
#[derive(Clone, Copy)]
struct Neighbours {
    /// The routine moves onto plain tiles.
    onward: [u32; 4],
    /// A bit for each direction whose move needs the full rules.
    needs_rules: u8,
    /// Where each routine move to here starts.
    origins: [u32; 4],
}

impl Neighbours {
    fn of(indexed: &IndexedMaze) -> Vec<Self> {
        let isolated = |pos: u32| Self { onward: [pos; 4], needs_rules: 0, origins: [pos; 4] };
        let mut neighbours: Vec<Self> = (0..indexed.size() as u32).map(isolated).collect();
        for pos in 0..indexed.size() {
            let is_ice = indexed.tile(pos) == Tile::Ice;
            for (side, direction) in Direction::ALL.into_iter().enumerate() {
                let to = indexed.destination(pos, direction);
                if to == NOWHERE {
                    continue;
                }
                if indexed.is_plain(to) && !is_ice {
                    neighbours[pos].onward[side] = to as u32;
                } else {
                    neighbours[pos].needs_rules |= 1 << side;
                }
                if indexed.tile(to) != Tile::Switch && !is_ice {
                    neighbours[to].origins[side] = pos as u32;
                }
            }
        }
        neighbours
    }
}

/// A move that is not routine. The edges into one state form a linked list, which ends at edge 0.
#[derive(Clone, Copy, Default)]
struct ReverseEdge {
    from: u32,
    next_edge: u32,
}

struct TableBuilder<'a> {
    indexed: &'a IndexedMaze<'a>,
    budget: &'a Budget,
    neighbours: Vec<Neighbours>,
    distances: VisitedStates<u32>,
    /// For each state, the head of its list of edges.
    first_edges: Vec<u32>,
    edges: Vec<ReverseEdge>,
    ends: Vec<u32>,
    /// How many states the forward search has expanded.
    passages: usize,
}

impl TableBuilder<'_> {
    fn check_budget(&self) -> Result<(), BudgetExceeded> {
        let tables = self.indexed.bytes() + size_of_val(self.neighbours.as_slice());
        // The distances, the heads of the lists and the queue each take about the same memory.
        self.budget.check(tables + 3 * self.distances.bytes() + size_of_val(self.edges.as_slice()))
    }

    /// Leaves every passage marked as stuck, and every end as 0.
    fn search_forward(
        &mut self,
        from: State,
        role: impl Fn(CellIndex, Inventory) -> StateRole,
    ) -> Result<(), BudgetExceeded> {
        let indexed = self.indexed;
        let mut stack = Vec::new();
        let start = self.distances.index(indexed.pos(from.cell), from.held, self.budget)?;
        self.reach(start, role(indexed.pos(from.cell), from.held), &mut stack);
        while let Some(index) = stack.pop() {
            if self.passages.is_multiple_of(BATCH) {
                self.check_budget()?;
            }
            self.passages += 1;
            let (pos, held) = self.distances.state(index as usize);
            let plane = index - pos as u32;
            let Neighbours { onward, mut needs_rules, .. } = self.neighbours[pos];
            replace_each(
                &mut self.distances.values,
                onward.map(|to| plane + to),
                UNREACHED,
                STUCK,
                &mut stack,
            );
            while needs_rules != 0 {
                let direction = Direction::ALL[needs_rules.trailing_zeros() as usize];
                needs_rules &= needs_rules - 1;
                let (to, after) = indexed.step(pos, held, direction);
                let role = role(to, after);
                if role == StateRole::Outside {
                    continue;
                }
                let next = if after == held {
                    plane as usize + to
                } else {
                    self.distances.index(to, after, self.budget)?
                };
                self.reach(next, role, &mut stack);
                let is_routine =
                    after == held && self.neighbours[to].origins[direction.index()] as CellIndex == pos;
                if !is_routine {
                    let next_edge = std::mem::replace(&mut self.first_edges[next], self.edges.len() as u32);
                    self.edges.push(ReverseEdge { from: index, next_edge });
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn reach(&mut self, index: usize, role: StateRole, stack: &mut Vec<u32>) {
        if self.distances.values[index] == UNREACHED {
            self.first_edges.resize(self.distances.values.len(), 0);
            let (distance, list) = if role == StateRole::End { (0, &mut self.ends) } else { (STUCK, stack) };
            self.distances.values[index] = distance;
            list.push(index as u32);
        }
    }

    fn search_backward(&mut self) -> Result<(), BudgetExceeded> {
        let mut queue = std::mem::take(&mut self.ends);
        queue.reserve(self.passages);
        let mut head = 0;
        while let Some(&index) = queue.get(head) {
            if head.is_multiple_of(BATCH) {
                self.check_budget()?;
            }
            head += 1;
            let pos = self.distances.pos(index as usize);
            let plane = index - pos as u32;
            let distances = &mut self.distances.values;
            let farther = distances[index as usize] + 1;
            replace_each(
                distances,
                self.neighbours[pos].origins.map(|from| plane + from),
                STUCK,
                farther,
                &mut queue,
            );
            let mut edge = self.first_edges[index as usize];
            while edge != 0 {
                let ReverseEdge { from, next_edge } = self.edges[edge as usize];
                replace_each(distances, [from], STUCK, farther, &mut queue);
                edge = next_edge;
            }
        }
        Ok(())
    }
}

/// Gives the value `new` to each of `states` that has the value `old`, and adds those states to `changed`.
#[inline(always)]
fn replace_each<const N: usize>(
    values: &mut [u32],
    states: [u32; N],
    old: u32,
    new: u32,
    changed: &mut Vec<u32>,
) {
    for state in states {
        if values[state as usize] == old {
            values[state as usize] = new;
            changed.push(state);
        }
    }
}

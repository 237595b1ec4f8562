//! The fewest moves to an end from every state that can be reached: one search forward, and one back.
//!
//! Most moves are routine: they start off the ice, go as far as the board says, and change nothing. Such a
//! move can be made in every layer in which both of its ends are reached, so the board alone says where it
//! comes from. The forward search notes each of the others at the state that it leads to. The backward one
//! spreads from the ends over both sorts, breadth-first. A state that it never comes to is stuck.

use super::{
    board::{CellIndex, CellNumbering, IndexedMaze, NOWHERE},
    planes::VisitedStates,
};
use crate::{
    maze::{Direction, Inventory, State, Tile},
    solver::{Budget, BudgetExceeded},
};

const UNREACHED: u32 = u32::MAX;
const STUCK: u32 = u32::MAX - 1;

/// States between two looks at the budget.
const BATCH: usize = 4096;

/// What a state is to a chart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StateRole {
    Passage,
    End,
    /// Moves that lead there don't count.
    Outside,
}

pub struct DistanceTable {
    layout: CellNumbering,
    left: VisitedStates<u32>,
}

impl DistanceTable {
    /// The moves that win.
    pub fn of_wins(board: &IndexedMaze, from: State, budget: &Budget) -> Result<Self, BudgetExceeded> {
        let role = |place, held| if board.wins(place, held) { StateRole::End } else { StateRole::Passage };
        Self::new(board, from, role, budget)
    }

    /// A move onto a plain tile must lead from a passage to a passage.
    pub fn new(
        board: &IndexedMaze,
        from: State,
        role: impl Fn(CellIndex, Inventory) -> StateRole,
        budget: &Budget,
    ) -> Result<Self, BudgetExceeded> {
        let mut survey = TableBuilder {
            board,
            budget,
            ways: Neighbours::of(board),
            left: VisitedStates::new(vec![UNREACHED; board.size()]),
            last_notes: Vec::new(),
            notes: vec![ReverseEdge::default()],
            ends: Vec::new(),
            passages: 0,
        };
        survey.go_forward(from, role)?;
        survey.go_back()?;
        Ok(Self { layout: board.layout, left: survey.left })
    }

    /// `None` if no end can be reached from there.
    pub fn left(&self, state: State) -> Option<usize> {
        let left = self.left.get(self.layout.place(state.cell), state.held)?;
        (left < STUCK).then_some(left as usize)
    }

    /// Every state that was reached.
    pub fn states(&self) -> impl Iterator<Item = (CellIndex, Inventory)> {
        self.left.iter().flat_map(|(held, plane)| {
            (0..plane.len()).filter(|&place| plane[place] != UNREACHED).map(move |place| (place, held))
        })
    }

    /// Everything that was held at some time.
    pub fn layers(&self) -> impl Iterator<Item = Inventory> {
        self.left.iter().map(|(held, _)| held)
    }

    pub fn bytes(&self) -> usize {
        self.left.bytes()
    }
}

/// The moves from and to one place. Where there is none, the place itself stands in.
#[derive(Clone, Copy)]
struct Neighbours {
    /// The routine moves onto plain tiles.
    onward: [u32; 4],
    /// A bit for each direction in which the rules have to be asked.
    to_ask: u8,
    /// Where each routine move to here starts.
    origins: [u32; 4],
}

impl Neighbours {
    fn of(board: &IndexedMaze) -> Vec<Self> {
        let nothing = |place: u32| Self { onward: [place; 4], to_ask: 0, origins: [place; 4] };
        let mut ways: Vec<Self> = (0..board.size() as u32).map(nothing).collect();
        for place in 0..board.size() {
            let is_ice = board.tile(place) == Tile::Ice;
            for (side, direction) in Direction::ALL.into_iter().enumerate() {
                let to = board.hop(place, direction);
                if to == NOWHERE {
                    continue;
                }
                if board.is_plain(to) && !is_ice {
                    ways[place].onward[side] = to as u32;
                } else {
                    ways[place].to_ask |= 1 << side;
                }
                if board.tile(to) != Tile::Switch && !is_ice {
                    ways[to].origins[side] = place as u32;
                }
            }
        }
        ways
    }
}

/// A move that is not routine. Those that lead to one state form a list, which ends at note 0.
#[derive(Clone, Copy, Default)]
struct ReverseEdge {
    from: u32,
    earlier: u32,
}

struct TableBuilder<'a> {
    board: &'a IndexedMaze<'a>,
    budget: &'a Budget,
    ways: Vec<Neighbours>,
    left: VisitedStates<u32>,
    /// For each state, where its list begins.
    last_notes: Vec<u32>,
    notes: Vec<ReverseEdge>,
    ends: Vec<u32>,
    passages: usize,
}

impl TableBuilder<'_> {
    fn check_budget(&self) -> Result<(), BudgetExceeded> {
        let tables = self.board.bytes() + size_of_val(self.ways.as_slice());
        // The planes, the beginnings of the lists, and a queue.
        self.budget.check(tables + 3 * self.left.bytes() + size_of_val(self.notes.as_slice()))
    }

    /// Leaves every passage marked as stuck, and every end as 0.
    fn go_forward(
        &mut self,
        from: State,
        role: impl Fn(CellIndex, Inventory) -> StateRole,
    ) -> Result<(), BudgetExceeded> {
        let board = self.board;
        let mut stack = Vec::new();
        let start = self.left.index(board.place(from.cell), from.held, self.budget)?;
        self.reach(start, role(board.place(from.cell), from.held), &mut stack);
        while let Some(index) = stack.pop() {
            if self.passages.is_multiple_of(BATCH) {
                self.check_budget()?;
            }
            self.passages += 1;
            let (place, held) = self.left.state(index as usize);
            let plane = index - place as u32;
            let Neighbours { onward, mut to_ask, .. } = self.ways[place];
            replace_each(&mut self.left.values, onward.map(|to| plane + to), UNREACHED, STUCK, &mut stack);
            while to_ask != 0 {
                let direction = Direction::ALL[to_ask.trailing_zeros() as usize];
                to_ask &= to_ask - 1;
                let (to, after) = board.step(place, held, direction);
                let role = role(to, after);
                if role == StateRole::Outside {
                    continue;
                }
                let next = if after == held {
                    plane as usize + to
                } else {
                    self.left.index(to, after, self.budget)?
                };
                self.reach(next, role, &mut stack);
                let is_routine =
                    after == held && self.ways[to].origins[direction.index()] as CellIndex == place;
                if !is_routine {
                    let earlier = std::mem::replace(&mut self.last_notes[next], self.notes.len() as u32);
                    self.notes.push(ReverseEdge { from: index, earlier });
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn reach(&mut self, index: usize, role: StateRole, stack: &mut Vec<u32>) {
        if self.left.values[index] == UNREACHED {
            self.last_notes.resize(self.left.values.len(), 0);
            let (left, list) = if role == StateRole::End { (0, &mut self.ends) } else { (STUCK, stack) };
            self.left.values[index] = left;
            list.push(index as u32);
        }
    }

    fn go_back(&mut self) -> Result<(), BudgetExceeded> {
        let mut queue = std::mem::take(&mut self.ends);
        queue.reserve(self.passages);
        let mut head = 0;
        while let Some(&index) = queue.get(head) {
            if head.is_multiple_of(BATCH) {
                self.check_budget()?;
            }
            head += 1;
            let place = self.left.place(index as usize);
            let plane = index - place as u32;
            let left = &mut self.left.values;
            let farther = left[index as usize] + 1;
            replace_each(left, self.ways[place].origins.map(|from| plane + from), STUCK, farther, &mut queue);
            let mut note = self.last_notes[index as usize];
            while note != 0 {
                let ReverseEdge { from, earlier } = self.notes[note as usize];
                replace_each(left, [from], STUCK, farther, &mut queue);
                note = earlier;
            }
        }
        Ok(())
    }
}

/// Gives `new` to those of `states` that have the value `old`, and adds them to `changed`.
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

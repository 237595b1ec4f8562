//! The fewest moves to an end from every state that can be reached: one search forward, and one back.
//!
//! The forward search notes each move at the state that it leads to. The backward one follows those notes
//! from the ends, breadth-first. A state that it never comes to is stuck.

use super::{
    board::{Board, Layout, NOWHERE, Place},
    planes::Planes,
};
use crate::{
    maze::{Direction, Held, State},
    solver::{Budget, Spent},
};

const NONE: u32 = u32::MAX;
const UNREACHED: u32 = u32::MAX;
const STUCK: u32 = u32::MAX - 1;

/// States between two looks at the budget.
const BATCH: usize = 4096;

/// The moves into a state form a list. A move is 4 times the state that it leaves, plus its direction.
#[derive(Clone, Copy)]
struct Links {
    /// The last move that was found to lead here.
    last_in: u32,
    /// For each move from here, the one before it in its list.
    earlier: [u32; 4],
}

/// What a state is to a chart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Passage,
    End,
    /// Moves that lead there don't count.
    Outside,
}

pub struct Chart {
    layout: Layout,
    left: Planes<u32>,
}

impl Chart {
    /// The moves that win.
    pub fn of_wins(board: &Board, from: State, budget: &Budget) -> Result<Self, Spent> {
        let role = |place, held| if board.wins(place, held) { Role::End } else { Role::Passage };
        Self::new(board, from, role, budget)
    }

    /// A move onto a plain tile that changes nothing never leads outside.
    pub fn new(
        board: &Board,
        from: State,
        role: impl Fn(Place, Held) -> Role,
        budget: &Budget,
    ) -> Result<Self, Spent> {
        let mut links = Planes::new(vec![Links { last_in: NONE, earlier: [NONE; 4] }; board.size()]);
        let start = links.index(board.place(from.cell), from.held, budget)?;
        let (mut stack, mut ends, mut taken) = (vec![start as u32], Vec::new(), 0);
        while let Some(index) = stack.pop() {
            if taken % BATCH == 0 {
                budget.check(board.bytes() + links.bytes() + 8 * links.values.len())?;
            }
            taken += 1;
            let (place, held) = links.state(index as usize);
            if role(place, held) == Role::End {
                ends.push(index);
                continue;
            }
            let plane = index as usize - place;
            for direction in Direction::ALL {
                let next = match board.hop(place, direction) {
                    NOWHERE => continue,
                    to if board.is_plain(to) => plane + to,
                    _ => match board.step(place, held, direction) {
                        (to, after) if role(to, after) == Role::Outside => continue,
                        (to, after) if after == held => plane + to,
                        (to, after) => links.index(to, after, budget)?,
                    },
                };
                let this_move = 4 * index + direction.index() as u32;
                let earlier = std::mem::replace(&mut links.values[next].last_in, this_move);
                links.values[index as usize].earlier[direction.index()] = earlier;
                if earlier == NONE && next != start {
                    stack.push(next as u32);
                }
            }
        }
        let left = search_back(&links.values, start, ends, budget)?;
        Ok(Self { layout: board.layout, left: links.with_values(left) })
    }

    /// `None` if no end can be reached from there.
    pub fn left(&self, state: State) -> Option<usize> {
        self.left
            .get(self.layout.place(state.cell), state.held)
            .filter(|&left| left < STUCK)
            .map(|left| left as usize)
    }

    /// Every state that was reached.
    pub fn states(&self) -> impl Iterator<Item = (Place, Held)> {
        self.left.iter().flat_map(|(held, plane)| {
            (0..plane.len()).filter(|&place| plane[place] != UNREACHED).map(move |place| (place, held))
        })
    }

    /// Everything that was held at some time.
    pub fn layers(&self) -> impl Iterator<Item = Held> {
        self.left.iter().map(|(held, _)| held)
    }

    pub fn bytes(&self) -> usize {
        self.left.bytes()
    }
}

fn search_back(
    links: &[Links],
    start: usize,
    mut queue: Vec<u32>,
    budget: &Budget,
) -> Result<Vec<u32>, Spent> {
    let mut left: Vec<u32> =
        links.iter().map(|links| if links.last_in == NONE { UNREACHED } else { STUCK }).collect();
    left[start] = STUCK;
    for &end in &queue {
        left[end as usize] = 0;
    }
    let mut head = 0;
    while let Some(&index) = queue.get(head) {
        if head % BATCH == 0 {
            budget.check(0)?;
        }
        head += 1;
        let mut way_in = links[index as usize].last_in as usize;
        while way_in != NONE as usize {
            let from = way_in / 4;
            if left[from] == STUCK {
                left[from] = left[index as usize] + 1;
                queue.push(from as u32);
            }
            way_in = links[from].earlier[way_in % 4] as usize;
        }
    }
    Ok(left)
}

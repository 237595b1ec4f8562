//! A* over the same states as `bfs`: it takes them in order of moves made plus the [`Heuristic`].
//!
//! The estimate falls by at most 1 a move, so that total never falls along a route, and the first win to
//! be taken is a nearest one. States whose total is over par are never taken, and those are most of them.

use super::{
    board::IndexedMaze,
    estimate::{Heuristic, NEVER},
    planes::{SearchNode, VisitedStates},
};
use crate::{
    maze::{Direction, State},
    solver::{Budget, BudgetExceeded, EngineResult},
};

/// States between two looks at the budget.
const BATCH: usize = 512;

struct AStarSearch<'a> {
    board: &'a IndexedMaze<'a>,
    budget: &'a Budget,
    /// The fewest moves to each state so far.
    made: VisitedStates<u32>,
    nodes: Vec<SearchNode>,
    /// The total of the states that are being taken. No win is nearer.
    total: u32,
}

/// It counts as exhausted once every win is known to take more than `most` moves.
pub fn search(
    board: &IndexedMaze,
    estimate: &Heuristic,
    from: State,
    most: usize,
    budget: &Budget,
) -> (EngineResult, usize) {
    let made = VisitedStates::new(vec![u32::MAX; board.size()]);
    let mut search = AStarSearch { board, budget, made, nodes: Vec::new(), total: 0 };
    let end = match search.run(estimate, from, most.min(NEVER as usize - 1) as u32) {
        Ok(Some(winner)) => EngineResult::Found(search.made.route(board, &search.nodes, winner)),
        Ok(None) => EngineResult::Exhausted,
        Err(BudgetExceeded) => EngineResult::spent(search.total.max(1) as usize),
    };
    (end, search.nodes.len())
}

impl AStarSearch<'_> {
    /// The number of the node that wins.
    fn run(&mut self, estimate: &Heuristic, from: State, most: u32) -> Result<Option<usize>, BudgetExceeded> {
        let Self { board, budget, .. } = *self;

        let first_total = estimate.at(board.place(from.cell), estimate.tours(from.held.keys));
        if first_total > most {
            return Ok(None);
        }
        self.total = first_total;
        let start = self.made.index(board.place(from.cell), from.held, budget)?;
        self.made.values[start] = 0;
        self.nodes.push(SearchNode { index: start as u32, parent: 0 });
        // For each total from the first on, its nodes with their moves. The newest, and deepest, goes first.
        let mut open: Vec<Vec<(u32, u32)>> = vec![vec![(0, 0)]];
        let mut taken = 0;

        while let Some(bucket) = open.get_mut((self.total - first_total) as usize) {
            let Some((number, moves)) = bucket.pop() else {
                self.total += 1;
                continue;
            };
            let index = self.nodes[number as usize].index as usize;
            if self.made.values[index] < moves {
                continue;
            }
            let (place, held) = self.made.state(index);
            if board.wins(place, held) {
                return Ok(Some(number as usize));
            }
            if taken % BATCH == 0 {
                budget.check(board.bytes() + estimate.bytes() + self.made.bytes() + 16 * self.nodes.len())?;
            }
            taken += 1;

            let tours = estimate.tours(held.keys);
            for direction in Direction::ALL {
                let (to, after) = board.step(place, held, direction);
                let next =
                    if after == held { index - place + to } else { self.made.index(to, after, budget)? };
                if self.made.values[next] <= moves + 1 {
                    continue;
                }
                self.made.values[next] = moves + 1;
                let tours = if after.keys == held.keys { tours } else { estimate.tours(after.keys) };
                let total = moves + 1 + estimate.at(to, tours);
                if total <= most {
                    let bucket = (total - first_total) as usize;
                    if open.len() <= bucket {
                        open.resize(bucket + 1, Vec::new());
                    }
                    open[bucket].push((self.nodes.len() as u32, moves + 1));
                    self.nodes.push(SearchNode { index: next as u32, parent: number });
                }
            }
        }
        Ok(None)
    }
}

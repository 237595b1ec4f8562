//! A* for a maze with any tiles: takes states in order of their total, the moves made plus the [`Heuristic`].
//!
//! The heuristic falls by at most 1 a move, so the total never falls along a route, and the first win to be
//! taken is a nearest win. States whose total is over par are never taken, and most states are such.

use super::{
    heuristic::{Heuristic, NEVER},
    indexed_maze::{CellIndex, IndexedMaze},
};
use crate::{
    maze::{Direction, Inventory, Route, State},
    solver::{Budget, BudgetExceeded, EngineResult, visited_states::VisitedStates},
};

/// How many states are expanded between two checks of the budget.
const BATCH: usize = 512;

/// The index of a state that the search has found, and the number of its parent node.
struct SearchNode {
    index: u32,
    parent: u32,
}

struct AStarSearch<'a> {
    indexed: &'a IndexedMaze<'a>,
    budget: &'a Budget,
    /// The fewest moves to each state so far.
    moves_made: VisitedStates<u32>,
    nodes: Vec<SearchNode>,
    /// The total of the states that are being taken. No win is nearer.
    total: u32,
}

/// Returns the result, and how many states were reached. The result is `Exhausted` if no win takes at most
/// `most` moves.
pub fn search(
    indexed: &IndexedMaze,
    heuristic: &Heuristic,
    from: State,
    most: usize,
    budget: &Budget,
) -> (EngineResult, usize) {
    let mut search = AStarSearch::new(indexed, budget);
    let step = |pos, held, direction| [indexed.step(pos, held, direction)];
    let result = match search.run(heuristic, from, most, step) {
        Ok(Some(winner)) => EngineResult::Found(search.route(winner)),
        Ok(None) => EngineResult::Exhausted,
        Err(BudgetExceeded) => EngineResult::out_of_budget(search.total.max(1) as usize),
    };
    (result, search.nodes.len())
}

/// The fewest moves that win under other rules, or `None` if that is over `most`. `step` gives every state that a move
/// may lead to, and `heuristic` must hold for those moves too.
pub fn fewest_moves<Ends: IntoIterator<Item = (CellIndex, Inventory)>>(
    indexed: &IndexedMaze,
    heuristic: &Heuristic,
    from: State,
    most: usize,
    step: impl Fn(CellIndex, Inventory, Direction) -> Ends,
    budget: &Budget,
) -> Result<Option<usize>, BudgetExceeded> {
    let mut search = AStarSearch::new(indexed, budget);
    Ok(search.run(heuristic, from, most, step)?.map(|_| search.total as usize))
}

impl<'a> AStarSearch<'a> {
    fn new(indexed: &'a IndexedMaze, budget: &'a Budget) -> Self {
        let moves_made = VisitedStates::new(vec![u32::MAX; indexed.size()]);
        Self { indexed, budget, moves_made, nodes: Vec::new(), total: 0 }
    }

    /// The moves from the first node to the node numbered `last`.
    fn route(&self, last: usize) -> Route {
        let state = |node: usize| self.moves_made.state(self.nodes[node].index as usize);
        let (mut node, mut moves) = (last, Vec::new());
        while node > 0 {
            let parent = self.nodes[node].parent as usize;
            let ((pos, held), after) = (state(parent), state(node));
            moves.extend(
                Direction::ALL
                    .into_iter()
                    .find(|&direction| self.indexed.step(pos, held, direction) == after),
            );
            node = parent;
        }
        moves.into_iter().rev().collect()
    }

    /// Returns the number of the node that wins.
    fn run<Ends: IntoIterator<Item = (CellIndex, Inventory)>>(
        &mut self,
        heuristic: &Heuristic,
        from: State,
        most: usize,
        step: impl Fn(CellIndex, Inventory, Direction) -> Ends,
    ) -> Result<Option<usize>, BudgetExceeded> {
        let Self { indexed, budget, .. } = *self;
        let most = most.min(NEVER as usize - 1) as u32;

        let first_total = heuristic.at(indexed.pos(from.cell), heuristic.tours(from.held.keys));
        if first_total > most {
            return Ok(None);
        }
        self.total = first_total;
        let start = self.moves_made.index(indexed.pos(from.cell), from.held, budget)?;
        self.moves_made.values[start] = 0;
        self.nodes.push(SearchNode { index: start as u32, parent: 0 });
        // A bucket of nodes and their moves for each total. The newest node, which is the deepest, goes first.
        let mut open: Vec<Vec<(u32, u32)>> = vec![vec![(0, 0)]];
        let mut taken = 0;

        while let Some(bucket) = open.get_mut((self.total - first_total) as usize) {
            let Some((number, moves)) = bucket.pop() else {
                self.total += 1;
                continue;
            };
            let index = self.nodes[number as usize].index as usize;
            if self.moves_made.values[index] < moves {
                continue;
            }
            let (pos, held) = self.moves_made.state(index);
            if indexed.wins(pos, held) {
                return Ok(Some(number as usize));
            }
            if taken % BATCH == 0 {
                budget.check(
                    indexed.bytes() + heuristic.bytes() + self.moves_made.bytes() + 16 * self.nodes.len(),
                )?;
            }
            taken += 1;

            let tours = heuristic.tours(held.keys);
            for direction in Direction::ALL {
                for (to, after) in step(pos, held, direction) {
                    let next = if after == held {
                        index - pos + to
                    } else {
                        self.moves_made.index(to, after, budget)?
                    };
                    if self.moves_made.values[next] <= moves + 1 {
                        continue;
                    }
                    self.moves_made.values[next] = moves + 1;
                    let tours = if after.keys == held.keys { tours } else { heuristic.tours(after.keys) };
                    let total = moves + 1 + heuristic.at(to, tours);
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
        }
        Ok(None)
    }
}

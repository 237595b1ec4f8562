//! Breadth-first search for a maze with any tiles, with one byte a state.
//!
//! It visits the same states as the reference search, in order of distance, so it is exact for the same reason. Most
//! moves end on a plain tile (floor, arrow or ice), and then one byte, the mark, says whether the state is new. The
//! other moves are deferred to the end of the batch, and then made by the full rules.

use super::{
    indexed_maze::IndexedMaze,
    visited_states::{SearchNode, VisitedStates},
};
use crate::{
    maze::{Direction, State, Tile},
    solver::{Budget, BudgetExceeded, EngineResult},
};

/// The first of the three bits of a mark: the state is not yet reached, and on a plain tile.
const NEW_PLAIN: u8 = 1;
/// A move onto this state's tile must be deferred.
const DEFER: u8 = 2;
/// The state is not yet reached, and not on a plain tile.
const NEW_OTHER: u8 = 4;

/// How many states are expanded between two checks of the budget.
const BATCH: usize = 512;

struct BfsSearch<'a> {
    indexed: &'a IndexedMaze<'a>,
    budget: &'a Budget,
    marks: VisitedStates<u8>,
    /// The queue, which is never shortened.
    nodes: Vec<SearchNode>,
    moves: usize,
}

/// Returns the result, and how many states were reached. `from` must not be won already.
pub fn search(indexed: &IndexedMaze, from: State, budget: &Budget) -> (EngineResult, usize) {
    let mark = |pos| match indexed.tile(pos) {
        Tile::Wall => 0,
        _ if indexed.is_plain(pos) => NEW_PLAIN,
        _ => DEFER | NEW_OTHER,
    };
    let marks = VisitedStates::new((0..indexed.size()).map(mark).collect());
    let mut search = BfsSearch { indexed, budget, marks, nodes: Vec::new(), moves: 0 };
    let result = match search.run(from) {
        Ok(Some(winner)) => EngineResult::Found(search.marks.route(indexed, &search.nodes, winner)),
        Ok(None) => EngineResult::Exhausted,
        Err(BudgetExceeded) => EngineResult::out_of_budget(search.moves.max(1)),
    };
    (result, search.nodes.len())
}

impl BfsSearch<'_> {
    /// Returns the number of the node that wins.
    fn run(&mut self, from: State) -> Result<Option<usize>, BudgetExceeded> {
        let start = self.marks.index(self.indexed.pos(from.cell), from.held, self.budget)?;
        self.add(start, 0);
        let (mut found, mut deferred) = (vec![SearchNode::default(); 4 * BATCH], vec![0; 4 * BATCH]);
        let mut done = 0;
        while done < self.nodes.len() {
            self.moves += 1;
            let layer_end = self.nodes.len();
            while done < layer_end {
                let bytes = self.indexed.bytes() + self.marks.bytes() + size_of_val(self.nodes.as_slice());
                self.budget.check(bytes)?;
                let batch = done..layer_end.min(done + BATCH);
                done = batch.end;
                let (new, deferred_count) = self.expand(batch, &mut found, &mut deferred);
                self.nodes.extend_from_slice(&found[..new]);
                for &step in &deferred[..deferred_count] {
                    if self.make_deferred_move(step as usize / 4, Direction::ALL[step as usize % 4])? {
                        return Ok(Some(self.nodes.len() - 1));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Returns how many new nodes were written to `found`, and how many moves to `deferred`. The processor
    /// can't predict which neighbours are new, so the loop always writes, and counts only what has to be kept.
    fn expand(
        &mut self,
        batch: std::ops::Range<usize>,
        found: &mut [SearchNode],
        deferred: &mut [u32],
    ) -> (usize, usize) {
        let (mut new, mut deferred_count) = (0, 0);
        for (number, node) in (batch.start as u32..).zip(&self.nodes[batch]) {
            let pos = self.marks.pos(node.index as usize);
            let plane = node.index as usize - pos;
            for direction in Direction::ALL {
                let index = plane + self.indexed.destination(pos, direction);
                let mark = self.marks.values[index];
                self.marks.values[index] = mark & !NEW_PLAIN;
                found[new] = SearchNode { index: index as u32, parent: number };
                new += usize::from(mark & NEW_PLAIN);
                deferred[deferred_count] = 4 * number + direction.index() as u32;
                deferred_count += usize::from(mark & DEFER != 0);
            }
        }
        (new, deferred_count)
    }

    /// Makes a deferred move by the full rules, and returns whether the move wins.
    fn make_deferred_move(&mut self, node: usize, direction: Direction) -> Result<bool, BudgetExceeded> {
        let from = self.nodes[node].index as usize;
        let (pos, held) = self.marks.state(from);
        let (to, after) = self.indexed.step(pos, held, direction);
        let index = if after == held { from - pos + to } else { self.marks.index(to, after, self.budget)? };
        let is_new = self.marks.values[index] & (NEW_PLAIN | NEW_OTHER) != 0;
        if is_new {
            self.add(index, node);
        }
        Ok(is_new && self.indexed.wins(to, after))
    }

    fn add(&mut self, index: usize, parent: usize) {
        // A state on a tile already has the tile's effect, so only a switch can do anything when entered again.
        let is_switch = self.indexed.tile(self.marks.pos(index)) == Tile::Switch;
        self.marks.values[index] = if is_switch { DEFER } else { 0 };
        self.nodes.push(SearchNode { index: index as u32, parent: parent as u32 });
    }
}

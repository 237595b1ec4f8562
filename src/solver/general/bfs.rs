//! Breadth-first search with a byte a state.
//!
//! Most moves end on a plain tile, and for those one byte says whether the state is new. The others are
//! put aside as knocks, and the rules answer them once the batch is through.

use super::{
    board::IndexedMaze,
    planes::{SearchNode, VisitedStates},
};
use crate::{
    maze::{Direction, State, Tile},
    solver::{Budget, BudgetExceeded, EngineResult},
};

/// The bits of a mark: a plain state that is new, a tile that has to be asked, and any other new state.
const FREE: u8 = 1;
const ASK: u8 = 2;
const WAITING: u8 = 4;

/// States between two looks at the budget.
const BATCH: usize = 512;

struct BfsSearch<'a> {
    board: &'a IndexedMaze<'a>,
    budget: &'a Budget,
    marks: VisitedStates<u8>,
    /// The queue, which is never shortened.
    nodes: Vec<SearchNode>,
    moves: usize,
}

/// `from` has not won.
pub fn search(board: &IndexedMaze, from: State, budget: &Budget) -> (EngineResult, usize) {
    let mark = |place| match board.tile(place) {
        Tile::Wall => 0,
        _ if board.is_plain(place) => FREE,
        _ => ASK | WAITING,
    };
    let marks = VisitedStates::new((0..board.size()).map(mark).collect());
    let mut search = BfsSearch { board, budget, marks, nodes: Vec::new(), moves: 0 };
    let end = match search.run(from) {
        Ok(Some(winner)) => EngineResult::Found(search.marks.route(board, &search.nodes, winner)),
        Ok(None) => EngineResult::Exhausted,
        Err(BudgetExceeded) => EngineResult::spent(search.moves.max(1)),
    };
    (end, search.nodes.len())
}

impl BfsSearch<'_> {
    /// The number of the node that wins.
    fn run(&mut self, from: State) -> Result<Option<usize>, BudgetExceeded> {
        let start = self.marks.index(self.board.place(from.cell), from.held, self.budget)?;
        self.add(start, 0);
        let (mut found, mut knocks) = (vec![SearchNode::default(); 4 * BATCH], vec![0; 4 * BATCH]);
        let mut done = 0;
        while done < self.nodes.len() {
            self.moves += 1;
            let layer_end = self.nodes.len();
            while done < layer_end {
                let bytes = self.board.bytes() + self.marks.bytes() + size_of_val(self.nodes.as_slice());
                self.budget.check(bytes)?;
                let batch = done..layer_end.min(done + BATCH);
                done = batch.end;
                let (new, knocked) = self.expand(batch, &mut found, &mut knocks);
                self.nodes.extend_from_slice(&found[..new]);
                for &knock in &knocks[..knocked] {
                    if self.answer(knock as usize / 4, Direction::ALL[knock as usize % 4])? {
                        return Ok(Some(self.nodes.len() - 1));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Whether a neighbour is new is a coin toss to the branch predictor, so the loop always writes, and
    /// counts only what it has to keep. Returns how much of `found` and of `knocks` that is.
    fn expand(
        &mut self,
        batch: std::ops::Range<usize>,
        found: &mut [SearchNode],
        knocks: &mut [u32],
    ) -> (usize, usize) {
        let (mut new, mut knocked) = (0, 0);
        for (number, node) in (batch.start as u32..).zip(&self.nodes[batch]) {
            let place = self.marks.place(node.index as usize);
            let plane = node.index as usize - place;
            for direction in Direction::ALL {
                let index = plane + self.board.hop(place, direction);
                let mark = self.marks.values[index];
                self.marks.values[index] = mark & !FREE;
                found[new] = SearchNode { index: index as u32, parent: number };
                new += usize::from(mark & FREE);
                knocks[knocked] = 4 * number + direction.index() as u32;
                knocked += usize::from(mark & ASK != 0);
            }
        }
        (new, knocked)
    }

    /// Makes a move by the rules, and says whether it wins.
    fn answer(&mut self, node: usize, direction: Direction) -> Result<bool, BudgetExceeded> {
        let from = self.nodes[node].index as usize;
        let (place, held) = self.marks.state(from);
        let (to, after) = self.board.step(place, held, direction);
        let index =
            if after == held { from - place + to } else { self.marks.index(to, after, self.budget)? };
        let is_new = self.marks.values[index] & (FREE | WAITING) != 0;
        if is_new {
            self.add(index, node);
        }
        Ok(is_new && self.board.wins(to, after))
    }

    fn add(&mut self, index: usize, parent: usize) {
        // Whoever can stand on a tile has done all that it does, so only a switch needs asking again.
        let is_switch = self.board.tile(self.marks.place(index)) == Tile::Switch;
        self.marks.values[index] = if is_switch { ASK } else { 0 };
        self.nodes.push(SearchNode { index: index as u32, parent: parent as u32 });
    }
}

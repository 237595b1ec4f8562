//! The fewest moves from every cell to the nearest of some targets, for one key set of a [`FlatMaze`].

use super::flat_maze::{FlatIndex, FlatMaze, StepResult};
use crate::maze::{Cell, KeySet};

const UNREACHED: u32 = u32::MAX;

/// The moves to go from each cell that someone with one key set can stand on or step to.
pub struct DistanceField {
    stride: usize,
    moves: Vec<u32>,
}

impl DistanceField {
    /// `cell` must be in the grid or next to the grid.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        let moves = self.moves[(cell.row + 1) as usize * self.stride + (cell.col + 1) as usize];
        (moves != UNREACHED).then_some(moves as usize)
    }

    /// Spreads breadth-first over the cells that are free to `held`. A seed is a target and its moves to go. Each seed
    /// joins the queue when the spread has reached the seed's value, so the queue stays in order.
    pub fn spread(flat: &FlatMaze, held: KeySet, mut seeds: Vec<(Cell, usize)>) -> Self {
        let step_results = flat.step_results(held);
        let mut moves = vec![UNREACHED; flat.codes.len()];
        seeds.sort_unstable_by_key(|&(_, value)| std::cmp::Reverse(value));
        let (mut layer, mut next) = (Vec::<FlatIndex>::new(), Vec::new());
        let mut value = 0;
        loop {
            if layer.is_empty() {
                let Some(&(_, lowest)) = seeds.last() else { break };
                value = lowest;
            }
            while let Some((cell, _)) = seeds.pop_if(|seed| seed.1 == value) {
                moves[flat.pos(cell)] = value as u32;
                layer.push(flat.pos(cell));
            }
            value += 1;
            for pos in layer.drain(..) {
                for neighbour in flat.neighbours(pos) {
                    if step_results[flat.codes[neighbour] as usize] == StepResult::Free
                        && moves[neighbour] == UNREACHED
                    {
                        moves[neighbour] = value as u32;
                        next.push(neighbour);
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
        Self { stride: flat.stride, moves }
    }
}

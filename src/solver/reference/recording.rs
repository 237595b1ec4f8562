//! One run of the textbook breadth-first search, kept so that the lab screen can show any moment of the run.
//!
//! A moment, called `at`, is a count of steps made. Nodes are numbered as they are found, so at any moment the
//! nodes below a certain number exist. Going to another moment therefore replays nothing.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{BfsMistakes, BfsTree, Neighbour};
use crate::{
    maze::{Cell, Inventory, Maze},
    solver::{self, Budget, Outcome},
};

/// A recording ends at this many states. A state costs under 200 bytes, with its share of the search's own tables.
pub const MOST_STATES: usize = 400_000;

/// One step of the search: a node taken from the queue, and what became of its four neighbours.
#[derive(Serialize, Deserialize)]
pub struct Expansion {
    pub node: usize,
    pub neighbours: [Neighbour; 4],
    /// How many nodes have been found after this step.
    found: usize,
}

/// How far the search has got with a node at one moment. `Taken` is the node of the latest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellStatus {
    Queued,
    Taken,
    Finished,
}

/// The nodes that a search found, and every step that it made.
#[derive(Serialize, Deserialize)]
pub struct Recording {
    pub tree: BfsTree,
    pub steps: Vec<Expansion>,
    /// For each node, the step that took it.
    taken_at: Vec<usize>,
    /// A layer for each combination of keys, coins and gates, with its nodes, in the order reached.
    pub layers: Vec<(Inventory, Vec<usize>)>,
    /// The search was cancelled, or stopped at [`MOST_STATES`].
    pub cut_short: bool,
    /// The solver's answer, if this search was run with any [`BfsMistakes`] or was cut short.
    pub truth: Option<Outcome>,
}

impl Recording {
    pub fn new(maze: &Maze, mistakes: BfsMistakes, budget: &Budget) -> Self {
        let mut steps = Vec::new();
        let mut found = 1;
        let mut cut_short = false;
        let tree = super::search(maze, maze.start(), mistakes, |node, neighbours| {
            found += neighbours.iter().filter(|&&neighbour| neighbour == Neighbour::Added).count();
            steps.push(Expansion { node, neighbours, found });
            cut_short = found >= MOST_STATES || budget.is_cancelled();
            if cut_short { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let mut taken_at = vec![usize::MAX; tree.nodes.len()];
        steps.iter().enumerate().for_each(|(number, step)| taken_at[step.node] = number);
        let (mut layers, mut layer_of) = (Vec::<(Inventory, Vec<usize>)>::new(), FxHashMap::default());
        for (index, node) in tree.nodes.iter().enumerate() {
            let layer = *layer_of.entry(node.state.held).or_insert_with(|| {
                layers.push((node.state.held, Vec::new()));
                layers.len() - 1
            });
            layers[layer].1.push(index);
        }
        let cut_short = cut_short && tree.winner.is_none();
        let truth = (cut_short || mistakes != BfsMistakes::default())
            .then(|| solver::solve(maze, &budget.at_most(std::time::Duration::from_secs(2))));
        Self { tree, steps, taken_at, layers, cut_short, truth }
    }

    pub fn is_end(&self, at: usize) -> bool {
        at >= self.steps.len()
    }

    /// The last step made by the moment `at`.
    pub fn step(&self, at: usize) -> Option<&Expansion> {
        self.steps[..at.min(self.steps.len())].last()
    }

    /// The node that the last step took.
    pub fn current(&self, at: usize) -> Option<usize> {
        self.step(at).map(|step| step.node)
    }

    /// How many nodes have been found.
    pub fn found(&self, at: usize) -> usize {
        self.step(at).map_or(1, |step| step.found)
    }

    /// `node` must have been found by `at`.
    pub fn status(&self, node: usize, at: usize) -> CellStatus {
        match self.taken_at[node].saturating_add(1).cmp(&at.min(self.steps.len())) {
            std::cmp::Ordering::Less => CellStatus::Finished,
            std::cmp::Ordering::Equal => CellStatus::Taken,
            std::cmp::Ordering::Greater => CellStatus::Queued,
        }
    }

    /// The layers reached so far, each with the nodes found so far.
    pub fn layers(&self, at: usize) -> impl Iterator<Item = (Inventory, &[usize])> {
        let found = self.found(at);
        let so_far = self
            .layers
            .iter()
            .map(move |(held, nodes)| (*held, &nodes[..nodes.partition_point(|&node| node < found)]));
        so_far.take_while(|(_, nodes)| !nodes.is_empty())
    }

    /// The first eight nodes in the queue, in the order in which they will be taken.
    pub fn queue(&self, at: usize, depth_first: bool) -> Vec<usize> {
        let (found, taken) = (self.found(at), at.min(self.steps.len()));
        if depth_first {
            (0..found).rev().filter(|&node| self.status(node, at) == CellStatus::Queued).take(8).collect()
        } else {
            (taken..found).take(8).collect()
        }
    }

    /// The nodes found so far at `cell`: at most one in each layer.
    pub fn nodes_at(&self, cell: Cell, at: usize) -> impl Iterator<Item = usize> {
        (0..self.found(at)).filter(move |&node| self.tree.nodes[node].state.cell == cell)
    }

    /// The nearest moment, ahead or behind, at which all the nodes of one distance have just been taken.
    pub fn distance_edge(&self, at: usize, ahead: bool) -> usize {
        let distance = |step: usize| self.tree.nodes[self.steps[step].node].distance;
        let is_edge = |&moment: &usize| distance(moment - 1) != distance(moment);
        if ahead {
            (at + 1..self.steps.len()).find(is_edge).unwrap_or(self.steps.len())
        } else {
            (1..at).rfind(is_edge).unwrap_or(0)
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::maze::samples::*;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_distances_and_the_path_agree_with_the_solver(maze in any_mixed_maze(6, 3)) {
            let recording = Recording::new(&maze, BfsMistakes::default(), &Budget::default());
            let tree = &recording.tree;
            prop_assert_eq!(tree.winner.map(|node| tree.route_to(node).len()), solver::solve(&maze, &Budget::default()).par());
            prop_assert!(tree.nodes.is_sorted_by_key(|node| node.distance));
            for (index, node) in tree.nodes.iter().enumerate() {
                let trail = maze.walk(&tree.route_to(index)).unwrap();
                prop_assert_eq!((trail.len(), trail.end()), (node.distance as usize, node.state));
            }
            for at in 0..=recording.steps.len() {
                let queued = (0..recording.found(at)).filter(|&node| recording.status(node, at) == CellStatus::Queued).count();
                prop_assert_eq!(queued, recording.found(at) - at);
            }
        }
    }

    #[test]
    fn a_search_too_large_to_record_is_cut_short_and_still_has_the_answer() {
        let maze = maze(&[
            "a.b.c.d.e.f.g.h.i",
            ".................",
            "j.k.l.m.@.n.o.p.q",
            ".................",
            "r.s.t.u.v.w.x.y.z",
        ]);
        let recording = Recording::new(&maze, BfsMistakes::default(), &Budget::default());
        assert!(recording.cut_short && recording.tree.nodes.len() < MOST_STATES + 4);
        assert_eq!(recording.truth.unwrap().par(), solver::solve(&maze, &Budget::default()).par());
    }
}

//! The walks from a site (start, key or exit) to every node of the graph: the Pareto front of moves and letters needed.
//!
//! With loops, the shortest walk between two keys depends on the keys held, so one distance for each pair is
//! not enough. A walk is dropped only if another walk is no longer and needs no other letter. So whatever keys
//! are held, a shortest walk that they allow is among the walks kept.

use super::{LetterMask, graph::Graph};
use crate::{
    maze::Route,
    solver::{Budget, BudgetExceeded},
};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct SiteWalk {
    pub moves: u32,
    /// The letters of the locks on the way.
    pub needs: LetterMask,
    /// The keys and exits passed before the end, on this walk or on another of the same length and needs.
    pub passes: LetterMask,
    node: u32,
    /// Four times the number of the walk that this walk extends, plus the direction (0 to 3) of the new edge.
    parent: u32,
    /// The next walk in the linked list of walks that end at `node`.
    sibling: u32,
}

pub struct SiteWalks {
    /// Every walk, which is also the queue of the search. A walk that was dropped has `NONE` for its node.
    all: Vec<SiteWalk>,
    /// For each node, the head of its list of walks.
    first_at: Vec<u32>,
}

impl SiteWalks {
    /// `bytes` is the memory that the caller already holds.
    pub fn new(
        graph: &Graph,
        sources: &[usize],
        bytes: usize,
        budget: &Budget,
    ) -> Result<Self, BudgetExceeded> {
        let mut walks = Self {
            all: Vec::with_capacity(graph.nodes.len() * 9 / 8),
            first_at: vec![NONE; graph.nodes.len()],
        };
        for &node in sources {
            walks.insert(SiteWalk {
                moves: 0,
                needs: 0,
                passes: 0,
                node: node as u32,
                parent: NONE,
                sibling: NONE,
            });
        }
        budget.check(bytes)?;
        let mut head = 0;
        while let Some(&walk) = walks.all.get(head) {
            if head % 256 == 255 {
                budget.check(bytes + walks.bytes())?;
            }
            if let Some(node) = graph.nodes.get(walk.node as usize) {
                // A walk that turns straight back is never better.
                let came_from = walks.all.get(walk.parent as usize / 4).map_or(NONE, |parent| parent.node);
                for (side, edge) in
                    node.edges.iter().enumerate().filter(|(_, edge)| edge.moves > 0 && edge.to != came_from)
                {
                    walks.insert(SiteWalk {
                        moves: walk.moves + edge.moves,
                        needs: walk.needs | edge.needs,
                        passes: walk.passes | node.gives,
                        node: edge.to,
                        parent: (head * 4 + side) as u32,
                        sibling: NONE,
                    });
                }
            }
            head += 1;
        }
        Ok(walks)
    }

    pub fn bytes(&self) -> usize {
        self.all.len() * size_of::<SiteWalk>() + self.first_at.len() * 4
    }

    /// The walks that end at `node`, each with its number.
    pub fn to(&self, node: usize) -> impl Iterator<Item = (u32, &SiteWalk)> {
        let numbered = |number: u32| Some((number, self.all.get(number as usize)?));
        std::iter::successors(numbered(self.first_at[node]), move |(_, walk)| numbered(walk.sibling))
    }

    /// Adds the moves of the walk with this number to `route`.
    pub fn expand(&self, graph: &Graph, mut number: u32, route: &mut Route) {
        let mut sides = Vec::new();
        while self.all[number as usize].parent != NONE {
            let parent = self.all[number as usize].parent;
            sides.push(parent as usize % 4);
            number = parent / 4;
        }
        let mut node = self.all[number as usize].node as usize;
        for side in sides.into_iter().rev() {
            graph.expand(node, side, route);
            node = graph.nodes[node].edges[side].to as usize;
        }
    }

    /// Keeps `new` unless a known walk is as good, and drops the walks that `new` beats.
    #[inline(always)]
    fn insert(&mut self, mut new: SiteWalk) {
        let (mut number, mut previous) = (self.first_at[new.node as usize], NONE);
        while let Some(old) = self.all.get_mut(number as usize) {
            if old.moves <= new.moves && old.needs & !new.needs == 0 {
                if (old.moves, old.needs) == (new.moves, new.needs) {
                    old.passes |= new.passes;
                }
                return;
            }
            let sibling = old.sibling;
            if new.moves <= old.moves && new.needs & !old.needs == 0 {
                old.node = NONE;
                match self.all.get_mut(previous as usize) {
                    Some(previous) => previous.sibling = sibling,
                    None => self.first_at[new.node as usize] = sibling,
                }
            } else {
                previous = number;
            }
            number = sibling;
        }
        new.sibling = std::mem::replace(&mut self.first_at[new.node as usize], self.all.len() as u32);
        self.all.push(new);
    }
}

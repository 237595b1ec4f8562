//! The walks from a site (the start, or a piece to pick up) to every node of the graph: the Pareto front of moves and
//! flags needed.
//!
//! With loops, the shortest walk between two keys depends on what is held, so one distance for each pair is
//! not enough. A walk is dropped only if another walk is no longer and needs no other flag. So whatever is
//! held, a shortest walk that it allows is among the walks kept.
//!
//! A walk may need both a key and the shutter that the key drops. It can never be walked in one go, but it is kept,
//! since it stands for a route that picks the key up on the way, and the lower bounds have to allow for that route.

use super::{
    flags::{Flags, Pieces},
    graph::Graph,
    letter_mask::LetterMask,
};
use crate::{
    maze::Route,
    solver::{Budget, BudgetExceeded},
};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct SiteWalk {
    pub moves: u32,
    pub needs: Flags,
    /// The pieces passed before the end, on this walk or on another of the same length and needs.
    pub passes: Pieces,
    /// The same for the branches that are skipped.
    pub skips: LetterMask,
    /// `NONE` once the walk has been dropped.
    node: u32,
    /// The node before that.
    came_from: u32,
    /// The next walk in the linked list of walks that end at `node`.
    sibling: u32,
}

/// How a walk was made: by adding an edge to another walk.
#[derive(Clone, Copy)]
pub struct WalkOrigin {
    parent: u32,
    edge: u32,
}

/// The buffers of the search, which one search after another uses.
#[derive(Default)]
pub struct SiteWalks {
    /// Every walk, which is also the queue of the search.
    all: Vec<SiteWalk>,
    /// One for each walk. These are all that [`expand`] needs.
    pub origins: Vec<WalkOrigin>,
    /// For each node, the head of its list of walks.
    first_at: Vec<u32>,
}

impl SiteWalks {
    /// `bytes` is the memory that the caller already holds.
    pub fn search(
        &mut self,
        graph: &Graph,
        sources: impl Iterator<Item = usize>,
        bytes: usize,
        budget: &Budget,
    ) -> Result<(), BudgetExceeded> {
        self.all.clear();
        self.origins.clear();
        self.first_at.clear();
        self.first_at.resize(graph.nodes.len(), NONE);
        for node in sources {
            let walk = SiteWalk {
                moves: 0,
                needs: 0,
                passes: 0,
                skips: 0,
                node: node as u32,
                came_from: NONE,
                sibling: NONE,
            };
            self.insert(walk, WalkOrigin { parent: NONE, edge: NONE });
        }
        budget.check(bytes)?;
        let mut head = 0;
        while let Some(&walk) = self.all.get(head) {
            if head % 256 == 255 {
                budget.check(bytes + self.all.len() * (size_of::<SiteWalk>() + size_of::<WalkOrigin>()))?;
            }
            if let Some(node) = graph.nodes.get(walk.node as usize) {
                for (edge, number) in graph.edges_from(walk.node as usize).iter().zip(node.edges.start..) {
                    // A walk that comes straight back to a node is never better.
                    if edge.to != walk.came_from {
                        let longer = SiteWalk {
                            moves: walk.moves + edge.moves,
                            needs: walk.needs | edge.needs,
                            passes: walk.passes | node.gives,
                            skips: walk.skips | edge.skips,
                            node: edge.to,
                            came_from: walk.node,
                            sibling: NONE,
                        };
                        self.insert(longer, WalkOrigin { parent: head as u32, edge: number });
                    }
                }
            }
            head += 1;
        }
        Ok(())
    }

    /// The walks that end at `node`, each with its number.
    pub fn to(&self, node: usize) -> impl Iterator<Item = (u32, &SiteWalk)> {
        let numbered = |number: u32| Some((number, self.all.get(number as usize)?));
        std::iter::successors(numbered(self.first_at[node]), move |(_, walk)| numbered(walk.sibling))
    }

    /// Keeps `new` unless a known walk is as good, and drops the walks that `new` beats.
    #[inline(always)]
    fn insert(&mut self, mut new: SiteWalk, origin: WalkOrigin) {
        let (mut number, mut previous) = (self.first_at[new.node as usize], NONE);
        while let Some(old) = self.all.get_mut(number as usize) {
            if old.moves <= new.moves && old.needs & !new.needs == 0 {
                if (old.moves, old.needs) == (new.moves, new.needs) {
                    old.passes |= new.passes;
                    old.skips |= new.skips;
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
        self.origins.push(origin);
    }
}

/// Adds the moves of a walk to `route`. `origins` are those of the search that found the walk.
pub fn expand(graph: &Graph, origins: &[WalkOrigin], walk: u32, route: &mut Route) {
    let backwards =
        std::iter::successors(origins.get(walk as usize), |origin| origins.get(origin.parent as usize));
    let edges: Vec<_> = backwards.filter_map(|origin| graph.edges.get(origin.edge as usize)).collect();
    for edge in edges.into_iter().rev() {
        route.0.extend_from_slice(graph.moves_along(edge));
    }
}

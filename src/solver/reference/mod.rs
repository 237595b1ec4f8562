//! The textbook breadth-first search: a queue of states, a set of the states seen, and a parent for each.
//!
//! States leave the queue in order of distance, because each is a single move beyond the state that added it.
//! So the first winning state to leave is a nearest win, and its parents lead back along a shortest route. A
//! state is a cell *and* what is held: coming back to a cell with a new key, another coin or the gates swapped
//! has to count as new.

pub mod recording;

use std::{collections::VecDeque, ops::ControlFlow};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::maze::{Blocked, Direction, Inventory, Maze, Route, State};

/// Two common mistakes in writing this search, which the lab screen shows. The default makes neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BfsMistakes {
    /// Counts a cell as seen whatever was held there.
    pub forget_keys: bool,
    /// Takes the newest state from the queue instead of the oldest.
    pub depth_first: bool,
}

/// A state that the search has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BfsNode {
    pub state: State,
    pub distance: u32,
    /// The number of the parent node, and the move from there.
    pub parent: Option<(u32, Direction)>,
}

/// What the search did with one neighbour of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Neighbour {
    Added,
    Seen,
    Blocked(Blocked),
}

/// Every node in the order found, and the number of the node that wins.
#[derive(Serialize, Deserialize)]
pub struct BfsTree {
    pub nodes: Vec<BfsNode>,
    pub winner: Option<usize>,
}

impl BfsTree {
    pub fn route_to(&self, node: usize) -> Route {
        let parent = |node: usize| self.nodes[node].parent;
        let mut route: Route = std::iter::successors(parent(node), |&(node, _)| parent(node as usize))
            .map(|(_, step)| step)
            .collect();
        route.0.reverse();
        route
    }
}

/// Searches from `from`, and calls `watch` with each node that is taken from the queue. `watch` may stop the search.
pub fn search(
    maze: &Maze,
    from: State,
    mistakes: BfsMistakes,
    mut watch: impl FnMut(usize, [Neighbour; 4]) -> ControlFlow<()>,
) -> BfsTree {
    let seen_as =
        |state: State| if mistakes.forget_keys { State { held: Inventory::NOTHING, ..state } } else { state };
    let mut nodes = vec![BfsNode { state: from, distance: 0, parent: None }];
    let mut seen = FxHashSet::from_iter([seen_as(from)]);
    let mut queue = VecDeque::from([0]);

    while let Some(taken) = if mistakes.depth_first { queue.pop_back() } else { queue.pop_front() } {
        let BfsNode { state, distance, .. } = nodes[taken];
        let neighbours = Direction::ALL.map(|direction| match maze.step(state, direction) {
            Err(blocked) => Neighbour::Blocked(blocked),
            Ok(step) if !seen.insert(seen_as(step.to)) => Neighbour::Seen,
            Ok(step) => {
                queue.push_back(nodes.len());
                nodes.push(BfsNode {
                    state: step.to,
                    distance: distance + 1,
                    parent: Some((taken as u32, direction)),
                });
                Neighbour::Added
            }
        });
        let flow = watch(taken, neighbours);
        if maze.is_won(state) {
            return BfsTree { nodes, winner: Some(taken) };
        }
        if flow.is_break() {
            break;
        }
    }
    BfsTree { nodes, winner: None }
}

//! The branches of a classic maze: dead ends, forked or not, that have no lock and a required key at every tip.
//!
//! A route that does not end in a branch walks each of its corridors at least twice. Clearing the branch when the
//! route first comes by costs no more than that, and keys never hurt. So a walk that skips a branch is of use only
//! to a route that ends in it. Of two branches at one junction, only the second counts as skipping the first.

use super::{
    flags::letters_of,
    graph::Graph,
    letter_mask::{EXIT_LETTER, LetterMask},
};

/// Sets `skips` on the edges that lead past a branch. `goal` is the letters that a win still needs.
pub fn mark_branches(graph: &mut Graph, goal: LetterMask) {
    let (mut seen, mut twins) = (0, 0);
    for letter in graph.nodes.iter().map(|node| letters_of(node.gives)) {
        twins |= seen & letter;
        seen |= letter;
    }
    let mut is_in_branch = vec![false; graph.nodes.len()];
    // For each node, the keys at the tips of the branches that leave it.
    let mut tips_beyond: Vec<LetterMask> = vec![0; graph.nodes.len()];
    for mut node in 0..graph.nodes.len() {
        let mut tips = letters_of(graph.nodes[node].gives) & goal & !twins;
        if tips == 0 || graph.edges_from(node).len() > 1 {
            continue;
        }
        while let Some(junction) = only_way_out(graph, node, &is_in_branch) {
            is_in_branch[node] = true;
            for edge in
                graph.edges_from_mut(junction).iter_mut().filter(|edge| !is_in_branch[edge.to as usize])
            {
                edge.skips |= tips;
            }
            tips_beyond[junction] |= tips;
            (node, tips) = (junction, tips_beyond[junction]);
        }
    }
}

/// The one neighbour of `node` that is in no branch. `None` also if `node` is the start, an exit or a lock.
fn only_way_out(graph: &Graph, node: usize, is_in_branch: &[bool]) -> Option<usize> {
    let mut ways = graph.edges_from(node).iter().map(|edge| edge.to as usize).filter(|&to| !is_in_branch[to]);
    let (Some(out), None) = (ways.next(), ways.next()) else { return None };
    let is_lock = graph.edges_from(out).iter().any(|edge| edge.to as usize == node && edge.needs != 0);
    (node != graph.start && graph.nodes[node].gives != 1 << EXIT_LETTER && !is_lock).then_some(out)
}

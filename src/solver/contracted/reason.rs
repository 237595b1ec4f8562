//! Why a maze can't be won, where the graph alone shows it. This takes no search, however many keys there are.

use super::{
    graph::Graph,
    letter_mask::{EXIT_LETTER, LetterMask, goal_letters},
    precedence::KeyPrecedence,
    sites::Sites,
};
use crate::{
    maze::{Key, KeySet, Maze, State},
    solver::{Budget, UnsolvableReason},
};

pub fn plain_reason(maze: &Maze, from: State, budget: &Budget) -> Option<UnsolvableReason> {
    let graph = Graph::new(maze, from, budget).ok()?;
    let (goal, keys) = (goal_letters(maze, from), maze.required().minus(from.held.keys));
    let out_of_reach = |letters: LetterMask| match KeySet::from_bits(letters).common(keys) {
        lost if !lost.is_empty() => Some(UnsolvableReason::Keys(lost)),
        _ => ((letters & goal) >> EXIT_LETTER & 1 == 1).then_some(UnsolvableReason::Exit),
    };
    if let Some(reason) = out_of_reach(!graph.obtainable()) {
        return Some(reason);
    }
    let precedence = KeyPrecedence::measure(&mut Sites::new(graph), goal, budget).ok()?;
    let is_cut_off = |key: Key, letter: usize| precedence.is_cut_off(key.index(), letter);
    let pairs = || keys.iter().flat_map(|a| keys.iter().map(move |b| (a, b)));
    let lost: KeySet = keys.iter().filter(|key| precedence.is_cut_off_by_need(key.index())).collect();
    out_of_reach(lost.bits())
        .or_else(|| {
            let (a, b) = pairs().find(|&(a, b)| is_cut_off(a, b.index()) && is_cut_off(b, a.index()))?;
            Some(UnsolvableReason::NeverBoth(a, b))
        })
        .or_else(|| keys.iter().find(|&key| is_cut_off(key, EXIT_LETTER)).map(UnsolvableReason::NoExitAfter))
}

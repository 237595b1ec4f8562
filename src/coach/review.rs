//! Where an attempt lost its moves: the cost of each one, and how much was the plan and how much the walk.

use std::{ops::Range, rc::Rc};

use rustc_hash::FxHashSet;

use super::advise;
use crate::{
    maze::{Direction, Key, KeySet, Maze, Route, State},
    solver::{Budget, Distances, Field, Outcome, Spent},
};

/// An attempt compared with the optimum.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The fewest moves that win the level.
    pub par: usize,
    /// What each move cost: 0, 1 or 2. For a win they add up to the moves over par.
    pub costs: Vec<u8>,
    /// Whether the attempt ends in a win.
    pub won: bool,
    /// Moves lost so far by the order of the keys.
    pub order_loss: usize,
    /// Moves lost so far by walking that order badly.
    pub walking_loss: usize,
    pub(crate) order: Vec<Key>,
    pub(crate) mistakes: Vec<Mistake>,
    /// The optimal route that stays with the attempt longest, and its order.
    pub(crate) optimal: Route,
    pub(crate) optimal_order: Vec<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The moves led straight to this key, or to the exit, but another should have come first.
    Order {
        took: Option<Key>,
        better: Option<Key>,
    },
    Walking,
}

/// A run of costly moves with one cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 0.
    pub moves: Range<usize>,
    pub lost: usize,
    pub cause: Cause,
    /// What the first of them should have been.
    pub better: Direction,
}

/// `trail` is every state of the attempt, the start included.
pub fn review(maze: &Maze, trail: &[State], budget: &Budget) -> Result<Review, Outcome> {
    advise(maze, budget, |distances| {
        let free: Vec<usize> =
            trail.iter().map(|&state| distances.remaining(state)).collect::<Result<_, _>>()?;
        let bound = in_own_order(distances, trail)?;
        let costs: Vec<u8> = free.windows(2).map(|pair| (1 + pair[1] - pair[0]) as u8).collect();
        let moves = costs.len();

        let shared = costs.iter().position(|&cost| cost > 0).unwrap_or(moves);
        let step =
            |pair: &[State]| Direction::ALL.into_iter().find(|&step| pair[0].cell.step(step) == pair[1].cell);
        let mut optimal: Route = trail[..=shared].windows(2).filter_map(step).collect();
        let visited: FxHashSet<State> = trail.iter().copied().collect();
        optimal.0.extend(distances.route(trail[shared], |state| visited.contains(&state))?.0);

        Ok(Review {
            par: free[0],
            won: maze.is_won(trail[moves]),
            order_loss: bound[0] - free[0],
            walking_loss: moves + bound[moves] - bound[0],
            order: trail.windows(2).filter_map(new_key).collect(),
            mistakes: mistakes(distances, trail, &costs, &bound)?,
            optimal_order: maze.key_order(maze.start(), &optimal),
            optimal,
            costs,
        })
    })
}

fn new_key(pair: &[State]) -> Option<Key> {
    pair[1].keys.minus(pair[0].keys).iter().next()
}

/// For each state, the fewest moves that win while picking up the attempt's remaining keys in its
/// order. After the last of them a won attempt may take no other key; an unfinished one is free.
fn in_own_order(distances: &mut Distances, trail: &[State]) -> Result<Vec<usize>, Spent> {
    let (maze, end) = (distances.maze(), trail[trail.len() - 1]);
    let mut bound = Vec::with_capacity(trail.len());
    let mut later: Option<(KeySet, Rc<Field>)> = None;
    for stage in trail.chunk_by(|a, b| a.keys == b.keys).rev() {
        distances.check_budget(0)?;
        let held = stage[0].keys;
        let field = if later.is_none() && !maze.is_won(end) {
            distances.field(held)?
        } else {
            let ends = distances.walker.targets(held).into_iter();
            let seeds = ends.filter_map(|to| match &later {
                _ if maze.is_won(to) => (to.keys == end.keys && maze.is_won(end)).then_some((to.cell, 0)),
                Some((keys, field)) if *keys == to.keys => Some((to.cell, field.at(to.cell)?)),
                _ => None,
            });
            Rc::new(distances.field_to(held, seeds.collect()))
        };
        for &state in stage.iter().rev() {
            bound.push(if maze.is_won(state) { 0 } else { field.at(state.cell).ok_or(Spent)? });
        }
        later = Some((held, field));
    }
    bound.reverse();
    Ok(bound)
}

fn mistakes(
    distances: &mut Distances,
    trail: &[State],
    costs: &[u8],
    bound: &[usize],
) -> Result<Vec<Mistake>, Spent> {
    let mut mistakes: Vec<Mistake> = Vec::new();
    for (index, &cost) in costs.iter().enumerate().filter(|&(_, &cost)| cost > 0) {
        let state = trail[index];
        let strayed = bound[index + 1] >= bound[index];
        let goes_on = mistakes.last_mut().filter(|last| match last.cause {
            Cause::Walking => strayed && last.moves.end == index,
            Cause::Order { .. } => !strayed && trail[last.moves.start].keys == state.keys,
        });
        if let Some(last) = goes_on {
            (last.moves.end, last.lost) = (index + 1, last.lost + cost as usize);
            continue;
        }
        let better = distances.field(state.keys)?.best_moves(state.cell).next().ok_or(Spent)?;
        let cause = if strayed {
            Cause::Walking
        } else {
            let route = distances.route(state, |next| next.cell == state.cell.step(better))?;
            let better = distances.maze().key_order(state, &route).first().copied();
            Cause::Order { took: trail[index..].windows(2).find_map(new_key), better }
        };
        mistakes.push(Mistake { moves: index..index + 1, lost: cost as usize, cause, better });
    }
    Ok(mistakes)
}

//! Where an attempt lost its moves: the cost of each one, and how much was the plan and how much the walk.
//!
//! The attempt is cut into legs, each ending at a stop: a new key, or the win. What a leg took over its
//! shortest is walking. What even its shortest would have lost is the order.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Stop, advise};
use crate::{
    maze::{Direction, Maze, Route, State},
    solver::{Budget, Distances, Outcome, Spent},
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
    /// Moves lost so far by the choice of each next key or exit.
    pub order_loss: usize,
    /// Moves lost so far by not walking there the shortest way.
    pub walking_loss: usize,
    pub(crate) stops: Vec<Stop>,
    /// In the order made. Those of each cause add up to its loss.
    pub(crate) mistakes: Vec<Mistake>,
    /// The optimal route that stays with the attempt longest, and its stops.
    pub(crate) optimal: Route,
    pub(crate) optimal_stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The moves led to one stop, but another should have come first.
    Order {
        took: Stop,
        better: Stop,
    },
    Walking,
}

/// Moves that lost something for one reason.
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
        let remaining: Vec<usize> =
            trail.iter().map(|&state| distances.remaining(state)).collect::<Result<_, _>>()?;
        let costs = costs_of(&remaining);
        let mut mistakes = Vec::new();
        for leg in legs(maze, trail) {
            mistakes.extend(mistakes_in(distances, trail, &costs, leg)?);
        }
        mistakes.sort_by_key(|mistake| mistake.moves.start);
        let walking = mistakes.iter().filter(|mistake| mistake.cause == Cause::Walking);
        let walking_loss: usize = walking.map(|mistake| mistake.lost).sum();

        let shared = costs.iter().position(|&cost| cost > 0).unwrap_or(costs.len());
        let step =
            |pair: &[State]| Direction::ALL.into_iter().find(|&step| pair[0].cell.step(step) == pair[1].cell);
        let mut optimal: Route = trail[..=shared].windows(2).filter_map(step).collect();
        let visited: FxHashSet<State> = trail.iter().copied().collect();
        optimal.0.extend(distances.route(trail[shared], |state| visited.contains(&state))?.0);

        Ok(Review {
            par: remaining[0],
            won: maze.is_won(trail[costs.len()]),
            order_loss: costs.iter().sum::<usize>() - walking_loss,
            walking_loss,
            stops: Stop::along(maze, trail).collect(),
            mistakes,
            optimal_stops: Stop::along(maze, &maze.walk(trail[0], &optimal).map_err(|_| Spent)?).collect(),
            optimal,
            costs: costs.into_iter().map(|cost| cost as u8).collect(),
        })
    })
}

/// From the moves still to go at each moment, what each move lost.
fn costs_of(to_go: &[usize]) -> Vec<usize> {
    to_go.windows(2).map(|pair| 1 + pair[1] - pair[0]).collect()
}

/// The moves of each leg. Those after the last stop make one too.
fn legs(maze: &Maze, trail: &[State]) -> Vec<Range<usize>> {
    let moves = trail.len() - 1;
    let ends = (1..=moves).filter(|&made| made == moves || maze.is_stop(trail[made - 1], trail[made]));
    let mut first = 0;
    ends.map(|end| std::mem::replace(&mut first, end)..end).collect()
}

fn mistakes_in(
    distances: &mut Distances,
    trail: &[State],
    costs: &[usize],
    leg: Range<usize>,
) -> Result<Vec<Mistake>, Spent> {
    distances.check_budget(0)?;
    let maze = distances.maze();
    let (from, to) = (trail[leg.start], trail[leg.end]);
    // An unfinished leg has chosen no stop yet, so all that it lost is walking.
    let field = if maze.is_stop(from, to) {
        distances.field_to(from.keys, vec![(to.cell, 0)]).into()
    } else {
        distances.field(from.keys)?
    };
    let to_go: Option<Vec<usize>> =
        trail[leg.start..=leg.end].iter().map(|state| field.at(state.cell)).collect();
    let wasted = costs_of(&to_go.ok_or(Spent)?);

    let mut mistakes: Vec<Mistake> = Vec::new();
    for (index, &lost) in leg.clone().zip(&wasted).filter(|&(_, &lost)| lost > 0) {
        match mistakes.last_mut() {
            Some(last) if last.moves.end == index => {
                last.moves.end += 1;
                last.lost += lost;
            }
            _ => {
                let better = field.best_moves(trail[index].cell).next().ok_or(Spent)?;
                mistakes.push(Mistake { moves: index..index + 1, lost, cause: Cause::Walking, better });
            }
        }
    }

    // These moves were good for the chosen stop, and bad for the win.
    let committing = || leg.clone().filter(|&index| costs[index] > wasted[index - leg.start]);
    let lost = costs[leg.clone()].iter().sum::<usize>() - wasted.iter().sum::<usize>();
    if let (1.., Some(first), Some(last)) = (lost, committing().next(), committing().next_back()) {
        let route = distances.route(trail[first], |_| true)?;
        let instead = maze.walk(trail[first], &route).map_err(|_| Spent)?;
        let better = Stop::along(maze, &instead).next().ok_or(Spent)?;
        let cause = Cause::Order { took: Stop::at(maze, from, to), better };
        mistakes.push(Mistake { moves: first..last + 1, lost, cause, better: route.moves()[0] });
    }
    Ok(mistakes)
}

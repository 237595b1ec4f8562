//! Where an attempt lost its moves: the cost of each one, and how much was the plan and how much the walk.
//!
//! The attempt is cut into legs, each ending at a stop. What a leg took over its shortest is walking. What
//! even its shortest would have lost is the order.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Fatal, Stop, advise, aim::Aim};
use crate::{
    maze::{Direction, Maze, State, Trail},
    solver::{Budget, Charts, Distances, Left, Outcome, Spent},
};

/// An attempt beside the optimum.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub par: usize,
    /// What each move cost, up to the fatal one. For a win they add up to the moves over par.
    pub costs: Vec<usize>,
    /// The losses, legs and mistakes are of the moves before it too.
    pub fatal: Option<Fatal>,
    pub won: bool,
    pub order_loss: usize,
    pub walking_loss: usize,
    /// Their losses add up to those two.
    pub legs: Vec<WalkedLeg>,
    /// In the order made. Those of each cause add up to its loss.
    pub mistakes: Vec<Mistake>,
    /// The optimal route that stays with the attempt longest, and its stops.
    pub optimal: Trail,
    pub optimal_stops: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WalkedLeg {
    /// Counted from 0.
    pub moves: Range<usize>,
    /// `None` is the start.
    pub from: Option<Stop>,
    /// `None` for the moves after the last stop. They have chosen nothing yet, so all that they lose is walking.
    pub to: Option<Stop>,
    pub order_loss: usize,
    pub walking_loss: usize,
}

impl WalkedLeg {
    /// The fewest moves between its ends with no other stop on the way.
    pub fn shortest(&self) -> Option<usize> {
        self.to.map(|_| self.moves.len() - self.walking_loss)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// The moves led to one stop, but another should have come first.
    Order {
        took: Stop,
        better: Stop,
    },
    Walking,
}

/// Moves that lost something for one reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// Counted from 0.
    pub moves: Range<usize>,
    pub lost: usize,
    pub cause: Cause,
    /// What the first of them should have been.
    pub better: Direction,
}

/// `trail` begins at the start.
pub fn review(maze: &Maze, trail: &Trail, charts: &Charts, budget: &Budget) -> Result<Comparison, Outcome> {
    advise(maze, charts, budget, |distances, par| {
        let fatal = Fatal::find(distances, trail, budget)?;
        let alive = fatal.as_ref().map(|fatal| trail.until(fatal.number - 1));
        let trail = alive.as_ref().unwrap_or(trail);
        let mut left = Vec::new();
        for state in trail.states() {
            left.extend(distances.moves_left(state)?.moves());
        }
        let costs = costs_of(&left);
        let optimal = optimal_beside(distances, trail, &costs)?;
        let mut legs: Vec<WalkedLeg> = Vec::new();
        let mut mistakes = Vec::new();
        for moves in trail.legs() {
            let last = trail.steps[moves.end - 1];
            let own = mistakes_in(distances, trail, &optimal, &costs, moves.clone())?;
            let walking_loss = own.iter().filter(|own| own.cause == Cause::Walking).map(|own| own.lost).sum();
            legs.push(WalkedLeg {
                from: legs.last().and_then(|leg| leg.to),
                to: last.is_stop().then(|| Stop::at(maze, last.to)),
                order_loss: costs[moves.clone()].iter().sum::<usize>() - walking_loss,
                walking_loss,
                moves,
            });
            mistakes.extend(own);
        }
        mistakes.sort_by_key(|mistake| mistake.moves.start);

        Ok(Comparison {
            par,
            won: maze.is_won(trail.end()),
            order_loss: legs.iter().map(|leg| leg.order_loss).sum(),
            walking_loss: legs.iter().map(|leg| leg.walking_loss).sum(),
            legs,
            mistakes,
            optimal_stops: Stop::along(maze, &optimal),
            optimal,
            costs,
            fatal,
        })
    })
}

fn optimal_beside(distances: &mut dyn Distances, trail: &Trail, costs: &[usize]) -> Result<Trail, Spent> {
    let shared = costs.iter().take_while(|&&cost| cost == 0).count();
    let visited: FxHashSet<State> = trail.states().collect();
    let rest = distances.way_to_win(trail.state(shared), &|state| visited.contains(&state))?;
    let mut optimal = trail.until(shared);
    optimal.steps.extend(rest.into_iter().flat_map(|rest| rest.steps));
    Ok(optimal)
}

/// A best next stop. Of several, it is that of the optimal route which is shown, if that passes here.
fn better_stop(distances: &mut dyn Distances, from: State, optimal: &Trail) -> Result<State, Spent> {
    let way = match optimal.states().position(|state| state == from) {
        Some(made) => optimal.part(made..optimal.len()),
        None => distances.way_to_win(from, &|_| true)?.ok_or(Spent)?,
    };
    way.stops().next().map(|step| step.to).ok_or(Spent)
}

/// From the moves still to go at each moment, what each move lost.
fn costs_of(to_go: &[usize]) -> Vec<usize> {
    to_go.windows(2).map(|pair| 1 + pair[1] - pair[0]).collect()
}

fn mistakes_in(
    distances: &mut dyn Distances,
    trail: &Trail,
    optimal: &Trail,
    costs: &[usize],
    leg: Range<usize>,
) -> Result<Vec<Mistake>, Spent> {
    distances.check_budget(0)?;
    let maze = distances.maze();
    let last = trail.steps[leg.end - 1];
    let mut aim = Aim::new(distances, trail.state(leg.start), last.is_stop().then_some(last.to))?;
    let mut to_go_along = Vec::new();
    for made in leg.start..=leg.end {
        to_go_along.extend(aim.moves_left(trail.state(made))?.moves());
    }
    let wasted = costs_of(&to_go_along);

    let mut mistakes: Vec<Mistake> = Vec::new();
    for (index, &lost) in leg.clone().zip(&wasted).filter(|&(_, &lost)| lost > 0) {
        if let Some(last) = mistakes.last_mut().filter(|last| last.moves.end == index) {
            last.moves.end += 1;
            last.lost += lost;
            continue;
        }
        for step in maze.steps(trail.state(index)) {
            if aim.moves_left(step.to)? == Left::Moves(to_go_along[index - leg.start] - 1) {
                let better = step.direction;
                mistakes.push(Mistake { moves: index..index + 1, lost, cause: Cause::Walking, better });
                break;
            }
        }
    }

    // These moves were good for the chosen stop, and bad for the win.
    let committing = || leg.clone().filter(|&index| costs[index] > wasted[index - leg.start]);
    let lost = costs[leg.clone()].iter().sum::<usize>() - wasted.iter().sum::<usize>();
    if let (1.., Some(first), Some(end)) = (lost, committing().next(), committing().next_back())
        && let Some(instead) = distances.way_to_win(trail.state(first), &|_| true)?
    {
        let better = better_stop(distances, trail.state(leg.start), optimal)?;
        let cause = Cause::Order { took: Stop::at(maze, last.to), better: Stop::at(maze, better) };
        mistakes.push(Mistake { moves: first..end + 1, lost, cause, better: instead.steps[0].direction });
    }
    Ok(mistakes)
}

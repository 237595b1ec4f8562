//! Reviews an attempt: what each move cost, and how much of the loss came from the order and how much from walking.
//!
//! The attempt is cut into legs, each ending at a stop (a key, coin, toll or win). A leg's order loss is what even the
//! best way to that stop would have lost. The rest of what the leg's moves cost is its walking loss.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{
    Cause, Comparison, FatalMove, Mistake, Stop, WalkedLeg,
    choice::{StopArrival, StopChoice},
    queries::{shortest_win, with_distances},
};
use crate::{
    maze::{Direction, Maze, State, Trail},
    solver::{Budget, BudgetExceeded, DistanceCache, Distances, MovesTo, Outcome},
};

/// Compares the attempt `trail`, which must begin at the level's start, with an optimal route.
pub fn review(
    maze: &Maze,
    trail: &Trail,
    cache: &DistanceCache,
    budget: &Budget,
) -> Result<Comparison, Outcome> {
    with_distances(maze, cache, budget, |distances, par| {
        let fatal = FatalMove::find(distances, trail, budget)?;
        let before_fatal = fatal.as_ref().map(|fatal| trail.until(fatal.number - 1));
        let trail = before_fatal.as_ref().unwrap_or(trail);
        let mut left = Vec::new();
        for state in trail.states() {
            left.extend(distances.moves_left(state)?.moves());
        }
        let costs: Vec<usize> = left.windows(2).map(|pair| 1 + pair[1] - pair[0]).collect();
        let optimal = closest_optimal_route(distances, trail, &costs)?;
        let mut reviewer = Reviewer { distances, trail, left: &left, costs: &costs, optimal: &optimal };
        let mut legs: Vec<WalkedLeg> = Vec::new();
        let mut mistakes = Vec::new();
        for moves in trail.legs() {
            let (leg, own) = reviewer.leg(moves, legs.last().and_then(|leg| leg.to))?;
            legs.push(leg);
            mistakes.extend(own);
        }
        Ok(Comparison {
            par,
            won: maze.is_won(trail.end()),
            order_loss: legs.iter().map(|leg| leg.order_loss).sum(),
            walking_loss: legs.iter().map(|leg| leg.walking_loss).sum(),
            legs,
            mistakes,
            optimal_stops: Stop::along(maze, &optimal).collect(),
            optimal,
            costs,
            fatal,
        })
    })
}

/// The optimal route that shares the most moves with the beginning of `trail`, and then prefers the states of `trail`.
fn closest_optimal_route(
    distances: &mut dyn Distances,
    trail: &Trail,
    costs: &[usize],
) -> Result<Trail, BudgetExceeded> {
    let shared = costs.iter().take_while(|&&cost| cost == 0).count();
    let visited: FxHashSet<State> = trail.states().collect();
    let rest = distances.way_to_win(trail.state(shared), &|state| visited.contains(&state))?;
    let mut optimal = trail.until(shared);
    optimal.steps.extend(rest.into_iter().flat_map(|rest| rest.steps));
    Ok(optimal)
}

/// The stop that a leg ended at, and the ways to that stop that can still win.
struct LegTarget {
    stop: Stop,
    choice: StopChoice,
    /// How the player arrived. With switches, a stop can have two arrivals: one for each way that the gates can stand.
    own: StopArrival,
    ways: Vec<(StopArrival, MovesTo)>,
}

impl LegTarget {
    fn new(distances: &mut dyn Distances, from: State, end: State) -> Result<Self, BudgetExceeded> {
        let legs = distances.legs(from);
        let choice = StopChoice::new(distances, &legs, end.cell)?;
        let own = *choice.arrivals.iter().find(|arrival| arrival.state == end).expect("the leg was walked");
        let ways = choice.arrivals.iter().filter(|arrival| arrival.left.is_some());
        let ways = ways.map(|&arrival| Ok((arrival, distances.moves_to(from, arrival.state)?)));
        let ways = ways.collect::<Result<_, _>>()?;
        Ok(Self { stop: Stop::at(distances.maze(), end), choice, own, ways })
    }

    /// The fewest moves that win from `state` with this stop next.
    fn moves_left(&self, state: State) -> Option<usize> {
        self.ways.iter().filter_map(|(arrival, moves_to)| Some(moves_to(state)? + arrival.left?)).min()
    }

    /// Whether a move led straight to the player's arrival, although the other arrival is nearer to the win.
    fn are_gates_to_blame(&self, before: State, after: State) -> bool {
        self.ways.iter().any(|(arrival, _)| arrival.left < self.own.left)
            && self.ways.iter().any(|(arrival, moves_to)| {
                arrival.state == self.own.state && moves_to(after) < moves_to(before)
            })
    }
}

/// Finds the losses and mistakes of an attempt, a leg at a time.
struct Reviewer<'a, 'm> {
    distances: &'a mut dyn Distances<'m>,
    trail: &'a Trail,
    /// The fewest moves that win from each state of the attempt.
    left: &'a [usize],
    costs: &'a [usize],
    optimal: &'a Trail,
}

impl Reviewer<'_, '_> {
    fn leg(
        &mut self,
        moves: Range<usize>,
        from: Option<Stop>,
    ) -> Result<(WalkedLeg, Vec<Mistake>), BudgetExceeded> {
        self.distances.check_budget(0)?;
        let (start, last) = (self.trail.state(moves.start), self.trail.steps[moves.end - 1]);
        let target = last.is_stop().then(|| LegTarget::new(self.distances, start, last.to)).transpose()?;
        let target = target.as_ref();
        let by_order = self.order_losses(moves.clone(), target);
        let order_loss: usize = by_order.iter().sum();

        let mut mistakes = Vec::new();
        if let Some(target) = target.filter(|_| order_loss > 0) {
            let blamed: Vec<usize> =
                moves.clone().filter(|index| by_order[index - moves.start] > 0).collect();
            mistakes.push(Mistake {
                better: self.better_move(blamed[0], None)?,
                moves: blamed,
                lost: order_loss,
                cause: Cause::Order { took: target.stop, better: self.better_stop(start)? },
            });
        }
        for (index, by_order) in moves.clone().zip(by_order) {
            self.blame_walking(index, self.costs[index] - by_order, target, &mut mistakes)?;
        }

        // If two arrivals are equally good, compare the leg with the arrival that the player made.
        let is_own = |arrival: &StopArrival| arrival.state == last.to;
        let best = target.and_then(|target| target.choice.best().max_by_key(is_own));
        let leg = WalkedLeg {
            from,
            to: target.map(|target| target.stop),
            shortest: best.map(|best| best.moves),
            has_best_gates: best.as_ref().is_none_or(is_own),
            order_loss,
            walking_loss: self.costs[moves.clone()].iter().sum::<usize>() - order_loss,
            moves,
        };
        Ok((leg, mistakes))
    }

    /// How much of each move's cost is due to the choice of `target` as the next stop.
    ///
    /// At any moment, going for that stop is some moves longer than the shortest win. This excess is the order loss at
    /// the beginning of the leg, and 0 on arrival. A move that brings the excess to a new low is charged the
    /// difference, and such a move always cost at least that much.
    fn order_losses(&self, moves: Range<usize>, target: Option<&LegTarget>) -> Vec<usize> {
        let Some(target) = target else { return vec![0; moves.len()] };
        let excess = |made: usize| {
            target.moves_left(self.trail.state(made)).expect("the walk gets there") - self.left[made]
        };
        let mut uncharged = excess(moves.start);
        let mut charge = |index: usize| {
            let charged = uncharged.saturating_sub(excess(index + 1));
            uncharged -= charged;
            charged
        };
        moves.map(&mut charge).collect()
    }

    /// Adds the walking loss of one move to `mistakes`. Moves in a row that lost for the same reason are one mistake.
    fn blame_walking(
        &mut self,
        index: usize,
        lost: usize,
        target: Option<&LegTarget>,
        mistakes: &mut Vec<Mistake>,
    ) -> Result<(), BudgetExceeded> {
        if lost == 0 {
            return Ok(());
        }
        let (before, after) = (self.trail.state(index), self.trail.state(index + 1));
        let cause = match target {
            Some(target) if target.are_gates_to_blame(before, after) => Cause::Gates(target.stop),
            _ => Cause::Detour,
        };
        if let Some(last) = mistakes.last_mut().filter(|last| last.cause == cause && last.span().end == index)
        {
            last.moves.push(index);
            last.lost += lost;
        } else {
            let better = self.better_move(index, target)?;
            mistakes.push(Mistake { moves: vec![index], lost, cause, better });
        }
        Ok(())
    }

    /// An optimal move in place of the move at `index`. Of several, it prefers a move that still leads to `target`.
    fn better_move(&mut self, index: usize, target: Option<&LegTarget>) -> Result<Direction, BudgetExceeded> {
        let onward = Some(self.left[index] - 1);
        let is_preferred = |state: State| target.is_some_and(|target| target.moves_left(state) == onward);
        let step = self
            .distances
            .optimal_step(self.trail.state(index), &|step| usize::from(is_preferred(step.to)))?;
        Ok(step.expect("a move was made from here, and the level could be won").direction)
    }

    /// A best next stop. If the review's optimal route passes `from`, it is that route's next stop.
    fn better_stop(&mut self, from: State) -> Result<Stop, BudgetExceeded> {
        let way = match self.optimal.states().position(|state| state == from) {
            Some(made) => self.optimal.part(made..self.optimal.len()),
            None => shortest_win(self.distances, from)?,
        };
        Ok(Stop::along(self.distances.maze(), &way).next().expect("a win is a stop"))
    }
}

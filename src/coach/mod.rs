//! The solver's distances, turned into advice: hints, reviews of attempts, and critiques of designs.
//!
//! Whatever the coach claims is a typed value, which `tests_of_claims` checks against a naive search. Only `wording`
//! turns claims into sentences.

mod aim;
mod choice;
mod comparison;
mod corridor;
mod critique;
mod detour;
mod difficulty;
mod fatal;
mod hint;
mod orders;
mod plan;
mod review;
mod rivals;
mod roles;
mod stop;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_claims;
#[cfg(test)]
mod tests_of_plans;
#[cfg(test)]
mod tests_of_reasons;
#[cfg(test)]
mod tests_of_searches;
mod weigh;
mod wording;

pub use comparison::{Cause, Comparison, Mistake, WalkedLeg};
pub use critique::Critique;
pub use detour::{Detour, detour};
pub use fatal::{Blame, FatalMove, MoveEffect, fatal_move};
pub use hint::{Advice, ChoiceCost, Hint, HintReason, hint, unproven_hint};
pub use orders::{Trap, count_orders, trap};
pub use plan::Plan;
pub use review::review;
pub use rivals::RivalOrder;
pub use roles::{LockRole, LockRoles};
pub use stop::Stop;
pub use weigh::{ChoiceExplanation, ChoiceReason, StopPair, weigh};
pub use wording::Audience;

use crate::{
    maze::{Maze, State, Trail},
    solver::{self, Budget, BudgetExceeded, DistanceCache, Distances, Outcome, SearchedDistances},
};

/// Runs `work` on the distances of a maze, and its par. A table of them is tried first, and then single searches. If
/// there is no advice to give, the error says what is known, which may even be par.
fn advise<T>(
    maze: &Maze,
    charts: &DistanceCache,
    budget: &Budget,
    work: impl Fn(&mut dyn Distances, usize) -> Result<T, BudgetExceeded>,
) -> Result<T, Outcome> {
    let by_table = solver::distances(maze, charts, &budget.part(5)).and_then(|mut distances| {
        let par = distances.moves_left(maze.start())?.moves();
        par.map(|par| work(&mut *distances, par)).transpose()
    });
    if let Ok(Some(advice)) = by_table {
        return Ok(advice);
    }
    let outcome = solver::solve(maze, budget);
    let advice = outcome
        .route()
        .map(|optimal| work(&mut SearchedDistances::new(maze, optimal, budget), optimal.len()));
    advice.and_then(Result::ok).ok_or(outcome)
}

/// A shortest way to the win from a state that is known to have one.
fn winning_way(distances: &mut dyn Distances, from: State) -> Result<Trail, BudgetExceeded> {
    Ok(distances.way_to_win(from, &|_| true)?.expect("the level can be won from here"))
}

/// The most moves, up to `most`, of which `holds` is true. It is true of none, and once false it stays so.
fn last_where(
    most: usize,
    mut holds: impl FnMut(usize) -> Result<bool, BudgetExceeded>,
) -> Result<usize, BudgetExceeded> {
    let (mut yes, mut no) = (0, most + 1);
    while yes + 1 < no {
        let middle = yes.midpoint(no);
        *(if holds(middle)? { &mut yes } else { &mut no }) = middle;
    }
    Ok(yes)
}

//! The solver's distances, turned into advice: hints, reviews of attempts, and critiques of designs.

mod aim;
mod critique;
mod detour;
mod difficulty;
mod fatal;
mod findings;
mod hint;
mod orders;
mod plan;
mod reason;
mod review;
mod rivals;
mod roles;
mod stop;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_of_plans;
#[cfg(test)]
mod tests_of_reasons;
#[cfg(test)]
mod tests_of_searches;
mod verdict;
mod weigh;

pub use critique::Critique;
pub use detour::{Detour, detour};
pub use fatal::{Fatal, fatal_move};
pub use hint::{Advice, Hint, hint, unproven_hint};
pub use orders::{Trap, count_orders, trap};
pub use plan::Plan;
pub use reason::{Reason, Sight};
pub use review::{Cause, Comparison, Mistake, WalkedLeg, review};
pub use rivals::Rival;
pub use roles::{LockRole, Roles};
pub use stop::Stop;
pub use weigh::{Dilemma, Weighing, weigh};

use crate::{
    maze::Maze,
    solver::{self, Budget, Charts, Distances, Outcome, Searches, Spent},
};

/// Runs `work` on the distances of a maze, and its par. A table of them is tried first, and then single searches. If
/// there is no advice to give, the error says what is known, which may even be par.
fn advise<T>(
    maze: &Maze,
    charts: &Charts,
    budget: &Budget,
    work: impl Fn(&mut dyn Distances, usize) -> Result<T, Spent>,
) -> Result<T, Outcome> {
    let by_table = solver::distances(maze, charts, &budget.part(5)).and_then(|mut distances| {
        let par = distances.moves_left(maze.start())?.moves();
        par.map(|par| work(&mut *distances, par)).transpose()
    });
    if let Ok(Some(advice)) = by_table {
        return Ok(advice);
    }
    let outcome = solver::solve(maze, &budget.renewed());
    let advice =
        outcome.route().map(|optimal| work(&mut Searches::new(maze, optimal, budget), optimal.len()));
    advice.and_then(Result::ok).ok_or(outcome)
}

/// The most moves, up to `most`, of which `holds` is true. It is true of none, and once false it stays so.
fn last_where(most: usize, mut holds: impl FnMut(usize) -> Result<bool, Spent>) -> Result<usize, Spent> {
    let (mut yes, mut no) = (0, most + 1);
    while yes + 1 < no {
        let middle = yes.midpoint(no);
        *(if holds(middle)? { &mut yes } else { &mut no }) = middle;
    }
    Ok(yes)
}

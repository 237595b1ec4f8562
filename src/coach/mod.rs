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
mod verdict;
mod weigh;

pub use critique::Critique;
pub use detour::{Detour, detour};
pub use fatal::{Fatal, fatal_move};
pub use hint::{Advice, Hint, hint};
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
    solver::{self, Budget, Charts, Distances, Left, Outcome, Spent},
};

/// Runs `work` on the distances of a maze, and its par. If there is no advice to give, the error says what
/// is known, which may even be par.
fn advise<T>(
    maze: &Maze,
    charts: &Charts,
    budget: &Budget,
    work: impl FnOnce(&mut dyn Distances, usize) -> Result<T, Spent>,
) -> Result<T, Outcome> {
    let undecided = |Spent| solver::undecided(maze, maze.start(), 0, budget);
    let mut distances = solver::distances(maze, charts, budget).map_err(undecided)?;
    match distances.moves_left(maze.start()).map_err(undecided)? {
        Left::Stuck => Err(solver::solve(maze, budget)),
        Left::Moves(par) => work(&mut *distances, par).map_err(undecided),
    }
}

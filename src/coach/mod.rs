//! The solver's distances, turned into advice: hints, reviews of attempts, and critiques of designs.

mod critique;
mod hint;
mod orders;
mod review;
mod stop;
#[cfg(test)]
mod tests;
mod verdict;

pub use critique::{Critique, LockRole, lock_role};
pub use hint::{Hint, hint};
pub use orders::nearest_first;
pub use review::{Cause, Comparison, Mistake, review};
pub use stop::Stop;

use crate::{
    maze::Maze,
    solver::{self, Budget, Distances, Left, Outcome, Spent},
};

/// Runs `work` on the distances of a maze, and its par. If there is no advice to give, the error says what
/// is known, which may even be par.
fn advise<T>(
    maze: &Maze,
    budget: &Budget,
    work: impl FnOnce(&mut dyn Distances, usize) -> Result<T, Spent>,
) -> Result<T, Outcome> {
    let mut distances = solver::distances(maze, budget);
    let advice = match distances.moves_left(maze.start()) {
        Ok(Left::Stuck) => return Err(solver::solve(maze, budget)),
        Ok(Left::Moves(par)) => work(&mut *distances, par),
        Err(Spent) => Err(Spent),
    };
    advice.map_err(|Spent| solver::undecided(maze, maze.start(), 0, budget))
}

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
pub use review::{Cause, Mistake, Review, review};
pub use stop::Stop;
pub use verdict::others_lost;

use crate::{
    maze::Maze,
    solver::{self, Budget, Distances, Flood, Outcome, Spent},
};

/// Runs `work` on the distances of a maze. If there is no advice to give, the error says what is known,
/// which may even be par.
fn advise<T>(
    maze: &Maze,
    budget: &Budget,
    work: impl FnOnce(&mut Distances) -> Result<T, Spent>,
) -> Result<T, Outcome> {
    if let Some(why) = Flood::obstacle(maze) {
        return Err(Outcome::Unsolvable(why));
    }
    let advice = Distances::new(maze, budget).and_then(|mut distances| work(&mut distances));
    advice.map_err(|Spent| solver::undecided(maze, maze.start(), 0, budget))
}

//! Legs: the walks from one stop to the next. A stop is the state just after a key, a coin, a toll or the win.

use super::{Budget, BudgetExceeded};
use crate::maze::{Route, State};

/// A shortest walk to a stop that passes no other stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub to: State,
    pub moves: usize,
}

/// Gives the fewest moves from a state to one fixed stop, or `None` if another stop would come first.
pub type MovesTo = Box<dyn Fn(State) -> Option<usize>>;

/// Finds the legs from a state, without a search of the whole maze.
pub trait Legs {
    /// Every leg that starts at `from`, the nearest first.
    fn legs(&mut self, from: State) -> Vec<Leg>;

    /// The legs that tie for nearest.
    fn nearest(&mut self, from: State) -> Vec<Leg>;

    /// The route to `stop`, which must end a leg that the last call of `legs` or `nearest` returned.
    fn route_to(&self, stop: State) -> Route;

    /// The distances to `stop`, which must end a leg that starts at `from`.
    fn moves_to(&self, from: State, stop: State, budget: &Budget) -> Result<MovesTo, BudgetExceeded>;
}

//! Ways of asking the solver for distances that hints, reviews and explanations share.

use crate::{
    maze::{Maze, State, Trail},
    solver::{
        self, Budget, BudgetExceeded, Distance, DistanceCache, Distances, Leg, MovesTo, Outcome,
        SearchedDistances,
    },
};

/// Runs `work` on a maze's distances and par. It tries a table of distances for a fifth of the time, and then a search
/// for each distance. If neither gives a result, the error holds what the solver does know, which may include par.
pub(super) fn with_distances<T>(
    maze: &Maze,
    cache: &DistanceCache,
    budget: &Budget,
    work: impl Fn(&mut dyn Distances, usize) -> Result<T, BudgetExceeded>,
) -> Result<T, Outcome> {
    let by_table = solver::distances(maze, cache, &budget.part(5)).and_then(|mut distances| {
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
pub(super) fn shortest_win(distances: &mut dyn Distances, from: State) -> Result<Trail, BudgetExceeded> {
    Ok(distances.way_to_win(from, &|_| true)?.expect("the level can be won from here"))
}

/// The largest number up to `most` for which `holds` is true, by binary search. `holds` must be true for 0, and stay
/// false once it is false.
pub(super) fn last_true(
    most: usize,
    mut holds: impl FnMut(usize) -> Result<bool, BudgetExceeded>,
) -> Result<usize, BudgetExceeded> {
    let (mut yes, mut no) = (0, most + 1);
    while yes + 1 < no {
        let middle = yes.midpoint(no);
        if holds(middle)? { yes = middle } else { no = middle }
    }
    Ok(yes)
}

/// Treats reaching one stop (a key, coin, toll or win) as the win, so that code which finds a way to the win can also
/// find a way to that stop. A state counts as stuck if another stop would have to come first.
pub(super) struct DistancesToStop<'a, 'm> {
    distances: &'a mut dyn Distances<'m>,
    to_stop: MovesTo,
}

impl<'a, 'm> DistancesToStop<'a, 'm> {
    /// `stop` must be within reach of `from` with no other stop on the way.
    pub fn new(
        distances: &'a mut dyn Distances<'m>,
        from: State,
        stop: State,
    ) -> Result<Self, BudgetExceeded> {
        Ok(Self { to_stop: distances.moves_to(from, stop)?, distances })
    }
}

impl<'m> Distances<'m> for DistancesToStop<'_, 'm> {
    fn maze(&self) -> &'m Maze {
        self.distances.maze()
    }

    fn moves_left(&mut self, state: State) -> Result<Distance, BudgetExceeded> {
        Ok((self.to_stop)(state).map_or(Distance::Stuck, Distance::Moves))
    }

    fn legs(&mut self, from: State) -> Vec<Leg> {
        self.distances.legs(from)
    }

    fn moves_to(&mut self, from: State, stop: State) -> Result<MovesTo, BudgetExceeded> {
        self.distances.moves_to(from, stop)
    }

    fn check_budget(&self, other_bytes: usize) -> Result<(), BudgetExceeded> {
        self.distances.check_budget(other_bytes)
    }
}

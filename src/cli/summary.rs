//! What several commands print about the solver's outcome.

use crate::{
    level::Level,
    maze::{Goal, Maze, State},
    solver::{self, Budget, Outcome},
    words::count,
};

/// Par as JSON reports it: −1 when unsolvable, and `None` when undecided.
pub fn moves(outcome: &Outcome) -> Option<i64> {
    outcome.par().map(|par| par as i64).or(matches!(outcome, Outcome::Unsolvable(_)).then_some(-1))
}

/// One line on what the solver found.
pub fn one_line(maze: &Maze, from: State, outcome: &Outcome) -> String {
    match outcome {
        Outcome::Solved(route) => {
            let cells = maze.follow(from, route).cells().count();
            format!("{}, {}", count(route.len(), "move"), count(cells, "cell"))
        }
        Outcome::Unsolvable(why) => format!("unsolvable (-1): {why}"),
        Outcome::Undecided { best_route: None, lower_bound } if !maze.is_classic() => format!(
            "undecided: it is not known whether it can be won, but not in under {}; raise --timeout or --max-memory",
            count(*lower_bound, "move")
        ),
        Outcome::Undecided { best_route, lower_bound } => {
            let most =
                best_route.as_ref().map_or(String::new(), |route| format!(" and at most {}", route.len()));
            format!(
                "undecided: it can be won, in at least {lower_bound}{most} moves; raise --timeout or --max-memory"
            )
        }
    }
}

/// The goal in words, if the maze has both keys and an exit, and so could have another goal.
pub fn goal(maze: &Maze) -> Option<&'static str> {
    (!maze.keys().is_empty() && !maze.exits().is_empty()).then(|| maze.goal().words(maze.keys()))
}

/// In other programs' mazes, keys often only open locks. Returns a note on what par would be if only the exit had to be
/// reached, unless that is the par in `outcome`.
pub fn with_optional_keys(level: &Level, outcome: &Outcome, budget: &Budget) -> Option<String> {
    goal(&level.maze)?;
    let par = solver::solve(&level.with_goal(Goal::Exit).ok()?.maze, budget).par()?;
    (outcome.par() != Some(par)).then(|| {
        format!("every key is taken as required; if they are optional, pass --goal exit, and par is {par}")
    })
}

/// One line on why there is no hint or review.
pub fn no_advice(maze: &Maze, known: &Outcome) -> String {
    match known.par() {
        Some(par) => {
            format!("par is {par}, but the budget ended before the rest; raise --timeout or --max-memory")
        }
        None => one_line(maze, maze.start(), known),
    }
}

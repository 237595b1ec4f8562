//! Every engine against a naive search, and the promises about budgets and reasons.

mod classic;
mod general;
mod one_tile;

use std::{ops::ControlFlow, time::Duration};

use proptest::prelude::*;

use super::{reference::BfsMistakes, *};
use crate::maze::{Maze, Route, State, samples::*};

fn assert_wins_in(maze: &Maze, from: State, route: Option<&Route>, par: Option<usize>, engine: &str) {
    let rows = maze.tiles().text_rows();
    assert_eq!(route.map(Route::len), par, "{engine} on {rows:?} {:?} from {from:?}", maze.goal());
    if let Some(route) = route {
        assert!(maze.is_won(maze.follow(from, route).state(route.len())), "{engine} on {rows:?}");
    }
}

/// Forces each way in which the search from stop to stop can run: plain, with the tour bound, and depth-first.
fn assert_contracted_finds(maze: &Maze, from: State, par: Option<usize>) {
    let small = Budget::new(Duration::from_secs(3600), 1 << 20);
    for engine in ["contracted", "tours", "deepening"] {
        let result = match contracted::GraphSearch::new(maze, from, &Budget::default()).unwrap() {
            None => EngineResult::Exhausted,
            Some(mut search) if engine == "deepening" => search.deepen(&small, &drop),
            Some(mut search) => search.solve(engine == "tours", &Budget::default(), &drop),
        };
        assert_result_is(maze, from, result, par, engine);
    }
}

fn assert_result_is(maze: &Maze, from: State, result: EngineResult, par: Option<usize>, engine: &str) {
    assert!(
        !matches!(result, EngineResult::OutOfBudget { .. }),
        "{engine} on {:?}",
        maze.tiles().text_rows()
    );
    let route = if let EngineResult::Found(route) = result { Some(route) } else { None };
    assert_wins_in(maze, from, route.as_ref(), par, engine);
}

fn assert_reference_finds(maze: &Maze, from: State, par: Option<usize>) {
    let tree = reference::search(maze, from, BfsMistakes::default(), |_, _| ControlFlow::Continue(()));
    assert_wins_in(maze, from, tree.winner.map(|node| tree.route_to(node)).as_ref(), par, "reference");
}

/// A case is the rows of a maze that can't be won, the reason, and the columns of the tiles at fault.
fn assert_reasons(cases: &[(&[&str], &str, &[i32])]) {
    for &(rows, reason, columns) in cases {
        let Outcome::Unsolvable(why) = solve(&maze(rows), &Budget::default()) else { panic!("{rows:?}") };
        assert_eq!(why.to_string(), reason);
        assert_eq!(why.culprits.iter().map(|cell| cell.col).collect::<Vec<_>>(), columns);
    }
}

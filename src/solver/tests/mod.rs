//! Every engine against a naive search, and the promises about budgets and reasons.

mod classic;
mod general;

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

//! What is said of a mistake, against what can be counted by brute force.

use std::collections::HashMap;

use proptest::prelude::*;

use super::{tests::classic_or_mixed, *};
use crate::maze::{Cell, State, Step, Tile, Trail, samples::*};

fn weighed(maze: &Maze, moves: &str) -> Weighing {
    against(maze, maze.walk(&moves.parse().unwrap()).unwrap().end())
}

fn against(maze: &Maze, worse: State) -> Weighing {
    let best = maze.walk(solver::solve(maze, &Budget::default()).route().unwrap()).unwrap();
    let dilemma = Dilemma { from: maze.start(), worse, better: best.stops().next().unwrap().to };
    weigh(maze, dilemma, &Charts::default(), &Budget::default()).unwrap()
}

/// The fewest times that any win in exactly `moves` more, whose first stop is `stop`, crosses between two cells.
fn fewest_crossings(maze: &Maze, stop: State, moves: usize, pair: &[Cell]) -> usize {
    let crossings =
        |step: Step| step.hops().filter(|(from, to)| pair.contains(from) && pair.contains(to)).count();
    let mut layer = HashMap::from([((maze.start(), false), 0)]);
    for _ in 0..moves {
        for ((state, has_stopped), times) in std::mem::take(&mut layer) {
            for step in maze.steps(state).filter(|step| has_stopped || !step.is_stop() || step.to == stop) {
                let fewest = layer.entry((step.to, has_stopped || step.is_stop())).or_insert(usize::MAX);
                *fewest = (times + crossings(step)).min(*fewest);
            }
        }
    }
    layer.into_iter().filter(|((state, _), _)| maze.is_won(*state)).map(|(_, times)| times).min().unwrap()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_reason_against_a_first_stop_is_true(maze in classic_or_mixed(6, 4)) {
        let Some(par) = naive(&maze, maze.start()) else { return Ok(()) };
        let legs = if par == 0 { Vec::new() } else { solver::walks(&maze).legs(maze.start()) };
        for leg in legs.iter().filter(|leg| naive(&maze, leg.to).is_none_or(|rest| leg.moves + rest > par)) {
            let weighing = against(&maze, leg.to);
            let better = &weighing.way_to_better;
            let rest_of_better = naive(&maze, better.end()).unwrap();
            prop_assert_eq!((better.len() + rest_of_better, better.end().cell), (par, weighing.better.cell));
            let rest = naive(&maze, leg.to);
            prop_assert_eq!(rest.is_none(), matches!(weighing.reason, Reason::Fatal { .. }));
            match weighing.reason {
                Reason::Corridor { cells, times, instead } => {
                    prop_assert!(times > instead && cells.len() > 1);
                    for pair in cells.windows(2) {
                        prop_assert_eq!(fewest_crossings(&maze, leg.to, leg.moves + rest.unwrap(), pair), times);
                    }
                }
                Reason::Distances { there, onward } => {
                    prop_assert_eq!((there, onward), (leg.moves as isize - better.len() as isize, rest.unwrap() as isize - rest_of_better as isize));
                }
                Reason::Lock { key, key_cell, lock_cell, saves } => {
                    prop_assert_eq!([key_cell, lock_cell].map(|cell| maze.terrain().tile(cell)), [Tile::Key(key), Tile::Lock(key)]);
                    prop_assert!(saves > 0);
                }
                Reason::Fatal { .. } => {}
            }
        }
    }

    #[test]
    fn a_detour_and_its_better_way_have_the_same_ends(maze in classic_or_mixed(6, 4), moves in any_moves(30)) {
        let trail = maze.follow(maze.start(), &wander(&maze, &moves).0);
        let (charts, budget) = (Charts::default(), Budget::default());
        let Ok(review) = review(&maze, &trail, &charts, &budget) else { return Ok(()) };
        for mistake in review.mistakes.iter().filter(|mistake| mistake.cause == Cause::Walking) {
            let leg = review.leg_at(mistake.moves.start).unwrap();
            let wasted = mistake.moves.start - leg.moves.start..mistake.moves.end - leg.moves.start;
            let found = detour(&maze, &trail.part(leg.moves.clone()), wasted, &charts, &budget).unwrap();
            prop_assert_eq!(&maze.follow(trail.state(mistake.moves.start), &found.better.route()), &found.better);
            if found.comes_back {
                prop_assert_eq!(found.better.end(), trail.state(mistake.moves.start + found.moves));
                prop_assert!(found.moves >= found.better.len() + mistake.lost);
            } else {
                prop_assert_eq!((leg.to, found.better.len()), (None, 1));
            }
        }
    }
}

#[test]
fn a_wrong_choice_is_explained_by_a_corridor_a_lock_or_what_it_loses() {
    let fork = weighed(&maze(&["a..@.b.$"]), "RR");
    assert_eq!(
        fork.words(Sight::Board),
        "Taking b first means walking the marked stretch three times, not once."
    );
    assert_eq!(
        fork.words(Sight::TextOnly),
        "Taking b first means walking from row 1, column 4 to row 1, column 6 three times, not once."
    );
    let ring = maze(&["b....", ".###.", "A###.", "a@..."]);
    assert_eq!(weighed(&ring, "RRRUUULLLL").words(Sight::Board), "With a in hand, lock A saves 8 moves.");
    assert_eq!(
        weighed(&ring.replacing(Tile::Lock(crate::maze::Key::nth(0)), Tile::Floor), "RRRUUULLLL")
            .words(Sight::Board),
        "Key b is 9 moves farther than key a, and the rest is no shorter."
    );
    assert_eq!(
        weighed(&maze(&["a@1b"]), "L").words(Sight::Board),
        "After key a, key b can never be reached."
    );
}

#[test]
fn two_orders_are_marked_where_they_differ() {
    let maze = maze(&["a..@.b.c.d.$"]);
    let rows = |moves: &str| {
        let trail: Trail = maze.walk(&moves.parse().unwrap()).unwrap();
        let orders = review(&maze, &trail, &Charts::default(), &Budget::default()).unwrap().orders();
        orders.map(|row| {
            row.iter()
                .map(|(stop, differs)| if *differs { stop.noun().to_uppercase() } else { stop.noun() })
                .collect::<String>()
        })
    };
    assert_eq!(rows("RRRR LLLLLLL RRRRRRRRRRR"), ["bcAd", "Abcd"]);
    assert_eq!(rows("RR"), ["b", "Ab"]);
}

#[test]
fn of_two_best_stops_a_mistake_names_the_one_that_the_optimal_route_takes() {
    let maze = maze(&["...#.#.", "..@..d#", "a..bc..", "#.###.."]);
    let trail = maze.walk(&"DR".parse().unwrap()).unwrap();
    let review = review(&maze, &trail, &Charts::default(), &Budget::default()).unwrap();
    assert_eq!(review.dilemma(&review.mistakes[0], &trail).unwrap().better, review.optimal_stops[0].state());
}

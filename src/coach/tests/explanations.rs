//! How a wrong choice of stop is explained.

use super::*;

fn explanation(maze: &Maze, stop_pair: StopPair) -> ChoiceExplanation {
    explain_choice(maze, stop_pair, &DistanceCache::default(), &Budget::default()).unwrap()
}

/// Why the stop that `moves` end at should not come first.
fn explained(maze: &Maze, moves: &str) -> ChoiceExplanation {
    let worse = Stop::at(maze, trail(maze, moves).end());
    let best = maze.walk(solver::solve(maze, &Budget::default()).route().unwrap()).unwrap();
    let better = Stop::along(maze, &best).next().unwrap();
    explanation(maze, StopPair { from: maze.start(), worse, better })
}

#[test]
fn a_lock_saves_only_what_the_whole_route_would_lose_without_it() {
    let maze = maze(&[".#c.", ".Ca.", "d#@.", ".$b."]);
    let hint = onward(&maze, &Trail::new(maze.start()));
    let reason = explanation(&maze, hint.stop_pair().unwrap()).reason;
    assert!(!matches!(reason, ChoiceReason::Lock { .. }), "{reason:?}");
}

#[test]
fn a_wrong_choice_is_explained_by_a_corridor_a_lock_or_what_it_loses() {
    let fork = explained(&maze(&["a..@.b.$"]), "RR");
    assert_eq!(
        fork.words(Audience::Board),
        "With key b first, even the shortest win walks the yellow stretch three times, not once."
    );
    assert_eq!(
        fork.words(Audience::TextOnly),
        "With key b first, even the shortest win walks from row 1, column 4 to row 1, column 6 three times, not once."
    );
    let ring = maze(&["b....", ".###.", "A###.", "a@..."]);
    assert_eq!(
        explained(&ring, "RRRUUULLLL").words(Audience::Board),
        "With a in hand, lock A saves 8 moves."
    );
    assert_eq!(
        explained(&ring.replacing(Tile::Lock(Key::nth(0)), Tile::Floor), "RRRUUULLLL").words(Audience::Board),
        "Key b is 9 moves farther than key a, and the rest is no shorter."
    );
    assert_eq!(
        explained(&maze(&["a@1b"]), "L").words(Audience::Board),
        "After key a, key b can never be reached."
    );
}

#[test]
fn two_orders_are_marked_where_they_differ() {
    let maze = maze(&["a..@.b.c.d.$"]);
    let rows = |moves: &str| {
        let orders = reviewed(&maze, &trail(&maze, moves)).orders();
        orders.map(|row| {
            row.iter()
                .map(|(stop, differs)| if *differs { stop.noun().to_uppercase() } else { stop.noun() })
                .collect::<String>()
        })
    };
    assert_eq!(rows("RRRR LLLLLLL RRRRRRRRRRR"), ["BCAd", "ABCd"]);
    assert_eq!(rows("RR"), ["B", "A"]);
}

#[test]
fn of_two_best_stops_a_mistake_names_the_one_that_the_optimal_route_takes() {
    let maze = maze(&["...#.#.", "..@..d#", "a..bc..", "#.###.."]);
    let trail = trail(&maze, "DR");
    let review = reviewed(&maze, &trail);
    assert_eq!(review.stop_pair(&review.mistakes[0], &trail).unwrap().better, review.optimal_stops[0]);
}

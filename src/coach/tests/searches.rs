//! Where no table of distances can be had, single searches give the same advice.

use std::time::Duration;

use super::*;
use crate::solver::{Distance, Distances, SearchedDistances};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn searches_agree_with_the_naive_search(maze in classic_or_mixed(6, 5), moves in any_moves(30)) {
        let budget = Budget::default();
        if let Some(optimal) = solver::solve(&maze, &budget).route() {
            let (mut searches, state) = (SearchedDistances::new(&maze, optimal, &budget), wander(&maze, &moves).1);
            let left = naive(&maze, state);
            prop_assert_eq!(searches.moves_left(state), Ok(left.map_or(Distance::Stuck, Distance::Moves)));
            let way = searches.way_to_win(state, &|_| true).unwrap();
            prop_assert_eq!(way.as_ref().map(|way| way.len()), left);
            prop_assert!(way.is_none_or(|way| maze.is_won(maze.follow(state, &way.route()).end())));
        }
    }
}

#[test]
fn twins_get_a_hint_and_a_review() {
    let maze = maze(&include_str!("../../../benches/cases/twins-maze-21.txt").lines().collect::<Vec<_>>());
    let budget = Budget::new(Duration::MAX, 1 << 30);
    let mut route = solver::solve(&maze, &budget).route().unwrap().clone();
    // One move over plain floor is made, taken back and made again.
    let made = maze.walk(&route).unwrap().steps.iter().position(|step| !step.is_stop()).unwrap();
    route.0.splice(made..made, [route.0[made], route.0[made].opposite()]);
    let trail = maze.walk(&route).unwrap();
    let Ok(Advice::Hint(hint)) = hint(&maze, &trail.until(made + 5), &DistanceCache::default(), &budget)
    else {
        panic!()
    };
    assert_eq!((hint.lost, hint.undo, hint.way.len()), (2, 4, route.len() - made - 5));
    let review = review(&maze, &trail, &DistanceCache::default(), &budget).unwrap();
    assert_eq!((review.par, review.order_loss, review.walking_loss), (route.len() - 2, 0, 2));
}

#[test]
fn with_par_undecided_a_hint_follows_the_best_known_route_and_says_so() {
    let (maze, no_memory) = (maze(&["a.@.b"]), Budget::new(Duration::MAX, 0));
    let hint = unproven_hint(&maze, maze.start(), &no_memory).unwrap();
    assert!(maze.is_won(hint.way.end()));
    assert_eq!(
        hint.words(3, Audience::Board),
        "On the best known route: It takes 6 moves from here, and none takes under 2."
    );
}

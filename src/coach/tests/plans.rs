//! A plan's moves, checked against walking them.

use std::sync::Arc;

use super::*;
use crate::{click_to_walk::way_to, maze::Attempt};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_plans_total_is_the_moves_of_walking_it_and_of_clicking_its_places(
        maze in classic_or_mixed(6, 4),
        moves in any_moves(6),
        picks in prop::collection::vec((0..6, 0..6, 0..5), 0..16),
    ) {
        let maze = Arc::new(maze);
        let mut clicked = Attempt::new(maze.clone());
        clicked.walk(wander(&maze, &moves).0.moves()).unwrap();
        let (mut walked, mut plan) = (clicked.clone(), Plan::after(clicked.trail().clone()));
        for (row, col, chance) in picks {
            let place = maze.terrain().clamp(Cell::new(row, col));
            if chance == 0 && plan.legs().count() > 0 {
                plan.take_back();
                clicked.undo();
            } else if let Err(obstacle) = plan.go_to(&maze, place) {
                prop_assert_eq!(way_to(&maze, clicked.state(), place), None);
                let is_cut_off = !flood(&maze, clicked.state().cell, KeySet::NONE).contains(&place);
                prop_assert_eq!(is_cut_off, obstacle.words.to_lowercase().contains("wall"));
            } else if let Some(way) = way_to(&maze, clicked.state(), place) {
                clicked.walk(way.route().moves()).unwrap();
            }
        }
        for leg in plan.legs() {
            walked.walk(leg.route().moves()).unwrap();
        }
        prop_assert_eq!(plan.made() + plan.legs().map(|leg| leg.len()).sum::<usize>(), walked.moves());
        prop_assert_eq!((plan.trail(), plan.trail()), (walked.trail(), clicked.trail()));
    }
}

#[test]
fn a_plan_follows_an_order_only_from_the_moves_that_are_made() {
    let maze = maze(&["a..@.b.$"]);
    let walk = |moves: &str| trail(&maze, moves);
    let mut plan = Plan::after(walk("L"));
    plan.follow(&walk("RRLLLLLRRRRRRR"));
    assert_eq!(plan.trail().len(), 1);
    plan.follow(&walk("LLLRRRRRRR"));
    assert_eq!(plan.legs().map(|leg: Trail| leg.len()).collect::<Vec<_>>(), [2, 5, 2]);
    plan.clear();
    assert_eq!(plan, Plan::after(walk("L")));
}
